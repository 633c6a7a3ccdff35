// Package children compares the desired children with the live ones and works out
// what to send now: which children must wait, and which obsolete ones must stay a
// little longer. How each one has to be sent is package apply's business.
package children

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/handover"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/metacontroller"
)

// Live is what the request says about the cluster.
type Live struct {
	// Parent is the Application.
	Parent   metav1.Object
	Children *apply.Observed
	// SameName holds, by the key of their kind, the objects that have a desired
	// child's name, whoever owns them.
	SameName map[string]metacontroller.Objects[metav1.PartialObjectMetadata]
	Pods     []*corev1.Pod
	// Runs are the Jobs that the schedules have started.
	Runs []*batchv1.Job
	Now  time.Time
}

// Result is what to send, and how far the cluster is from what is desired.
type Result struct {
	Send metacontroller.Desired
	// Pending children are not up to date yet, or are obsolete and have yet to go.
	Pending   []kind.Ref
	Conflicts Conflicts
	// Blocked children are desired, but are not sent because they would do harm now.
	Blocked []kind.Ref
	// Unmanaged children are desired, but the controller does not list their kind.
	Unmanaged []kind.Ref
	// Routes is how far the addresses have got on their way to the desired routes.
	Routes handover.Step
	// Drift is what other writers have made differ from the desired children.
	Drift []Drift
	// Immutable are the fields in which the Service cannot follow the spec.
	Immutable []apply.Immutable
}

type reconciler struct {
	Live
	Result
	plan    *release.Plan
	desired metacontroller.Desired
}

// Reconcile returns the children to send. It annotates the desired ones.
func Reconcile(plan *release.Plan, desired metacontroller.Desired, live Live) Result {
	r := &reconciler{Live: live, plan: plan}
	r.desired = r.stepRoutes(desired)
	names := make([]kind.Ref, len(r.desired))
	for i, child := range r.desired {
		names[i] = kind.RefOf(child)
	}
	r.Conflicts = r.ConflictsAmong(names...)
	sent := map[kind.Ref]bool{}
	for _, child := range r.desired {
		sent[kind.RefOf(child)] = r.send(child)
	}
	for _, entry := range r.journalEntries() {
		r.Send, sent[kind.RefOf(entry)] = append(r.Send, entry), true
	}
	// Whether one child is still needed must not depend on which others go with it.
	var going []kind.Ref
	for _, child := range live.Children.All {
		switch ref := kind.RefOf(child); {
		case sent[ref]:
		case r.keptRoute(ref) != nil:
			r.Send = append(r.Send, r.annotateTraffic(r.keptRoute(ref)))
		case r.isNeeded(ref):
			r.Send = append(r.Send, r.hold(child))
		case child.GetDeletionTimestamp() == nil && !ref.Kind.Passive:
			going = append(going, ref)
		}
	}
	r.Pending = append(r.Pending, going...)
	return r.Result
}

// hold keeps a child as it is, apart from the traffic split and the state of the release
// that goes on running. With a journal, that state goes into the next entry instead.
func (r *reconciler) hold(live metacontroller.Object) metacontroller.Object {
	held := apply.Hold(live)
	if service, isService := held.(*corev1.Service); isService {
		r.followSplit(service)
	}
	if state := r.plan.HeldState; state != nil && r.plan.Journal == nil && kind.RefOf(live) == kind.Deployment.Named(r.plan.App.Name) {
		held.SetAnnotations(labels.Merge(held.GetAnnotations(), labels.Set{release.Annotation: state.Encode()}))
	}
	return held
}

// send adds a desired child to the answer, unless it is blocked.
func (r *reconciler) send(child metacontroller.Object) bool {
	ref := kind.RefOf(child)
	live := r.Children.Get(ref)
	if r.coversOldPods(live) {
		r.Send = append(r.Send, r.claim(live))
		return true
	}
	KeepAdopted(child, live)
	finishScale := r.keepScale(child, live)
	apply.SetSpecHash(child)
	// What waits for a migration is not late.
	if !apply.IsUpToDate(child, live) && (!r.isBlockedByPlan(ref) || r.plan.Phase == release.Blocked) {
		r.Pending = append(r.Pending, ref)
	}
	if !r.Children.CanManage(ref.Kind) {
		r.Unmanaged = append(r.Unmanaged, ref)
	}
	if r.isBlocked(ref) {
		r.Blocked = append(r.Blocked, ref)
		return false
	}
	// The state is added after the spec hash, so that recording it never makes Ready wait.
	if ref == kind.Deployment.Named(r.plan.App.Name) {
		child.GetAnnotations()[release.Annotation] = r.plan.State.Encode()
		if cause := r.plan.State.Current.Cause; cause != "" {
			child.GetAnnotations()[v1alpha1.ChangeCauseAnnotation] = cause
		}
	}
	if last := optional.Value(r.plan.Journal).Last; last != nil && ref.Kind == kind.Deployment && !r.belongsToCanary(ref) {
		child.GetAnnotations()[release.RolloutAnnotation] = last.RolloutID()
	}
	finishScale()
	r.Immutable = append(r.Immutable, apply.KeepImmutable(child, live)...)
	r.Send = append(r.Send, r.nextStep(r.annotateTraffic(child), live))
	return true
}
