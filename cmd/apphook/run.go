package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/apphook/apphook/internal/oneoff"
)

// interrupted is the exit code that a shell gives a command after Ctrl-C.
const interrupted = 130

// exitCode is an error that ends apphook with that code, and prints nothing.
type exitCode int //nolint:errname // It may be 0.

func (c exitCode) Error() string {
	return fmt.Sprintf("exit code %d", int(c))
}

type runFlags struct {
	inspectFlags
	stdin, tty   bool
	startTimeout time.Duration
}

func newRunCommand() *cobra.Command {
	var flags runFlags
	command := &cobra.Command{
		Use:   "run NAME [flags] -- COMMAND [ARG...]",
		Short: "Run a command with an Application's image, environment and identity",
		Long: `Run a command in a new Pod of the release that an Application runs, print its
output and exit with its code. The Pod takes no traffic. Ctrl-C stops it.`,
		Example: `  apphook run shop -n retail -- bin/reindex --all
  apphook run shop -it -- bin/console
  apphook run shop -i -- bin/import < products.csv`,
		Args: func(command *cobra.Command, args []string) error {
			if command.ArgsLenAtDash() != 1 || len(args) < 2 || args[0] == "" || args[1] == "" {
				return errors.New("run needs the name of one Application, then -- and a command")
			}
			return nil
		},
		RunE: flags.run,
	}
	flags.addTo(command)
	command.Flags().BoolVarP(&flags.stdin, "stdin", "i", false, "pass standard input to the command")
	command.Flags().BoolVarP(&flags.tty, "tty", "t", false, "give the command a terminal; needs -i")
	command.Flags().DurationVar(&flags.startTimeout, "pod-running-timeout", 5*time.Minute, "how long to wait for a node, the image and the volumes")
	return command
}

func (f *runFlags) run(command *cobra.Command, args []string) error {
	switch {
	case f.tty && !f.stdin:
		return errors.New("--tty needs --stdin: use -it")
	case f.startTimeout <= 0:
		return errors.New("--pod-running-timeout must be more than 0")
	}
	reader, err := f.reader()
	if err != nil {
		return err
	}
	options := oneoff.Options{
		Application: applicationName(args[0]), Command: args[1:], StartTimeout: f.startTimeout,
		Out: command.OutOrStdout(), Note: func(note string) { printNotes(command, []string{note}) },
	}
	if f.stdin {
		options.In = command.InOrStdin()
	}
	if f.tty {
		if options.Terminal = oneoff.TerminalOf(options.In, options.Out); options.Terminal == nil {
			options.Note("The input is not a terminal, so the command gets none.")
		}
	}

	ctx, stop := untilInterrupted(command.Context())
	defer stop()
	code, err := oneoff.Run(ctx, reader, options)
	switch {
	case err != nil && ctx.Err() != nil:
		code, err = interrupted, errors.New("interrupted")
	case err != nil && code == 0:
		code = 1
	}
	if err != nil {
		command.PrintErrln("apphook:", oneLine(err))
	}
	return exitCode(code)
}

// untilInterrupted keeps apphook alive for long enough to stop the command, also when
// its terminal is closed or its output's reader has gone. A second signal ends it at once.
func untilInterrupted(ctx context.Context) (context.Context, func()) {
	// With this a write to a closed pipe returns an error. Sockets raise the signal too, so it means nothing.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // As it is under nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, signals...)
	context.AfterFunc(ctx, stop)
	return ctx, func() {
		stop()
		signal.Stop(brokenPipes)
	}
}
