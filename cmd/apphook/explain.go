package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"

	"github.com/apphook/apphook/internal/explain"
	"github.com/apphook/apphook/internal/snapshot"
)

type explainFlags struct {
	inspectFlags
	targets targetFlags
	wait    bool
	timeout time.Duration
	output  string
}

func newExplainCommand() *cobra.Command {
	var flags explainFlags
	command := &cobra.Command{
		Use:   "explain (NAME... | -f FILE | -l SELECTOR)",
		Short: "Say what is wrong with Applications, and what to do",
		Long: `Show each Application's conditions, its canary, its children, its schedules' last
results, the Pods that are not ready and the warnings about them. With --wait,
first follow the rollouts, then exit 0 if all are Ready, and 1 if one is stalled,
rolled back, deleted or out of time.`,
		Example: `  apphook explain shop -n retail
  kubectl apply -f deploy/ && apphook explain -f deploy/ --wait --timeout 5m
  apphook explain -l team=retail -o json`,
		Args: flags.targets.check,
		RunE: flags.explain,
	}
	flags.addTo(command)
	flags.targets.addTo(command)
	flags.addWaitFlagsTo(command, "wait until the Applications are Ready, and fail if one does not get there")
	command.Flags().StringVarP(&flags.output, "output", "o", "text", "text or json")
	completeWith(command, "output", "text", "json")
	return command
}

func (f *explainFlags) addWaitFlagsTo(command *cobra.Command, usage string) {
	command.Flags().BoolVar(&f.wait, "wait", false, usage)
	command.Flags().DurationVar(&f.timeout, "timeout", 15*time.Minute, "how long --wait waits")
}

func (f *explainFlags) checkWait(command *cobra.Command) error {
	switch {
	case f.timeout <= 0:
		return errors.New("--timeout must be more than 0")
	case command.Flags().Changed("timeout") && !command.Flags().Changed("wait"):
		// A pipeline that forgot --wait would pass whatever the Application's state.
		return errors.New("--timeout needs --wait")
	}
	return nil
}

func (f *explainFlags) explain(command *cobra.Command, names []string) error {
	if err := f.checkWait(command); err != nil {
		return err
	}
	if f.output != "text" && f.output != "json" {
		return fmt.Errorf("--output %q: use text or json", f.output)
	}
	apps, err := f.targets.named(command, names, f.Namespace)
	if err != nil {
		return err
	}
	reader, err := f.reader()
	if err != nil {
		return err
	}
	if apps, err = f.targets.resolve(command.Context(), reader.Cluster, apps); err != nil {
		return oneLine(err)
	}
	seen, outcome := f.observe(command, reader, apps)
	if len(seen) == 0 {
		return oneLine(outcome)
	}
	return oneLine(cmp.Or(outcome, f.print(command, reader, seen, outcome)))
}

// observe returns what to explain. A wait that has failed may return both results.
func (f *explainFlags) observe(command *cobra.Command, reader snapshot.Reader, apps []types.NamespacedName) ([]*explain.Observation, error) {
	var all []*explain.Observation
	for _, app := range apps {
		ctx, cancel := context.WithTimeout(command.Context(), readTimeout)
		seen, err := f.firstLook(ctx, reader, app)
		cancel()
		if err != nil {
			return nil, err
		}
		all = append(all, seen)
	}
	if !f.wait {
		return all, nil
	}
	progress := command.OutOrStdout()
	if f.output == "json" {
		progress = command.ErrOrStderr()
	}
	return explain.Wait(command.Context(), reader, apps, f.timeout, adviceTo(command, progress))
}

// firstLook makes even a wait fail at once if an Application cannot be read to begin with.
func (f *explainFlags) firstLook(ctx context.Context, reader snapshot.Reader, name types.NamespacedName) (*explain.Observation, error) {
	app, err := reader.Application(ctx, name.Namespace, name.Name)
	if err != nil || f.wait {
		return nil, err
	}
	live, err := reader.Take(ctx, app)
	if err != nil {
		return nil, err
	}
	return explain.Observe(live, time.Now())
}

func (f *explainFlags) print(command *cobra.Command, reader snapshot.Reader, all []*explain.Observation, outcome error) error {
	var (
		explanations []*explain.Explanation
		texts, notes []string
	)
	for _, seen := range all {
		ctx, cancel := context.WithTimeout(command.Context(), readTimeout)
		facts, err := explain.Gather(ctx, reader.Cluster, seen.Snapshot)
		cancel()
		if err != nil {
			return err
		}
		facts.Doubt = seen.Doubt
		explanation, err := explain.Explain(facts, time.Now())
		if err != nil {
			return err
		}
		explanations, texts, notes = append(explanations, explanation), append(texts, explanation.Text), append(notes, seen.Assumed...)
	}
	defer printNotes(command, slices.Compact(slices.Sorted(slices.Values(notes))))
	if f.output == "text" {
		_, err := io.WriteString(adviceTo(command, command.OutOrStdout()), strings.Join(texts, "\n"))
		return err
	}
	encoder := json.NewEncoder(command.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Ready        bool                   `json:"ready"`
		Applications []*explain.Explanation `json:"applications"`
	}{outcome == nil && !slices.ContainsFunc(explanations, func(e *explain.Explanation) bool { return !e.Ready }), explanations})
}
