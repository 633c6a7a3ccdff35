package diff

import (
	"cmp"
	"maps"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/snapshot"
)

// baseline returns the live children with only the fields that are the hook's.
func baseline(before *snapshot.Snapshot, wanted children, now time.Time) children {
	stored := askedBy(before, now)
	withJobs := askedBy(withoutMigrations(before), now)
	have := children{}
	if stored != nil && before.SettingsAssumed {
		// The live children follow other settings than the wanted ones, and that
		// difference is not the file's doing.
		have = stored
		maps.DeleteFunc(have, func(name string, _ map[string]any) bool { return strings.HasPrefix(name, "Job/") })
		for _, live := range before.Children[jobKey] {
			if job := withJobs[nameOf(live)]; job != nil {
				have[nameOf(live)] = job
			}
		}
		return have
	}
	running := withRunningSpec(before)
	asked := []children{wanted, stored, withJobs, askedBy(cmp.Or(withoutMigrations(running), running), now)}
	for _, kind := range before.Children {
		for _, live := range kind {
			if !isPassing(before.Parent.GetName(), live) {
				have[nameOf(live)], _ = project(unsplit(live).Object, append(shapesOf(nameOf(live), asked), adoptedShape(live))).(map[string]any)
			}
		}
	}
	return have
}

// withoutMigrations returns the snapshot as if no migration had run, so that the
// hook spells their Jobs out. It returns nil if there is no Job to compare with.
func withoutMigrations(live *snapshot.Snapshot) *snapshot.Snapshot {
	if live == nil || len(live.Children[jobKey]) == 0 {
		return nil
	}
	s := *live
	s.Children = emptied(live.Children)
	for key, kind := range live.Children {
		for _, child := range kind {
			if key != jobKey && !application.IsJournalEntry(child.GetLabels()) {
				s.Children.Put(child)
			}
		}
	}
	return &s
}

// askedBy gives the stable children of a spec in mid-canary, as the live ones are. It
// returns nil for no snapshot, and for a spec that the hook refuses.
func askedBy(earlier *snapshot.Snapshot, now time.Time) children {
	if earlier == nil {
		return nil
	}
	result, err := settle(earlier, aborted, now)
	if err != nil {
		return nil
	}
	return result.children
}

// shapesOf returns each form in which a child was asked for. Of one that never
// was, only the kind and name are shown.
func shapesOf(name string, asked []children) []any {
	var shapes []any
	for _, one := range asked {
		if shape, found := one[name]; found {
			shapes = append(shapes, shape)
		}
	}
	if len(shapes) == 0 {
		return []any{map[string]any{"apiVersion": "", "kind": "", "metadata": map[string]any{"name": ""}}}
	}
	return shapes
}

// adoptedShape returns the selector that a child keeps until its adoption's rollout is over, or nil.
// No spec has asked for those labels, but the hook will remove them.
func adoptedShape(live *unstructured.Unstructured) any {
	if !application.IsHalfApplied(live) {
		return nil
	}
	return map[string]any{"spec": map[string]any{"selector": fieldOf(live.Object, "spec", "selector"), "podSelector": fieldOf(live.Object, "spec", "podSelector")}}
}

// withRunningSpec returns the snapshot with the spec that the Deployment was last
// built from, or nil if that is not known.
func withRunningSpec(live *snapshot.Snapshot) *snapshot.Snapshot {
	s := *live
	s.Parent = live.Parent.DeepCopy()
	// The stored spec may be one that the hook cannot even read.
	delete(s.Parent.Object, "spec")
	request, err := s.Request()
	if err != nil {
		return nil
	}
	spec := application.RunningSpec(request.Children.Deployments.Get(live.Parent.GetName()))
	if spec == nil {
		return nil
	}
	if s.Parent.Object["spec"], err = runtime.DefaultUnstructuredConverter.ToUnstructured(spec); err != nil {
		return nil
	}
	s.Related = nil
	return &s
}
