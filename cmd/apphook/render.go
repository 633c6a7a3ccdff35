package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/admission"
	"github.com/apphook/apphook/internal/manifest"
	"github.com/apphook/apphook/internal/terminal"
	"github.com/apphook/apphook/metacontroller"
)

type renderFlags struct {
	settingsFile, namespace string
}

func newRenderCommand() *cobra.Command {
	var flags renderFlags
	command := &cobra.Command{
		Use:   "render FILE...",
		Short: "Print the children of Applications, with no cluster",
		Long: `Print the children of Applications as a YAML stream, with no cluster.

An Application gets the API server's defaults and is refused for the API server's
reasons. Comments at the top say which values a profile has filled in. Other kinds
are listed as skipped. A FILE is YAML or JSON, a directory of such files, or - for
stdin.`,
		Example: `  apphook render crds/samples/greeting-service.yaml
  apphook render --settings values.yaml --namespace shop deploy/
  kubectl get papp shop -o yaml | apphook render -`,
		Args:              needsFiles,
		ValidArgsFunction: completeManifests,
		RunE:              flags.render,
	}
	addSettingsFlag(command, &flags.settingsFile)
	command.Flags().StringVarP(&flags.namespace, "namespace", "n", "", "namespace of the Applications that name none")
	completeWith(command, "namespace")
	return command
}

func (f *renderFlags) render(command *cobra.Command, files []string) error {
	platform, err := readSettingsFile(f.settingsFile)
	if err != nil {
		return err
	}
	documents, err := manifest.ReadFiles(files, command.InOrStdin())
	if err != nil {
		return err
	}
	var (
		all   metacontroller.Desired
		notes strings.Builder
		errs  []error
	)
	for _, document := range documents {
		if !admission.IsApplication(document) {
			printSkipped(command, document)
			continue
		}
		children, origins, err := f.childrenOf(document, platform)
		all, errs = append(all, children...), append(errs, err)
		for _, origin := range origins {
			notes.WriteString(terminal.Line(fmt.Sprintf("# %s: %s is %s, from %s.", document.Name, origin.Field, origin.Value, origin.From)) + "\n")
		}
	}
	if !slices.ContainsFunc(documents, admission.IsApplication) {
		return errNoApplication
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	if _, err := fmt.Fprint(command.OutOrStdout(), notes.String()); err != nil {
		return err
	}
	return printManifests(command, all)
}

func (f *renderFlags) childrenOf(document *manifest.Document, platform settings.Settings) (metacontroller.Desired, []application.Origin, error) {
	if err := checkNamespace(document, f.namespace); err != nil {
		return nil, nil, err
	}
	if metadata, ok := document.Object["metadata"].(map[string]any); ok && f.namespace != "" {
		metadata["namespace"] = f.namespace
	}
	app, err := admission.Application(document)
	if err != nil {
		return nil, nil, err
	}
	// Only the document can tell a false from a field that was left out.
	text, err := json.Marshal(map[string]any{"spec": document.Object["spec"]})
	if err != nil {
		return nil, nil, err
	}
	var parent application.Parent
	if err := metacontroller.Decode(text, &parent); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", document, err)
	}
	parent.Application = *app
	children, origins, err := application.RenderParent(&parent, platform)
	if err != nil {
		if f.settingsFile == "" {
			err = fmt.Errorf("%w; --settings gives the platform's settings", err)
		}
		return nil, nil, fmt.Errorf("%s: %w", document, err)
	}
	return children, origins, nil
}
