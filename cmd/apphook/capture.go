package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/apphook/apphook/internal/capture"
)

func newCaptureCommand() *cobra.Command {
	var (
		flags  inspectFlags
		output string
	)
	command := &cobra.Command{
		Use:   "capture NAME",
		Short: "Write the request that the hook would get now, with Secrets masked",
		Example: `  apphook capture shop -n retail > request.json
  apphook capture shop | apphook replay -
  apphook capture shop -o scenario > hook/application/testdata/sync/my-bug.yaml`,
		Args: needsName,
		RunE: func(command *cobra.Command, args []string) error {
			if output != "json" && output != "scenario" {
				return fmt.Errorf("--output %q: use json or scenario", output)
			}
			reader, err := flags.reader()
			if err != nil {
				return err
			}
			ctx, cancel := context.WithTimeout(command.Context(), readTimeout)
			defer cancel()
			live, err := takeSnapshot(ctx, reader, applicationName(args[0]))
			if err != nil {
				return oneLine(err)
			}
			now := time.Now()
			body, notes, err := capture.Request(live, now)
			if err == nil && output == "scenario" {
				body, err = capture.Scenario(body, now)
			}
			if err != nil {
				return oneLine(err)
			}
			_, err = command.OutOrStdout().Write(body)
			printNotes(command, notes)
			return err
		},
	}
	flags.addTo(command)
	command.Flags().StringVarP(&output, "output", "o", "json", "json for replay and curl, or scenario for a test")
	completeWith(command, "output", "json", "scenario")
	return command
}
