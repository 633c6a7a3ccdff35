package children

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/metacontroller"
)

// SuspendedAnnotation is on a Deployment with an outside scaler while spec.suspend
// holds it at zero. Without it, that zero would pass for the scaler's choice afterwards.
const SuspendedAnnotation = v1alpha1.Group + "/suspended"

// keepScale gives a desired Deployment the size that its scaler has chosen. Call
// finish once it has been compared with the live one, because that may drop its replicas.
func (r *reconciler) keepScale(child, liveChild metacontroller.Object) (finish func()) {
	nothing := func() {}
	desired, isDeployment := child.(*appsv1.Deployment)
	if !isDeployment || r.belongsToCanary(kind.RefOf(child)) {
		return nothing
	}
	scale := r.plan.Workloads[slices.IndexFunc(r.plan.Workloads, func(w workload.Workload) bool { return w.Name == desired.Name })].Scale
	if scale.External && scale.Suspended {
		desired.Annotations = labels.Merge(desired.Annotations, labels.Set{SuspendedAnnotation: "true"})
	}
	live, exists := liveChild.(*appsv1.Deployment)
	switch {
	case !exists || !scale.Varies():
		return nothing
	case scale.Suspended:
	case scale.External && live.Annotations[SuspendedAnnotation] == "":
		desired.Spec.Replicas = new(optional.Value(live.Spec.Replicas))
	default:
		apply.KeepScale(desired, live)
	}
	return func() { apply.LeaveScaleToAutoscaler(desired, live) }
}
