package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/apphook/apphook/internal/importer"
	"github.com/apphook/apphook/internal/manifest"
)

type importFlags struct {
	settingsFile  string
	strict, group bool
}

func newImportCommand() *cobra.Command {
	var flags importFlags
	command := &cobra.Command{
		Use:   "import FILE...",
		Short: "Turn Deployments and what belongs to them into Applications",
		Long: `Turn Deployments, with their Services, autoscalers, disruption budgets, Ingresses
and HTTPRoutes, into Applications.

The Applications go to stdout. Every field that is changed or not carried over,
and every object that is skipped, is named on stderr. Last come the chart values
that the platform needs in order to run them. A FILE is YAML or JSON, a directory
of such files, or - for stdin.

With --group, the Deployments, CronJobs and Helm or Argo CD hook Jobs that share
an image become one Application, with workers, schedules and migrations.`,
		Example: `  apphook import deploy/ > applications.yaml
  kubectl get deployment,service,hpa,pdb,ingress,serviceaccount -o yaml | apphook import -
  helm template shop ./chart | apphook import --group -`,
		Args:              needsFiles,
		ValidArgsFunction: completeManifests,
		RunE:              flags.convert,
	}
	addSettingsFlag(command, &flags.settingsFile)
	command.Flags().BoolVar(&flags.strict, "strict", false, "exit with 1 if anything is not carried over, or needs a setting")
	command.Flags().BoolVar(&flags.group, "group", false, "fold what shares an image into one Application")
	return command
}

func (f *importFlags) convert(command *cobra.Command, files []string) error {
	platform, err := readSettingsFile(f.settingsFile)
	if err != nil {
		return err
	}
	documents, err := manifest.ReadFiles(files, command.InOrStdin())
	if err != nil {
		return err
	}
	convert := importer.Import
	if f.group {
		convert = importer.Group
	}
	result, err := convert(documents, platform)
	if err != nil {
		return err
	}
	count := map[importer.Outcome]int{}
	for _, finding := range result.Findings {
		count[finding.Outcome]++
		command.PrintErrln(finding)
	}
	if err := printManifests(command, result.Applications); err != nil {
		return err
	}
	if len(result.Values) > 0 {
		values, err := manifest.Marshal([]map[string]any{result.Values})
		if err != nil {
			return err
		}
		command.PrintErrf("\n# The platform runs these Applications as they are only with these values of its chart:\n%s", values)
	}
	imported := len(result.Applications)
	for _, app := range result.Applications {
		imported += len(app.Spec.Workers)
	}
	switch failed := count[importer.Failed]; {
	case failed > 0:
		return fmt.Errorf("%d of %d Deployments could not be imported", failed, failed+imported)
	case len(result.Applications) == 0:
		return errors.New("no apps/v1 Deployment in the input")
	case f.strict && count[importer.Lost] > 0:
		return errors.New("--strict: not everything is carried over")
	case f.strict && count[importer.NeedsSetting] > 0:
		return errors.New("--strict: the platform does not allow everything")
	}
	return nil
}
