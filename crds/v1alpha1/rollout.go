package v1alpha1

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Rollout says how a change replaces the Pods.
//
// +kubebuilder:validation:XValidation:rule="!has(self.maxSurge) || !has(self.strategy) || self.strategy == 'RollingUpdate'",message="needs strategy RollingUpdate",fieldPath=".maxSurge",reason=FieldValueForbidden
// +kubebuilder:validation:XValidation:rule="!has(self.maxUnavailable) || !has(self.strategy) || self.strategy == 'RollingUpdate'",message="needs strategy RollingUpdate",fieldPath=".maxUnavailable",reason=FieldValueForbidden
// +kubebuilder:validation:XValidation:rule="!has(self.maxSurge) || !(self.maxSurge in [dyn(0), dyn('0%')]) || has(self.maxUnavailable) && !(self.maxUnavailable in [dyn(0), dyn('0%')])",message="may be 0 only when maxUnavailable is above 0",fieldPath=".maxSurge"
// +kubebuilder:validation:XValidation:rule="(has(self.progressDeadlineSeconds) ? self.progressDeadlineSeconds : 600) > (has(self.minReadySeconds) ? self.minReadySeconds : 0)",message="must be above minReadySeconds, and is 600 by default",fieldPath=".progressDeadlineSeconds"
// +kubebuilder:validation:XValidation:rule="!has(self.canary) || !has(self.strategy) || self.strategy == 'RollingUpdate'",message="needs strategy RollingUpdate: Recreate never runs two versions at once",fieldPath=".canary",reason=FieldValueForbidden
type Rollout struct {
	// RollingUpdate, or Recreate to stop all old Pods first. Defaults to RollingUpdate.
	// +kubebuilder:validation:Enum=RollingUpdate;Recreate
	Strategy appsv1.DeploymentStrategyType `json:"strategy,omitempty"`
	// Extra Pods during a rolling update, as a number or a percentage. Defaults to 25%.
	// +apphook:check=countOrPercent
	MaxSurge *intstr.IntOrString `json:"maxSurge,omitempty"`
	// Pods that may be missing during a rolling update, as a number or a percentage. Defaults to 0.
	// +apphook:check=countOrPercent
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`
	// Seconds that a Pod must be ready to count as available. Defaults to 0.
	// +kubebuilder:validation:Minimum=0
	MinReadySeconds int32 `json:"minReadySeconds,omitempty"`
	// Seconds without progress after which a release has failed. Defaults to 600.
	// +kubebuilder:validation:Minimum=1
	ProgressDeadlineSeconds *int32 `json:"progressDeadlineSeconds,omitempty"`
	// Old ReplicaSets to keep. Defaults to 10.
	// +kubebuilder:validation:Minimum=0
	RevisionHistoryLimit *int32 `json:"revisionHistoryLimit,omitempty"`
	// Runs the last ready release again when a new one fails its deadline.
	AutoRollback bool `json:"autoRollback,omitempty"`
	// Tries a new release on a share of the traffic before it replaces any Pod.
	Canary *Canary `json:"canary,omitempty"`
	// Rolls the Pods when inline files, or a ConfigMap or Secret that they read, change. Defaults to true.
	RestartOnConfigChange *bool `json:"restartOnConfigChange,omitempty"`
}
