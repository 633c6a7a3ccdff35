package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/apphook/apphook/internal/adoption"
)

func newLeaveCommand() *cobra.Command {
	var (
		flags  inspectFlags
		dryRun bool
	)
	command := &cobra.Command{
		Use:   "leave NAME",
		Short: "Delete an Application, and keep what it runs as plain manifests",
		Long: `Delete an Application but none of its children, and print those as manifests for
kubectl. Neither that nor applying them restarts a Pod. During a canary or a
migration, change nothing and exit with 1. Run again, it prints the manifests again.`,
		Example: `  apphook leave shop -n retail > shop.yaml`,
		Args:    needsName,
		RunE: func(command *cobra.Command, args []string) error {
			reader, err := flags.reader()
			if err != nil {
				return err
			}
			ctx, cancel := context.WithTimeout(command.Context(), handOverTimeout)
			defer cancel()
			left, err := adoption.Leave(ctx, reader, applicationName(args[0]), dryRun)
			if err != nil {
				return oneLine(err)
			}
			_, err = command.OutOrStdout().Write(left.Manifests)
			printNotes(command, left.Notes)
			return err
		},
	}
	flags.addClusterFlagsTo(command)
	command.Flags().BoolVar(&dryRun, "dry-run", false, "check and print the manifests, but keep the Application")
	return command
}
