package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
)

// Container holds the fields that the main container, init containers and
// sidecars have in common.
type Container struct {
	// Container image to run.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:XValidation:rule="self.matches('^[!-~]+$')",message="must name an image, such as nginx:1.27, with no spaces"
	Image string `json:"image"`
	// When the image is pulled. Defaults to Always for the tag `latest` or no tag, and to IfNotPresent otherwise.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitempty"`
	// Replaces the image's entrypoint.
	// +kubebuilder:validation:MaxItems=256
	Command []string `json:"command,omitempty"`
	// Replaces the image's arguments.
	// +kubebuilder:validation:MaxItems=256
	Args []string `json:"args,omitempty"`
	// Replaces the image's working directory.
	WorkingDir string `json:"workingDir,omitempty"`
	// Environment variables, in order. A value may use $(NAME) of an earlier one.
	// +kubebuilder:validation:MaxItems=512
	// +listType=map
	// +listMapKey=name
	// +apphook:check=env
	Env []corev1.EnvVar `json:"env,omitempty"`
	// ConfigMaps and Secrets whose keys all become environment variables.
	// +kubebuilder:validation:MaxItems=64
	// +apphook:check=envFrom
	EnvFrom []corev1.EnvFromSource `json:"envFrom,omitempty"`
	// CPU, memory and other resources.
	// +apphook:check=resources
	Resources *Resources `json:"resources,omitempty"`
	// Files and volumes in the container's file system.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=mountPath
	Mounts []Mount `json:"mounts,omitempty"`
	// Hooks run after start and before stop. A preStop replaces the main container's default sleep.
	// +apphook:check=lifecycle
	Lifecycle *corev1.Lifecycle `json:"lifecycle,omitempty"`
}

// InitContainer runs to completion before the main container starts.
//
// +kubebuilder:validation:XValidation:rule="!has(self.lifecycle)",message="an init container may not have hooks; a sidecar may",fieldPath=".lifecycle",reason=FieldValueForbidden
type InitContainer struct {
	// Name, unique among all containers.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=dnsLabel
	Name      string `json:"name"`
	Container `json:",inline"`
	// What this container may do, and whom it runs as if not the Pod's user.
	Security *ContainerSecurity `json:"security,omitempty"`
}

// Sidecar runs beside the main container for the whole life of the Pod.
type Sidecar struct {
	// Name, unique among all containers.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=dnsLabel
	Name      string `json:"name"`
	Container `json:",inline"`
	// Ports of this container. Each needs a name.
	// +kubebuilder:validation:MaxItems=16
	Ports []AdditionalPort `json:"ports,omitempty"`
	// Health checks. There are none by default, and their port defaults to this container's first.
	Probes *Probes `json:"probes,omitempty"`
	// What this container may do, and whom it runs as if not the Pod's user.
	Security *ContainerSecurity `json:"security,omitempty"`
}

// Resources are the requests and limits of a container.
type Resources struct {
	// What the scheduler reserves, such as `cpu: 0.5` or `memory: 128Mi`. Defaults to the limits.
	Requests corev1.ResourceList `json:"requests,omitempty"`
	// The most that the container may use, such as `memory: 256Mi`.
	Limits corev1.ResourceList `json:"limits,omitempty"`
}
