package v1alpha1

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
)

const (
	// PartOfLabel holds an Application's name on the Pods of its workers, migrations,
	// schedules and one-off commands. They lack the [ApplicationLabel], because the
	// Service and the main disruption budget select on that.
	PartOfLabel = Group + "/part-of"
	// ProcessLabel holds the name of the worker or schedule, or one of the names
	// below, on the objects that belong to it.
	ProcessLabel = Group + "/process"
	// RetryAnnotation on an Application runs a failed migration or an aborted canary
	// again, if its value is their status.release.attempt.
	RetryAnnotation = Group + "/retry"
)

// The names of the processes that are not workers or schedules.
const (
	// ProcessMain stands for the main Deployment, whose Pods have no [ProcessLabel].
	ProcessMain          = "main"
	ProcessMigration     = "migrate"
	ProcessPostMigration = "post-migrate"
	ProcessOneOff        = "run"
	ProcessCanary        = "canary"
	ProcessCheck         = "check"
)

// Process is another command that runs with the Application's image and settings.
// It inherits whatever it does not set.
type Process struct {
	// Replaces the image.
	// +kubebuilder:validation:MaxLength=1024
	// +apphook:check=image
	Image string `json:"image,omitempty"`
	// Replaces the command, and drops the inherited args.
	// +kubebuilder:validation:MaxItems=256
	Command []string `json:"command,omitempty"`
	// Replaces the args.
	// +kubebuilder:validation:MaxItems=256
	// +optional
	Args []string `json:"args,omitzero"`
	// Variables that replace the inherited ones of the same name, or follow them.
	// +kubebuilder:validation:MaxItems=256
	// +listType=map
	// +listMapKey=name
	// +apphook:check=env
	Env []corev1.EnvVar `json:"env,omitempty"`
	// Replaces envFrom.
	// +kubebuilder:validation:MaxItems=64
	// +apphook:check=envFrom
	// +optional
	EnvFrom []corev1.EnvFromSource `json:"envFrom,omitzero"`
	// Replaces the resources.
	// +apphook:check=resources
	Resources *Resources `json:"resources,omitempty"`
	// Replaces the nodeSelector.
	// +apphook:check=labels
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitzero"`
	// Replaces the tolerations.
	// +kubebuilder:validation:MaxItems=64
	// +apphook:check=tolerations
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitzero"`
	// Labels that are added to the inherited podLabels.
	// +apphook:check=ownLabels
	PodLabels map[string]string `json:"podLabels,omitempty"`
	// Annotations that are added to the inherited podAnnotations.
	// +apphook:check=annotations
	PodAnnotations map[string]string `json:"podAnnotations,omitempty"`
	// What is not inherited.
	Omit *Omit `json:"omit,omitempty"`
}

// Omit names the parts of the Application that a process does without.
type Omit struct {
	// Names of sidecars.
	// +kubebuilder:validation:MaxItems=8
	Sidecars []string `json:"sidecars,omitempty"`
	// Names of init containers.
	// +kubebuilder:validation:MaxItems=10
	InitContainerNames []string `json:"initContainerNames,omitempty"`
	// The main container's mounts, each by its name or its mountPath.
	// +kubebuilder:validation:MaxItems=64
	Mounts []string `json:"mounts,omitempty"`
	// Names of the main container's environment variables.
	// +kubebuilder:validation:MaxItems=512
	Env []string `json:"env,omitempty"`
	// Keys of podLabels, such as one that another Service selects by.
	// +kubebuilder:validation:MaxItems=64
	PodLabels []string `json:"podLabels,omitempty"`
}

// Task is a process that runs to completion, as a Job.
type Task struct {
	Process `json:",inline"`

	// Seconds after which the Job is stopped and has failed, retries included. There is no limit by default.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=2147483647
	TimeoutSeconds *int64 `json:"timeoutSeconds,omitempty"`
	// How often a failed Pod is replaced before the Job has failed. Defaults to 0.
	// +kubebuilder:validation:Minimum=0
	Retries int32 `json:"retries,omitempty"`
}

// Worker is a process that keeps running and takes no traffic, as a Deployment.
//
// +kubebuilder:validation:XValidation:rule="!has(self.autoscaling) || !has(self.externalScaling) || !self.externalScaling",message="may not be set together with autoscaling",fieldPath=".externalScaling",reason=FieldValueForbidden
type Worker struct {
	// Name, unique among the workers and schedules. The Deployment is called `<application>-<name>`.
	// +apphook:check=processName
	Name    string `json:"name"`
	Process `json:",inline"`

	// Number of Pods, which may be 0. Defaults to 1. Ignored under autoscaling.
	// +kubebuilder:validation:Minimum=0
	Replicas *int32 `json:"replicas,omitempty"`
	// Scales this worker's Pods with their load, in place of replicas.
	Autoscaling *Autoscaling `json:"autoscaling,omitempty"`
	// Leaves the number of Pods to an outside scaler, such as KEDA. It starts at replicas.
	ExternalScaling bool `json:"externalScaling,omitempty"`
	// How many of this worker's Pods a drain may take at once. The Application's is not inherited.
	DisruptionBudget *DisruptionBudget `json:"disruptionBudget,omitempty"`
	// Health checks. None are inherited, and their port defaults to this worker's first.
	Probes *Probes `json:"probes,omitempty"`
	// Ports that the worker listens on, such as one for metrics. No Service leads to them.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=name
	Ports []WorkerPort `json:"ports,omitempty"`
	// Replaces rollout.strategy. Use Recreate for a worker of which only one may ever run.
	// +kubebuilder:validation:Enum=RollingUpdate;Recreate
	Strategy appsv1.DeploymentStrategyType `json:"strategy,omitempty"`
	// Replaces terminationGracePeriodSeconds.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=2147483647
	TerminationGracePeriodSeconds *int64 `json:"terminationGracePeriodSeconds,omitempty"`
}

// WorkerPort is a port of a worker's container.
type WorkerPort struct {
	// Name of the port.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=portName
	Name string `json:"name"`
	// Port that the container listens on.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	ContainerPort int32 `json:"containerPort"`
	// TCP, UDP or SCTP. Defaults to TCP.
	// +kubebuilder:validation:Enum=TCP;UDP;SCTP
	Protocol corev1.Protocol `json:"protocol,omitempty"`
}

// Schedule is a task that runs at set times, as a CronJob.
type Schedule struct {
	// Name, unique among the workers and schedules. The CronJob is called `<application>-<name>`.
	// +apphook:check=processName
	Name string `json:"name"`
	// When to run, in cron's five fields, such as `0 3 * * *`, or as `@hourly`, `@daily` and the like.
	// +apphook:check=cron
	Schedule string `json:"schedule"`
	// Time zone of the schedule, such as `Europe/Berlin`. Defaults to that of the cluster's control plane.
	// +apphook:check=timeZone
	TimeZone string `json:"timeZone,omitempty"`
	Task     `json:",inline"`

	// Starts no more runs. One that has started goes on.
	Suspend bool `json:"suspend,omitempty"`
	// What happens when a run is due and the last has not finished: Forbid, Allow or Replace. Defaults to Forbid.
	// +kubebuilder:validation:Enum=Forbid;Allow;Replace
	ConcurrencyPolicy batchv1.ConcurrencyPolicy `json:"concurrencyPolicy,omitempty"`
}
