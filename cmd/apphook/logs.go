package main

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/internal/logs"
)

type logsFlags struct {
	inspectFlags
	options logs.Options
	tail    int64
	since   time.Duration
}

func newLogsCommand() *cobra.Command {
	var flags logsFlags
	command := &cobra.Command{
		Use:   "logs NAME",
		Short: "Follow the logs of an Application's Pods",
		Long: `Print the logs of an Application's Pods, those of its canary, workers and Jobs
included, and go on with new lines, new Pods and restarted containers until Ctrl-C.`,
		Example: `  apphook logs shop -n retail --tail 10
  apphook logs shop --process migrate --follow=false`,
		Args: needsName,
		RunE: flags.print,
	}
	flags.addClusterFlagsTo(command)
	set := command.Flags()
	set.StringVar(&flags.options.Process, "process", "", "only this one: main, canary, check, a worker, a schedule, migrate, post-migrate or run")
	set.StringVarP(&flags.options.Container, "container", "c", "", "a sidecar or init container (default the main container)")
	set.BoolVar(&flags.options.AllContainers, "all-containers", false, "sidecars and init containers too")
	set.BoolVarP(&flags.options.Follow, "follow", "f", true, "wait for more; --follow=false prints what there is")
	set.Int64Var(&flags.tail, "tail", -1, "begin with this many lines of each container, or with -1 all")
	set.DurationVar(&flags.since, "since", 0, "begin this long ago, such as 10m")
	completeWith(command, "process", v1alpha1.ProcessMain, v1alpha1.ProcessCanary, v1alpha1.ProcessCheck,
		v1alpha1.ProcessMigration, v1alpha1.ProcessPostMigration, v1alpha1.ProcessOneOff)
	completeWith(command, "container")
	return command
}

func (f *logsFlags) print(command *cobra.Command, args []string) error {
	options := f.options
	switch {
	case f.tail < -1:
		return errors.New("--tail must be -1 or more")
	case f.since < 0:
		return errors.New("--since must not be negative")
	case options.Container != "" && options.AllContainers:
		return errors.New("use either --container or --all-containers")
	}
	if f.tail >= 0 {
		options.TailLines = &f.tail
	}
	if f.since > 0 {
		options.SinceSeconds = new(int64(math.Ceil(f.since.Seconds())))
	}
	options.Out, options.Note = command.OutOrStdout(), func(note string) { printNotes(command, []string{note}) }

	reader, err := f.reader()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(command.Context(), readTimeout)
	defer cancel()
	app, err := reader.TypedApplication(ctx, applicationName(args[0]))
	if err != nil {
		return oneLine(err)
	}
	return oneLine(logs.Print(command.Context(), reader.Cluster, app, options))
}
