package resources

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/kind"
)

const defaultCPUUtilization = 80

// newAutoscaler builds one for a suspended workload too, because an autoscaler
// leaves a Deployment with zero replicas alone.
func newAutoscaler(app *spec.Effective, w *workload.Workload) *autoscalingv2.HorizontalPodAutoscaler {
	scaling := w.Scale.Autoscaling
	if scaling == nil {
		return nil
	}
	var metrics []autoscalingv2.MetricSpec
	if scaling.CPUUtilization != nil || scaling.MemoryUtilization == nil && len(scaling.Metrics) == 0 {
		metrics = append(metrics, utilization(corev1.ResourceCPU, ptr.Deref(scaling.CPUUtilization, defaultCPUUtilization)))
	}
	if scaling.MemoryUtilization != nil {
		metrics = append(metrics, utilization(corev1.ResourceMemory, *scaling.MemoryUtilization))
	}
	return &autoscalingv2.HorizontalPodAutoscaler{
		TypeMeta:   kind.Autoscaler.TypeMeta(),
		ObjectMeta: processMeta(app, w.Name, w.Worker),
		Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
			ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{
				APIVersion: kind.Deployment.APIVersion, Kind: kind.Deployment.Name, Name: w.Name,
			},
			MinReplicas: new(w.Scale.MinReplicas),
			MaxReplicas: scaling.MaxReplicas,
			Metrics:     append(metrics, scaling.Metrics...),
			Behavior:    scaling.Behavior,
		},
	}
}

func utilization(resource corev1.ResourceName, percent int32) autoscalingv2.MetricSpec {
	return autoscalingv2.MetricSpec{
		Type: autoscalingv2.ResourceMetricSourceType,
		Resource: &autoscalingv2.ResourceMetricSource{
			Name:   resource,
			Target: autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: &percent},
		},
	}
}
