package main

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/apphook/apphook/internal/kube"
	"github.com/apphook/apphook/internal/snapshot"
)

// completionTimeout is short, because the user's shell hangs meanwhile.
const completionTimeout = 3 * time.Second

// completeWith offers a flag's values to the shell. The flag must exist.
func completeWith(command *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// completeFromCluster offers contexts and namespaces, and Applications wherever the usage line says NAME.
func (f *inspectFlags) completeFromCluster(command *cobra.Command) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc("context", f.completeContexts))
	cobra.CheckErr(command.RegisterFlagCompletionFunc("namespace", f.completeNamespaces))
	if strings.Contains(command.Use, "NAME") {
		command.ValidArgsFunction = f.completeNames
	}
}

func (f *inspectFlags) completeContexts(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return startingWith(typed, f.Contexts()), cobra.ShellCompDirectiveNoFileComp
}

func (f *inspectFlags) completeNamespaces(command *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	names := f.ask(command, func(ctx context.Context, reader snapshot.Reader) ([]string, error) {
		return listNames(ctx, reader.Cluster, corev1.SchemeGroupVersion.WithResource("namespaces"), "")
	})
	return startingWith(typed, names), cobra.ShellCompDirectiveNoFileComp
}

func (f *inspectFlags) completeNames(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 && !strings.Contains(command.Use, "NAME...") {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	names := f.ask(command, func(ctx context.Context, reader snapshot.Reader) ([]string, error) {
		return listNames(ctx, reader.Cluster, kube.Applications, reader.Cluster.Namespace)
	})
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(args, name) })
	return startingWith(typed, names), cobra.ShellCompDirectiveNoFileComp
}

// ask returns nothing if the cluster does not answer: a command line is no place for an error.
func (f *inspectFlags) ask(command *cobra.Command, read func(context.Context, snapshot.Reader) ([]string, error)) []string {
	ctx, cancel := context.WithTimeout(command.Context(), completionTimeout)
	defer cancel()
	var names []string
	reader, err := f.reader()
	if err == nil {
		names, err = read(ctx, reader)
	}
	if err != nil {
		cobra.CompDebugln(err.Error(), false)
	}
	return names
}

func listNames(ctx context.Context, cluster *kube.Cluster, resource schema.GroupVersionResource, namespace string) ([]string, error) {
	objects, err := kube.For[metav1.PartialObjectMetadata](cluster, resource, namespace).List(ctx, metav1.ListOptions{})
	var names []string
	for _, object := range objects {
		names = append(names, object.Name)
	}
	return names, err
}

func startingWith(typed string, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, typed) })
}
