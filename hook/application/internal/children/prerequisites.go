package children

import (
	"slices"

	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/podspec"
	"github.com/apphook/apphook/metacontroller"
)

// awaitsPrerequisites holds a child back until what its Pods need is seen to exist,
// since the API server may refuse that. Other Pods simply wait for it.
func (r *reconciler) awaitsPrerequisites(child kind.Ref) bool {
	switch {
	case child.Kind == kind.Job, child.Kind == kind.Deployment && r.belongsToCanary(child) && r.Children.Get(child) == nil:
		// A migration or a canary that started without its files, identity or network would fail.
		return r.anyPending(func(k *kind.Kind) bool { return k.Passive || k == kind.NetworkPolicy })
	case child.Kind == kind.Deployment && r.stopsServingPods(child.Name):
		return r.anyPending(func(k *kind.Kind) bool { return k.Passive })
	default:
		return false
	}
}

// stopsServingPods is true for a new template that could stop a Pod before its replacement is ready.
func (r *reconciler) stopsServingPods(deployment string) bool {
	i := slices.IndexFunc(r.plan.Workloads, func(w workload.Workload) bool { return w.Name == deployment })
	if i < 0 {
		return false
	}
	w, report := &r.plan.Workloads[i], &r.plan.Health[i]
	if !w.StopsPodsFirst() || w.Scale.Suspended || report.Deployment == nil {
		return false
	}
	// The template may be there already, under a strategy that has kept the old Pods.
	return podspec.Hash(&report.Deployment.Spec.Template) != w.TemplateHash() || report.OldPodsServe
}

func (r *reconciler) anyPending(counts func(*kind.Kind) bool) bool {
	return slices.ContainsFunc(r.desired, func(child metacontroller.Object) bool {
		if !counts(kind.Of(child)) || r.coversOldPods(r.Children.Get(kind.RefOf(child))) {
			return false
		}
		// A child gets its hash in its own turn, which may be before this or after, and only once.
		hashed := child
		if apply.SpecHash(child) == "" {
			hashed, _ = child.DeepCopyObject().(metacontroller.Object)
			apply.SetSpecHash(hashed)
		}
		return !apply.IsUpToDate(hashed, r.Children.Get(kind.RefOf(child)))
	})
}
