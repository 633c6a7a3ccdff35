package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/apphook/apphook/internal/history"
)

// newestTwo is the value of a --diff that has none of its own.
const newestTwo = "newest"

type historyFlags struct {
	inspectFlags
	diff, output string
}

func newHistoryCommand() *cobra.Command {
	var flags historyFlags
	command := &cobra.Command{
		Use:   "history NAME [--diff [[FROM] TO]]",
		Short: "List an Application's releases, or compare two",
		Long: `List an Application's releases, each with its time, image, outcome and change
cause. A spec that has not reached the main Deployment has no number.`,
		Example: `  apphook history shop -n retail
  apphook history shop --diff         # what the newest release changed
  apphook history shop --diff 3 5
  apphook history shop --diff 3 spec  # from release 3 to the Application's spec`,
		Args: func(command *cobra.Command, args []string) error {
			if flags.diff != "" && len(args) > 1 {
				args = args[:1]
			}
			return needsName(command, args)
		},
		RunE: flags.print,
	}
	flags.addClusterFlagsTo(command)
	command.Flags().StringVar(&flags.diff, "diff", "", "show what changed between two releases, or in one")
	command.Flags().Lookup("diff").NoOptDefVal = newestTwo
	command.Flags().StringVarP(&flags.output, "output", "o", "text", "text or json")
	completeWith(command, "diff")
	completeWith(command, "output", "text", "json")
	return command
}

func (f *historyFlags) print(command *cobra.Command, args []string) error {
	compared := f.compared(args[1:])
	switch {
	case f.output != "text" && f.output != "json":
		return fmt.Errorf("--output %q: use text or json", f.output)
	case f.diff != "" && f.output != "text":
		return errors.New("use either --diff or --output json")
	case len(compared) > 2:
		return errors.New("--diff takes at most two releases")
	}
	reader, err := f.reader()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(command.Context(), readTimeout)
	defer cancel()
	past, err := history.Read(ctx, reader, applicationName(args[0]))
	if err != nil {
		return oneLine(err)
	}

	switch out := command.OutOrStdout(); {
	case f.diff != "":
		text, notes, err := past.Diff(compared...)
		if err != nil {
			return oneLine(err)
		}
		_, err = io.WriteString(out, text)
		printNotes(command, notes)
		return err
	case f.output == "json":
		text, err := json.MarshalIndent(past.Entries(), "", "  ")
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(out, "%s\n", text)
		return err
	default:
		return past.WriteTable(out)
	}
}

// compared reads the releases of --diff 3 5, --diff 3..5 and --diff=3,5 alike.
func (f *historyFlags) compared(args []string) []string {
	text := strings.TrimPrefix(f.diff, newestTwo) + " " + strings.Join(args, " ")
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,.:-", r) })
}
