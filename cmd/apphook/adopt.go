package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"

	"github.com/apphook/apphook/internal/adoption"
	"github.com/apphook/apphook/internal/explain"
	"github.com/apphook/apphook/internal/snapshot"
	"github.com/apphook/apphook/internal/terminal"
)

// handOverTimeout is for the checks and writes of a command that goes through many objects.
const handOverTimeout = 15 * time.Minute

type adoptFlags struct {
	inspectFlags
	all, allNamespaces, dryRun, wait bool
	timeout                          time.Duration
}

func newAdoptCommand() *cobra.Command {
	var flags adoptFlags
	command := &cobra.Command{
		Use:   "adopt (NAME | --all)",
		Short: "Take a running Deployment, its Service and the rest over in place",
		Long: `Give an Application the objects that have its children's names, and the routes,
autoscalers and disruption budgets that it replaces. Helm, Flux and Argo CD let go
of them, and the Pods roll once. If that could do harm, change nothing and exit with 1.

With --all, give Applications and exposed Services only their own objects back,
after a restore from a backup or an orphaning delete. That restarts nothing.`,
		Example: `  apphook adopt shop -n retail --dry-run
  apphook adopt shop -n retail
  apphook adopt --all --all-namespaces`,
		Args: flags.check,
		RunE: func(command *cobra.Command, args []string) error { return oneLine(flags.adopt(command, args)) },
	}
	flags.addTo(command)
	command.Flags().BoolVar(&flags.all, "all", false, "give every Application and exposed Service its own objects back")
	command.Flags().BoolVarP(&flags.allNamespaces, "all-namespaces", "A", false, "with --all, in every namespace")
	command.Flags().BoolVar(&flags.dryRun, "dry-run", false, "check, and show what would change")
	command.Flags().BoolVar(&flags.wait, "wait", true, "with NAME, wait until the Application is Ready")
	command.Flags().DurationVar(&flags.timeout, "timeout", 15*time.Minute, "how long to wait for that")
	command.MarkFlagsMutuallyExclusive("namespace", "all-namespaces")
	return command
}

func (f *adoptFlags) check(command *cobra.Command, args []string) error {
	switch {
	case f.timeout <= 0:
		return errors.New("--timeout must be more than 0")
	case f.allNamespaces && !f.all:
		return errors.New("--all-namespaces needs --all")
	case f.all && len(args) > 0:
		return errors.New("adopt takes the name of one Application or --all, not both")
	case f.all:
		return nil
	default:
		return needsName(command, args)
	}
}

func (f *adoptFlags) adopt(command *cobra.Command, args []string) error {
	reader, err := f.reader()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(command.Context(), handOverTimeout)
	defer cancel()
	plan, err := f.plan(ctx, reader, args)
	if err != nil {
		return err
	}
	out := adviceTo(command, command.OutOrStdout())
	say := func(text string) { _, _ = fmt.Fprintln(out, terminal.Line(text)) }
	defer printNotes(command, plan.Notes)
	if len(plan.Steps()) == 0 {
		say("There is nothing to adopt.")
	}
	if f.dryRun {
		for _, text := range plan.Steps() {
			say(text + " (dry run)")
		}
		_, err := io.WriteString(command.OutOrStdout(), plan.Diff)
		return err
	}
	if err := plan.Run(ctx, say); err != nil || f.all || !f.wait {
		return err
	}
	app := types.NamespacedName{Namespace: reader.Cluster.Namespace, Name: applicationName(args[0])}
	_, err = explain.Wait(command.Context(), reader, []types.NamespacedName{app}, f.timeout, out)
	return err
}

func (f *adoptFlags) plan(ctx context.Context, reader snapshot.Reader, args []string) (*adoption.Plan, error) {
	switch {
	case f.allNamespaces:
		return adoption.Restore(ctx, reader.Cluster, "")
	case f.all:
		return adoption.Restore(ctx, reader.Cluster, reader.Cluster.Namespace)
	default:
		return adoption.Adopt(ctx, reader, applicationName(args[0]))
	}
}
