package resources

import (
	"cmp"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
)

// newDisruptionBudget by default lets a drain take one healthy Pod at a time, and any Pod
// that is not ready. A single replica gets no budget unasked, since nothing could serve in its place.
func newDisruptionBudget(app *spec.Effective, w *workload.Workload) *policyv1.PodDisruptionBudget {
	asked := optional.Value(w.Scale.Budget)
	if asked.Disabled || w.Scale.Budget == nil && w.Scale.MinReplicas < 2 && !w.Scale.External {
		return nil
	}
	if asked.MinAvailable == nil && asked.MaxUnavailable == nil {
		asked.MaxUnavailable = new(intstr.FromInt32(1))
	}
	return &policyv1.PodDisruptionBudget{
		TypeMeta:   kind.DisruptionBudget.TypeMeta(),
		ObjectMeta: processMeta(app, w.Name, w.Worker),
		Spec: policyv1.PodDisruptionBudgetSpec{
			Selector:                   &metav1.LabelSelector{MatchLabels: w.Selector},
			MinAvailable:               asked.MinAvailable,
			MaxUnavailable:             asked.MaxUnavailable,
			UnhealthyPodEvictionPolicy: new(cmp.Or(asked.UnhealthyPodEvictionPolicy, policyv1.AlwaysAllow)),
		},
	}
}
