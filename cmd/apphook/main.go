// Command apphook serves Metacontroller's hooks, carries out their orders, and
// helps to write and debug Applications.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	os.Exit(runAs(context.Background(), os.Args[0], os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func runAs(ctx context.Context, program string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	setCommandLine(root, program, args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	addBuiltinCommands(root)
	err := root.ExecuteContext(ctx)
	if code, passedOn := errors.AsType[exitCode](err); passedOn {
		return int(code)
	}
	if err != nil {
		_, _ = fmt.Fprintln(adviceTo(root, stderr), "apphook:", err)
		return 1
	}
	return 0
}

const completionExample = "\n  source <(apphook completion bash)  # complete commands, flags and names"

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "apphook",
		Short: "Run Applications on Kubernetes through Metacontroller",
		Example: `  apphook render application.yaml    # the children that an Application gets
  apphook serve                      # answer Metacontroller on :8080
  apphook replay request.json        # the hook's answer to a saved request` + completionExample,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addVersionFlag(root)
	root.AddCommand(
		newAbortCommand(),
		catchingSignals(newActCommand()),
		newAdoptCommand(),
		newCaptureCommand(),
		newDiffCommand(),
		newExplainCommand(),
		newHistoryCommand(),
		newImportCommand(),
		newLeaveCommand(),
		newLogsCommand(),
		newPromoteCommand(),
		catchingSignals(newRebootNodeCommand()),
		newRenderCommand(),
		newReplayCommand(),
		newRetryCommand(),
		newRollbackCommand(),
		newRunCommand(),
		catchingSignals(newServeCommand()),
		newSetCommand(),
		newVersionCommand(),
	)
	return root
}

// catchingSignals turns SIGINT and SIGTERM into the end of a command's context.
// Any other command dies of them at once, even while it waits for its input.
func catchingSignals(command *cobra.Command) *cobra.Command {
	work := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		command.SetContext(ctx)
		return work(command, args)
	}
	return command
}
