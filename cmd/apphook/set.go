package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"

	"github.com/apphook/apphook/internal/explain"
	"github.com/apphook/apphook/internal/rollout"
	"github.com/apphook/apphook/internal/snapshot"
	"github.com/apphook/apphook/internal/terminal"
)

func newSetCommand() *cobra.Command {
	image := newSetImageCommand()
	command := &cobra.Command{
		Use:     "set",
		Short:   "Change an Application's images",
		Example: image.Example,
		// Without these, `set env` would print the help and pass in a pipeline.
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New("set needs what to set: image") },
	}
	command.AddCommand(image)
	return command
}

type setImageFlags struct {
	// explainFlags wait for the outcome, and explain a failure.
	explainFlags
	change rollout.SetImage
}

func newSetImageCommand() *cobra.Command {
	flags := setImageFlags{explainFlags: explainFlags{output: "text"}}
	command := &cobra.Command{
		Use:   "image NAME [CONTAINER=]IMAGE...",
		Short: "Release a new image",
		Long: `Set the image of an Application's main container, and of each container and process
that has the very same one. CONTAINER names another: an init container, a sidecar,
a worker, a schedule, migrate, post-migrate or check. All is changed in one write.`,
		Example: `  apphook set image shop registry.example.com/shop:1.5 -n retail --wait
  apphook set image shop shop:1.5 proxy=envoy:1.31 --change-cause "Add the wish list"
  apphook set image shop mail=mailer:2 --dry-run`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 || args[0] == "" {
				return errors.New("set image needs the name of one Application, and an image")
			}
			return nil
		},
		RunE: flags.run,
	}
	flags.addTo(command)
	flags.addWaitFlagsTo(command, "wait until the Application is Ready with these images, and fail if it does not get there")
	command.Flags().StringVar(&flags.change.Cause, "change-cause", "", "why, for apphook history")
	command.Flags().BoolVar(&flags.change.DryRun, "dry-run", false, "let the API server check the change, and store nothing")
	completeWith(command, "change-cause")
	command.ValidArgsFunction = flags.complete
	return command
}

func (f *setImageFlags) run(command *cobra.Command, args []string) error {
	if f.wait && f.change.DryRun {
		return errors.New("use either --wait or --dry-run")
	}
	if err := f.checkWait(command); err != nil {
		return err
	}
	for _, argument := range args[1:] {
		assignment, err := rollout.ParseAssignment(argument)
		if err != nil {
			return err
		}
		f.change.Assignments = append(f.change.Assignments, assignment)
	}
	reader, err := f.reader()
	if err != nil {
		return err
	}
	app := types.NamespacedName{Namespace: reader.Cluster.Namespace, Name: applicationName(args[0])}
	if err := f.set(command, reader, app.Name); err != nil || !f.wait {
		return oneLine(err)
	}
	return oneLine(f.await(command, reader, app))
}

func (f *setImageFlags) set(command *cobra.Command, reader snapshot.Reader, name string) error {
	ctx, cancel := context.WithTimeout(command.Context(), readTimeout)
	defer cancel()
	report, err := f.change.Run(ctx, reader, name)
	if err != nil {
		return err
	}
	text := "Changed " + name + ":\n"
	if len(report.Changes) == 0 {
		text = "The spec of " + name + " has these images already.\n"
	} else if f.change.DryRun {
		text = "Would change " + name + ":\n"
	}
	for _, change := range report.Changes {
		text += "  " + terminal.Line(change) + "\n"
	}
	_, err = fmt.Fprint(command.OutOrStdout(), text)
	printNotes(command, report.Notes)
	return err
}

func (f *setImageFlags) await(command *cobra.Command, reader snapshot.Reader, app types.NamespacedName) error {
	seen, outcome := explain.Wait(command.Context(), reader, []types.NamespacedName{app}, f.timeout, adviceTo(command, command.OutOrStdout()))
	switch {
	case len(seen) == 0:
		return outcome
	case !f.change.IsIn(seen[0].Spec()):
		// Whether that other release is Ready says nothing about this one.
		return fmt.Errorf("the images of %s were changed again while this command waited", app.Name)
	case outcome != nil:
		return cmp.Or(outcome, f.print(command, reader, seen, outcome))
	default:
		printNotes(command, seen[0].Assumed)
		return nil
	}
}

// complete offers an Application, and then its containers and processes.
func (f *setImageFlags) complete(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return f.completeNames(command, args, typed)
	}
	names := f.ask(command, func(ctx context.Context, reader snapshot.Reader) ([]string, error) {
		app, err := reader.TypedApplication(ctx, applicationName(args[0]))
		if err != nil {
			return nil, err
		}
		return rollout.ImageNames(&app.Spec), nil
	})
	for i := range names {
		names[i] += "="
	}
	return startingWith(typed, names), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
