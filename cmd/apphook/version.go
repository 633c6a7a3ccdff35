package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// releaseVersion is set by the linker: -ldflags '-X main.releaseVersion=1.2.3'.
var releaseVersion string

// version falls back on what `go install` and `go build` record of the module.
func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func printVersion(command *cobra.Command, _ []string) error {
	_, err := fmt.Fprintf(command.OutOrStdout(), "apphook %s %s %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// addVersionFlag does without cobra's own flag, whose text can be changed only through text/template.
// A template may call any method, so the linker would keep them all, which is 10 MiB of the hook's memory.
func addVersionFlag(root *cobra.Command) {
	isAsked := root.Flags().BoolP("version", "v", false, "version for apphook")
	root.RunE = func(command *cobra.Command, args []string) error {
		if *isAsked {
			return printVersion(command, args)
		}
		return command.Help()
	}
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print apphook's version",
		Example:           "  apphook version",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              printVersion,
	}
}
