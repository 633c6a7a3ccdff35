package v1alpha1

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Autoscaling sets the number of Pods by their load.
//
// +kubebuilder:validation:XValidation:rule="!has(self.minReplicas) || self.minReplicas <= self.maxReplicas",message="must be at most maxReplicas",fieldPath=".minReplicas"
type Autoscaling struct {
	// Fewest Pods. Defaults to 1.
	// +kubebuilder:validation:Minimum=1
	MinReplicas *int32 `json:"minReplicas,omitempty"`
	// Most Pods.
	// +kubebuilder:validation:Minimum=1
	MaxReplicas int32 `json:"maxReplicas"`
	// Target CPU use, in percent of the requests. Defaults to 80 unless memoryUtilization or metrics is set.
	// +kubebuilder:validation:Minimum=1
	CPUUtilization *int32 `json:"cpuUtilization,omitempty"`
	// Target memory use, in percent of the requests.
	// +kubebuilder:validation:Minimum=1
	MemoryUtilization *int32 `json:"memoryUtilization,omitempty"`
	// More targets, as in a HorizontalPodAutoscaler. The one that asks for the most Pods wins.
	// +kubebuilder:validation:MaxItems=16
	// +apphook:check=metrics
	Metrics []autoscalingv2.MetricSpec `json:"metrics,omitempty"`
	// How fast to scale up and down.
	// +apphook:check=behavior
	Behavior *autoscalingv2.HorizontalPodAutoscalerBehavior `json:"behavior,omitempty"`
}

// DisruptionBudget limits how many Pods may be evicted at once.
//
// +kubebuilder:validation:XValidation:rule="!has(self.minAvailable) || !has(self.maxUnavailable)",message="may not be set together with maxUnavailable",fieldPath=".minAvailable",reason=FieldValueForbidden
type DisruptionBudget struct {
	// Creates no budget, whatever else is set here.
	Disabled bool `json:"disabled,omitempty"`
	// Pods that must stay, as a number or a percentage.
	// +apphook:check=countOrPercent
	MinAvailable *intstr.IntOrString `json:"minAvailable,omitempty"`
	// Pods that may be missing, as a number or a percentage. Defaults to 1 unless minAvailable is set.
	// +apphook:check=countOrPercent
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`
	// When a Pod that is not ready may be evicted: AlwaysAllow or IfHealthyBudget. Defaults to AlwaysAllow.
	// +kubebuilder:validation:Enum=AlwaysAllow;IfHealthyBudget
	UnhealthyPodEvictionPolicy policyv1.UnhealthyPodEvictionPolicyType `json:"unhealthyPodEvictionPolicy,omitempty"`
}
