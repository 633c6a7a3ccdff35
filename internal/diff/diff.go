// Package diff shows what a new spec would change in an Application's children,
// once its rollout is over. It only reads the cluster.
package diff

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pmezard/go-difflib/difflib"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/snapshot"
	"github.com/apphook/apphook/internal/terminal"
)

// children are objects by Kind/name.
type children map[string]map[string]any

// compare returns a unified diff and a summary, given the hook's request now and
// after the change. before is nil for an Application that does not exist yet.
func compare(before, after *snapshot.Snapshot, now time.Time) (string, error) {
	if err := inferSettings(before, after); err != nil {
		return "", err
	}
	wanted, err := settle(after, promoted, now)
	if err != nil {
		return "", err
	}
	have := children{}
	if before != nil {
		have = baseline(before, wanted.children, now)
	}
	if wanted.held {
		wanted.children = have
	}
	for _, name := range wanted.keptJobs {
		delete(have, name)
	}

	var text strings.Builder
	changed := 0
	for _, name := range sets.List(sets.KeySet(have).Union(sets.KeySet(wanted.children))) {
		patch, err := Objects(name, have[name], wanted.children[name])
		if err != nil {
			return "", err
		}
		if patch != "" {
			changed++
		}
		text.WriteString(patch)
	}

	for _, line := range summarize(changed, have, wanted, after) {
		text.WriteString(terminal.Line(line) + "\n")
	}
	if wanted.obstacle != "" {
		text.WriteString("  " + terminal.Line(wanted.obstacle) + "\n")
	}
	if isRolledBackByHand(before, now) && !isRolledBackByHand(after, now) && !wanted.held {
		text.WriteString("  This change would end the rollback, and so release the whole spec.\n")
	}
	return text.String(), nil
}

// isRolledBackByHand is false for no snapshot.
func isRolledBackByHand(s *snapshot.Snapshot, now time.Time) bool {
	if s == nil {
		return false
	}
	request, err := s.Request()
	return err == nil && application.RestorationOf(request, now) != ""
}

func nameOf(child *unstructured.Unstructured) string {
	return child.GetKind() + "/" + child.GetName()
}

func unified(name string, have, wanted map[string]any) (string, error) {
	var sides [2][]string
	for i, child := range []map[string]any{have, wanted} {
		if child == nil {
			continue
		}
		text, err := yaml.Marshal(withoutBookkeeping(child))
		if err != nil {
			return "", err
		}
		sides[i] = slices.Collect(strings.Lines(string(text)))
	}
	from, to := name+" (live)", name+" (changed)"
	switch {
	case have == nil:
		from, to = name+" (absent)", name+" (created)"
	case wanted == nil:
		to = name + " (deleted)"
	}
	return difflib.GetUnifiedDiffString(difflib.UnifiedDiff{A: sides[0], B: sides[1], FromFile: from, ToFile: to, Context: 3})
}

func withoutBookkeeping(child map[string]any) map[string]any {
	child = (&unstructured.Unstructured{Object: child}).DeepCopy().Object
	for _, path := range [][]string{
		{"metadata", "annotations"},
		{"spec", "template", "metadata", "annotations"},
		{"spec", "jobTemplate", "spec", "template", "metadata", "annotations"},
	} {
		field, _, _ := unstructured.NestedFieldNoCopy(child, path...)
		annotations, _ := field.(map[string]any)
		maps.DeleteFunc(annotations, func(key string, _ any) bool { return application.IsBookkeeping(key) })
		if len(annotations) == 0 {
			unstructured.RemoveNestedField(child, path...)
		}
	}
	return child
}
