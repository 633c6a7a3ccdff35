package restarter

import (
	"context"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/restart"
	"github.com/apphook/apphook/internal/act"
	"github.com/apphook/apphook/internal/kube"
)

// restartedForAnnotation, on a Pod template, holds the hash that was last wanted. Writing
// it is the restart, so doing that again after a kill changes nothing.
const restartedForAnnotation = v1alpha1.Group + "/restarted-for"

// roll keeps that annotation on a workload's template until no older Pod is left. Until
// then, `kubectl replace` or `kubectl rollout undo` would bring back the template
// of those Pods, and leave them running on the old data.
func (o *order) roll(ctx context.Context) error {
	target := o.Spec.Target
	// The CRD admits only kinds whose plural is this simple.
	resource := appsv1.SchemeGroupVersion.WithResource(strings.ToLower(target.Kind) + "s")
	workloads := kube.For[workload](o.cluster, resource, o.Namespace)

	live, err := workloads.Get(ctx, target.Name)
	if apierrors.IsNotFound(err) || err == nil && !o.askedForBy(&live.Target) {
		return o.report(ctx, v1alpha1.RestartRefused, fmt.Sprintf("no annotation of %s %s asks for this order", target.Kind, target.Name))
	}
	if err == nil && live.Spec.Template.Annotations[restartedForAnnotation] != o.Status.Wanted.Hash {
		type object = map[string]any
		live, err = workloads.Patch(ctx, target.Name, object{
			"metadata": object{"uid": live.UID},
			"spec":     object{"template": object{"metadata": object{"annotations": object{restartedForAnnotation: o.Status.Wanted.Hash}}}},
		})
	}
	switch {
	case err != nil:
		return o.report(ctx, v1alpha1.RestartBlocked, act.Explain(err))
	case live.mayHaveOldPods():
		return o.report(ctx, v1alpha1.RestartRolling, "updated the Pod template, and older Pods have yet to be replaced")
	default:
		return o.finish(ctx, "updated the Pod template")
	}
}

// askedForBy keeps an order that somebody wrote by hand from doing what the
// workload's annotations would not.
func (o *order) askedForBy(target *restart.Target) bool {
	return o.Name == target.OrderName() && metav1.IsControlledBy(o, target) &&
		target.Annotated() && !v1alpha1.OwnedByApplication(target)
}

// workload is a Deployment, StatefulSet or DaemonSet.
type workload struct {
	restart.Target `json:",inline"`

	Status struct {
		ObservedGeneration int64 `json:"observedGeneration"`
		// A Deployment and a StatefulSet count their Pods in these two fields.
		Replicas        int32 `json:"replicas"`
		UpdatedReplicas int32 `json:"updatedReplicas"`
		// A DaemonSet counts them in these.
		CurrentNumberScheduled int32 `json:"currentNumberScheduled"`
		UpdatedNumberScheduled int32 `json:"updatedNumberScheduled"`
	} `json:"status"`
}

func (w *workload) mayHaveOldPods() bool {
	status := w.Status
	return status.ObservedGeneration < w.Generation ||
		status.UpdatedReplicas < status.Replicas || status.UpdatedNumberScheduled < status.CurrentNumberScheduled
}
