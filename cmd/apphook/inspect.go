package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/internal/kube"
	"github.com/apphook/apphook/internal/snapshot"
	"github.com/apphook/apphook/internal/terminal"
)

// readTimeout ends a command whose cluster takes a connection and never answers.
const readTimeout = 30 * time.Second

// inspectFlags are the flags of the commands that read an Application from a cluster.
type inspectFlags struct {
	kube.Flags
	settingsFile string
}

func (f *inspectFlags) addTo(command *cobra.Command) {
	f.addClusterFlagsTo(command)
	addSettingsFlag(command, &f.settingsFile)
}

// addClusterFlagsTo is for a command that has no use for the platform's settings.
func (f *inspectFlags) addClusterFlagsTo(command *cobra.Command) {
	f.AddTo(command.Flags())
	command.Flags().StringVarP(&f.Namespace, "namespace", "n", "", "namespace (default the context's)")
	f.completeFromCluster(command)
}

func (f *inspectFlags) reader() (snapshot.Reader, error) {
	// client-go would log what is about to be returned as an error.
	klog.SetLogger(klog.Logger{})
	var reader snapshot.Reader
	if f.settingsFile != "" {
		platform, err := readSettingsFile(f.settingsFile)
		if err != nil {
			return reader, err
		}
		reader.Settings = &platform
	}
	var err error
	reader.Cluster, err = f.Load()
	return reader, oneLine(err)
}

func needsName(command *cobra.Command, args []string) error {
	if len(args) != 1 || args[0] == "" {
		return errors.New(command.Name() + " needs the name of one Application")
	}
	return nil
}

// applicationName also reads a name as kubectl takes and prints it, such as papp/shop.
func applicationName(argument string) string {
	kind, name, _ := strings.Cut(argument, "/")
	switch strings.TrimSuffix(strings.ToLower(kind), "."+v1alpha1.Group) {
	case "papp", "application", "applications":
		return cmp.Or(name, argument)
	default:
		return argument
	}
}

// takeSnapshot reads an Application of the reader's namespace.
func takeSnapshot(ctx context.Context, reader snapshot.Reader, name string) (*snapshot.Snapshot, error) {
	app, err := reader.Application(ctx, reader.Cluster.Namespace, name)
	if err != nil {
		return nil, err
	}
	return reader.Take(ctx, app)
}

func printNotes(command *cobra.Command, notes []string) {
	for _, note := range notes {
		_, _ = fmt.Fprintln(adviceTo(command, command.ErrOrStderr()), "Note:", terminal.Line(note))
	}
}

// oneLine makes an error that may quote the cluster safe to print.
func oneLine(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(terminal.Line(err.Error()))
}
