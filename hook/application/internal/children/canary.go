package children

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/metacontroller"
)

// belongsToCanary reports whether a child is the canary's Deployment or Service.
func (r *reconciler) belongsToCanary(child kind.Ref) bool {
	if child.Name != r.plan.App.ChildName(v1alpha1.ProcessCanary) {
		return false
	}
	live := r.Children.Get(child)
	return child.Kind == kind.Deployment || child.Kind == kind.Service && child.Name != r.plan.App.ServiceName() && (live == nil || release.BelongsToCanary(live.GetLabels()))
}

// annotateTraffic marks a Service or route that follows the plan's split of the traffic. The
// annotation is outside the spec hash, so that it never makes Ready wait.
func (r *reconciler) annotateTraffic(child metacontroller.Object) metacontroller.Object {
	ref := kind.RefOf(child)
	switch split := r.plan.Split; {
	case ref.Kind != kind.HTTPRoute && ref.Kind != kind.Service || r.belongsToCanary(ref):
	case split != nil:
		child.SetAnnotations(labels.Merge(child.GetAnnotations(), labels.Set{route.TrafficAnnotation: split.Version}))
	default:
		delete(child.GetAnnotations(), route.TrafficAnnotation)
	}
	return child
}

// followSplit gives a held Service the track that the desired one has. It may be held
// for long after a rename, and must neither show a canary early nor be left pointing at one.
func (r *reconciler) followSplit(held *corev1.Service) {
	if r.belongsToCanary(kind.RefOf(held)) {
		return
	}
	held.Spec.Selector = maps.Clone(held.Spec.Selector)
	delete(held.Spec.Selector, v1alpha1.TrackLabel)
	if split := r.plan.Split; split != nil && split.Track != "" {
		held.Spec.Selector = labels.Merge(held.Spec.Selector, labels.Set{v1alpha1.TrackLabel: split.Track})
	}
	r.annotateTraffic(held)
}

// needsCanary holds the canary's Deployment or Service while it cannot be written,
// and for as long as any route gives it traffic.
func (r *reconciler) needsCanary(child kind.Ref) bool {
	return slices.Contains(r.Blocked, child) || slices.ContainsFunc(route.Among(r.Children.All), func(live metacontroller.Object) bool {
		return slices.ContainsFunc(route.Rules(live), func(rule route.Rule) bool { return rule.Canary.Weight > 0 })
	})
}
