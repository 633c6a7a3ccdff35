package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/apphook/apphook/internal/history"
	"github.com/apphook/apphook/internal/rollout"
	"github.com/apphook/apphook/internal/terminal"
)

func newPromoteCommand() *cobra.Command {
	var full bool
	command := &cobra.Command{
		Use:   "promote NAME",
		Short: "Let an Application's canary go on",
		Long: `Approve the step that an Application's canary is at, which also ends its pause.
The step's check must still pass. With no step to approve, exit with 1.`,
		Example: `  apphook promote shop -n retail
  apphook promote shop -n retail --full`,
	}
	command.Flags().BoolVar(&full, "full", false, "skip all remaining steps and their checks")
	return annotating(command, func() rollout.Command { return rollout.Promote(full) })
}

func newAbortCommand() *cobra.Command {
	return annotating(&cobra.Command{
		Use:   "abort NAME",
		Short: "Stop an Application's canary",
		Long: `Send all traffic back to the stable release, and remove the canary. It stays
aborted until the spec is edited, or until apphook retry. With no canary, exit with 1.`,
		Example: `  apphook abort shop -n retail`,
	}, rollout.Abort)
}

func newRetryCommand() *cobra.Command {
	return annotating(&cobra.Command{
		Use:   "retry NAME",
		Short: "Run an Application's failed migration or aborted canary again",
		Long: `Ask for an Application's failed migration or postMigration to run once more, or
for its aborted canary to start again at the first step. With neither, exit with 1.`,
		Example: `  apphook retry shop -n retail && apphook explain shop -n retail --wait`,
	}, rollout.Retry)
}

func newRollbackCommand() *cobra.Command {
	var to string
	command := &cobra.Command{
		Use:   "rollback NAME",
		Short: "Go back to an earlier release of an Application",
		Long: `Run an earlier release, with its files, routes and access rules, in place of an
Application's spec. The spec is left as it is, and its next edit that is not
scaling ends the rollback. No migration is undone.`,
		Example: `  apphook rollback shop -n retail
  apphook rollback shop -n retail --to 3
  apphook rollback shop -n retail --to spec  # lift the rollback`,
		PreRunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("to") && to == "" {
				return errors.New("--to needs a release's number")
			}
			return nil
		},
	}
	command.Flags().StringVar(&to, "to", "", "a number from apphook history, or spec (default the last ready release)")
	completeWith(command, "to", history.Spec)
	return annotating(command, func() rollout.Command { return rollout.Rollback(to) })
}

// annotating completes a command that writes an annotation. It calls decide once the flags are parsed.
func annotating(command *cobra.Command, decide func() rollout.Command) *cobra.Command {
	var flags inspectFlags
	flags.addClusterFlagsTo(command)
	command.Args = needsName
	command.RunE = func(command *cobra.Command, args []string) error {
		reader, err := flags.reader()
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(command.Context(), readTimeout)
		defer cancel()
		change, err := rollout.Run(ctx, reader, applicationName(args[0]), decide())
		if err != nil {
			return oneLine(err)
		}
		_, err = fmt.Fprintln(adviceTo(command, command.OutOrStdout()), terminal.Line(change.Message))
		printNotes(command, change.Notes)
		return err
	}
	return command
}
