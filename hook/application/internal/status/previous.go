package status

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
)

// This file has everything that the hook reads back from the previous status,
// apart from what it only repeats, such as the time of an unchanged condition. A
// stale sync can overwrite a status, so each of these is a hint that can be lost.

// Times returns the times that the release's clock starts from. Without a status
// they are the present, so that a deadline comes later.
func Times(app *v1alpha1.Application, now time.Time) release.Times {
	times := release.Times{ChangedAt: editedAt(app, now), SettlingSince: waitSince(app, reasonConfigChanged), NotReadySince: now}
	times.WasJustEdited = now.Sub(lastEdit(app)) < justEdited
	if ready := previous(app, v1alpha1.ConditionReady); ready.Status == metav1.ConditionFalse {
		times.NotReadySince = ready.LastTransitionTime.Time
	}
	return times
}

// WatchedConfig returns the configuration that the previous status listed. Without
// it, an earlier release that runs is not sent its ConfigMaps and Secrets, and they
// count as unchanged.
func WatchedConfig(app *v1alpha1.Application) []v1alpha1.WatchedConfig {
	return app.Status.Config
}

// reconcilingSince returns when this generation began to be Reconciling, and whether it
// has stalled for the given reason already. Without a status the wait starts again.
func reconcilingSince(app *v1alpha1.Application, reason string, now time.Time) (began time.Time, wasStalled bool) {
	isTrue := func(c metav1.Condition) bool {
		return c.Status == metav1.ConditionTrue && c.ObservedGeneration == app.Generation
	}
	if last := previous(app, v1alpha1.ConditionReconciling); isTrue(last) {
		return health.Latest(last.LastTransitionTime.Time, lastEdit(app)), false
	}
	last := previous(app, v1alpha1.ConditionStalled)
	return now, isTrue(last) && last.Reason == reason
}

// ListsChild reports whether the previous status says that a child is ours.
// Without it, the hook asks Metacontroller about the child's name once more.
func ListsChild(app *v1alpha1.Application, child kind.Ref) bool {
	return slices.Contains(app.Status.Children, child.String())
}

// ListsProcesses reports whether the previous status has a worker, a schedule, a
// migration or a canary. Without it, the Pods of one that the spec has dropped are not looked at.
func ListsProcesses(app *v1alpha1.Application) bool {
	return app.Status.Release != nil || len(app.Status.Schedules) > 0 || slices.ContainsFunc(app.Status.Children, func(child string) bool {
		return strings.HasPrefix(child, kind.Deployment.Named(app.Name+"-").String())
	})
}

// listsPods reports whether the previous status has these counts for a worker or,
// with no name, for the main workload. Without it, a passing count is written.
func listsPods(app *v1alpha1.Application, count v1alpha1.WorkerStatus) bool {
	main := v1alpha1.WorkerStatus{Replicas: app.Status.Replicas, ReadyReplicas: app.Status.ReadyReplicas}
	return count == main || slices.Contains(app.Status.Workers, count)
}

// listedURL reports whether the previous status had an address. Without it, the
// address is missing from the status until a change to its route is accepted.
func listedURL(app *v1alpha1.Application, url string) bool {
	return slices.Contains(app.Status.URLs, url)
}

// listedImage returns the image that served by the previous status. Without it, a
// rollout from a release that is not known shows its new image early.
func listedImage(app *v1alpha1.Application) string {
	return app.Status.Image
}

// waitSince returns when this generation's [wait] for a reason began, or zero.
// Without it, the wait starts again.
func waitSince(app *v1alpha1.Application, reason string) time.Time {
	if last := previous(app, v1alpha1.ConditionReconciling); last.Reason == reason && last.ObservedGeneration == app.Generation {
		return last.LastTransitionTime.Time
	}
	return time.Time{}
}

// wasRolledBack reports whether the previous status told of a rollback. Without
// it, the wait for the children starts again.
func wasRolledBack(app *v1alpha1.Application) bool {
	return previous(app, v1alpha1.ConditionReady).Reason == v1alpha1.ReasonRolledBack
}

func previous(app *v1alpha1.Application, conditionType string) metav1.Condition {
	return optional.Value(meta.FindStatusCondition(app.Status.Conditions, conditionType))
}
