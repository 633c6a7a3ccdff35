package diff

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/snapshot"
	"github.com/apphook/apphook/metacontroller"
)

// mostSyncs is well above the steps of the longest change: both migrations and a canary's
// drain, each step of which is first recorded in the journal, and a move of the port or of a host.
const mostSyncs = 80

const (
	jobKey       = "Job.batch/v1"
	configMapKey = "ConfigMap.v1"
)

type settled struct {
	// children has none that [isPassing], and only the Jobs that would be started.
	children children
	// keptJobs are the live Jobs that would stay as they are.
	keptJobs []string
	// held is true if the hook would leave every child as it is.
	held bool
	// obstacle says what would keep the spec, or a part of it, from being applied.
	obstacle string
	// trial is the attempt of the canary whose steps come first, if there is one.
	trial string
}

// settle plays Metacontroller and a healthy cluster until the hook asks for
// nothing new. One answer alone may be a step on the way.
func settle(start *snapshot.Snapshot, end ending, now time.Time) (settled, error) {
	var (
		s       = withoutHistory(start)
		result  settled
		last    children
		started = children{}
	)
	for range mostSyncs {
		request, err := s.Request()
		if err != nil {
			return settled{}, err
		}
		response, err := application.Sync(request, now)
		if err != nil {
			return settled{}, err
		}
		ready := meta.FindStatusCondition(response.Status.Conditions, v1alpha1.ConditionReady)
		obstacle := ready.Reason + ": " + ready.Message
		if application.StandsStill(request) {
			return settled{held: true, obstacle: obstacle}, nil
		}
		switch ready.Reason {
		case v1alpha1.ReasonConfigMissing:
			// Show what follows once it is there. The hook takes a kind that it is not sent on trust.
			result.obstacle = obstacle
			delete(s.Related, configMapKey)
			delete(s.Related, "Secret.v1")
			continue
		case v1alpha1.ReasonNameConflict, v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonRolledBack:
			result.obstacle = obstacle
		}

		if release := response.Status.Release; release != nil && release.Phase == v1alpha1.ReleaseCanary && release.Attempt != result.trial {
			result.trial, s.Parent, last = release.Attempt, s.Parent.DeepCopy(), nil
			s.Parent.SetAnnotations(labels.Merge(s.Parent.GetAnnotations(), end(release.Attempt)))
		}

		asked, err := untyped(response.Children)
		if err != nil {
			return settled{}, err
		}
		if reflect.DeepEqual(asked, last) {
			// A migration may wait for time alone, such as for old Pods to stop, and so does a drain.
			if (ready.Reason == v1alpha1.ReasonMigrating || application.HasCanary(request)) && response.ResyncAfterSeconds > 0 {
				now = now.Add(time.Duration(response.ResyncAfterSeconds) * time.Second)
				continue
			}
			// An earlier answer may have been about a Job that was still running.
			if ready.Reason == v1alpha1.ReasonMigrationFailed || ready.Reason == v1alpha1.ReasonCanaryAborted {
				result.obstacle = obstacle
			}
			break
		}
		maps.Copy(started, newJobs(asked, s.Children))
		last, s.Children = asked, rolledOut(s.Children, asked, now)
	}
	result.children, result.keptJobs = visible(s.Parent.GetName(), last, started)
	return result, nil
}

// withoutHistory returns a copy with no Pods and no record of who wrote what, and when.
func withoutHistory(start *snapshot.Snapshot) snapshot.Snapshot {
	s := *start
	s.Related = maps.Clone(start.Related)
	delete(s.Related, "Pod.v1")
	s.Children = withoutApplyRecords(start.Children)
	// The hook waits a moment after data has changed. The diff is about what follows.
	for _, key := range []string{configMapKey, "Secret.v1"} {
		if objects := s.Related[key]; objects != nil {
			s.Related[key] = withoutApplyRecords(snapshot.Kinds{key: objects})[key]
		}
	}
	return s
}

func newJobs(asked children, live snapshot.Kinds) children {
	jobs := children{}
	for name, child := range asked {
		if job := (unstructured.Unstructured{Object: child}); job.GetKind() == "Job" && live[jobKey][job.GetName()] == nil {
			jobs[name] = child
		}
	}
	return jobs
}

// visible returns the last answer as [settled] has it. That answer only holds the Jobs.
func visible(app string, asked, started children) (shown children, keptJobs []string) {
	shown = children{}
	for name, object := range asked {
		switch child := (unstructured.Unstructured{Object: object}); {
		case isPassing(app, &child):
		case child.GetKind() != "Job":
			shown[name] = object
		case started[name] != nil:
			shown[name] = started[name]
		default:
			keptJobs = append(keptJobs, name)
		}
	}
	return shown, keptJobs
}

// isPassing reports whether a child only serves a release on its way, and so is no part of a diff.
func isPassing(app string, child *unstructured.Unstructured) bool {
	return application.IsJournalEntry(child.GetLabels()) || application.IsCanaryChild(app, child)
}

// withoutApplyRecords hides which strategy wrote the children, so that the hook
// works around neither.
func withoutApplyRecords(live snapshot.Kinds) snapshot.Kinds {
	bare := emptied(live)
	for _, kind := range live {
		for _, child := range kind {
			child = child.DeepCopy()
			child.SetManagedFields(nil)
			unstructured.RemoveNestedField(child.Object, "metadata", "annotations", metacontroller.LastAppliedAnnotation)
			// Without those records, a child that is held would repeat Metacontroller's label as ours.
			unstructured.RemoveNestedField(child.Object, "metadata", "labels", metacontroller.ParentLabel)
			bare.Put(child)
		}
	}
	return bare
}

func emptied(kinds snapshot.Kinds) snapshot.Kinds {
	empty := snapshot.Kinds{}
	for key := range kinds {
		empty[key] = map[string]*unstructured.Unstructured{}
	}
	return empty
}

func untyped(desired metacontroller.Desired) (children, error) {
	all := children{}
	for _, object := range desired {
		text, err := metacontroller.EncodeSparse(object)
		if err != nil {
			return nil, err
		}
		child := &unstructured.Unstructured{}
		if err := child.UnmarshalJSON(text); err != nil {
			return nil, err
		}
		all[nameOf(child)] = child.Object
	}
	return all, nil
}

// rolledOut returns the children as they are once all that was asked has happened.
func rolledOut(last snapshot.Kinds, asked children, now time.Time) snapshot.Kinds {
	next := emptied(last)
	for _, object := range asked {
		child := (&unstructured.Unstructured{Object: object}).DeepCopy()
		if child.GetKind() == "Deployment" {
			pods, _, _ := unstructured.NestedInt64(object, "spec", "replicas")
			child.Object["status"] = map[string]any{"replicas": pods, "updatedReplicas": pods, "readyReplicas": pods, "availableReplicas": pods}
		}
		if child.GetKind() == "HTTPRoute" {
			child.Object["status"] = accepted(child)
		}
		if child.GetKind() == "Job" {
			// A Job that exists is never updated.
			child = finished(cmp.Or(last[jobKey][child.GetName()], child))
		}
		if application.IsJournalEntry(child.GetLabels()) {
			// An entry's creation starts the clocks in it.
			child.SetCreationTimestamp(metav1.NewTime(now))
			child = cmp.Or(last[configMapKey][child.GetName()], child)
		}
		next.Put(child)
	}
	return next
}

// finished returns a Job that has succeeded, unless it has already failed.
func finished(job *unstructured.Unstructured) *unstructured.Unstructured {
	conditions, _, _ := unstructured.NestedSlice(job.Object, "status", "conditions")
	if slices.ContainsFunc(only[map[string]any](conditions), func(c map[string]any) bool { return c["type"] == "Failed" && c["status"] == "True" }) {
		return job
	}
	job = job.DeepCopy()
	job.Object["status"] = map[string]any{"conditions": []any{map[string]any{"type": "Complete", "status": "True"}}}
	return job
}

// accepted returns the status of an HTTPRoute that its Gateways serve.
func accepted(route *unstructured.Unstructured) map[string]any {
	parents, _, _ := unstructured.NestedSlice(route.Object, "spec", "parentRefs")
	for i, parent := range parents {
		parents[i] = map[string]any{"parentRef": parent, "conditions": []any{map[string]any{"type": "Accepted", "status": "True"}}}
	}
	return map[string]any{"parents": parents}
}
