package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// ApplicationKind is the kind of an [Application].
	ApplicationKind = "Application"
	// ApplicationLabel holds an Application's name on its children and Pods,
	// and is all that its Deployment and Service select on.
	ApplicationLabel = Group + "/application"
	// MaxSpecBytes is the most that a spec may take as JSON. It keeps every
	// child under the 256 KiB of the annotation in which it is applied.
	MaxSpecBytes = 128 << 10
	// MaxSpecBytesWithoutFiles is the most of that which may be outside inline
	// files. The Deployment stores two specs in an annotation, each without its files.
	MaxSpecBytesWithoutFiles = 32 << 10
)

// Application is a service or worker: an image that runs as a Deployment, with
// whatever it needs around it.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=papp,categories=all
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas,selectorpath=.status.selector
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Image,type=string,JSONPath=`.status.image`
// +kubebuilder:printcolumn:name=Replicas,type=integer,JSONPath=`.status.replicas`
// +kubebuilder:printcolumn:name=Step,type=integer,JSONPath=`.status.release.step`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type Application struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// What should run.
	// +apphook:check=spec
	Spec ApplicationSpec `json:"spec"`
	// What is running now, and the reason if that is not what the spec asks for.
	// +kubebuilder:default={}
	// +optional
	Status ApplicationStatus `json:"status,omitzero"`
}

// ApplicationSpec is what should run. Only the image is required.
//
// +kubebuilder:validation:XValidation:rule="has(self.port) || !has(self.additionalPorts) || size(self.additionalPorts) == 0",message="needs spec.port, the main port",fieldPath=".additionalPorts",reason=FieldValueForbidden
// +kubebuilder:validation:XValidation:rule="has(self.port) || !has(self.service)",message="needs spec.port: a worker has no Service",fieldPath=".service",reason=FieldValueForbidden
// +kubebuilder:validation:XValidation:rule="has(self.port) || !has(self.routes) || size(self.routes) == 0",message="needs spec.port: a worker has no Service to route to",fieldPath=".routes",reason=FieldValueForbidden
// +kubebuilder:validation:XValidation:rule="!has(self.dnsPolicy) || self.dnsPolicy != 'None' || has(self.dnsConfig) && has(self.dnsConfig.nameservers) && size(self.dnsConfig.nameservers) > 0",message="dnsPolicy None needs a name server",fieldPath=".dnsConfig.nameservers",reason=FieldValueRequired
// +kubebuilder:validation:XValidation:rule="!has(self.autoscaling) || !has(self.externalScaling) || !self.externalScaling",message="may not be set together with autoscaling",fieldPath=".externalScaling",reason=FieldValueForbidden
type ApplicationSpec struct {
	Container `json:",inline"`

	// Name of the main container. Defaults to `application`.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=dnsLabel
	ContainerName string `json:"containerName,omitempty"`
	// Number of Pods. Ignored under autoscaling; for none, use suspend.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:XValidation:rule="self >= 1",message="must be 1 or more; for no Pods, set suspend: true"
	Replicas *int32 `json:"replicas,omitempty"`
	// The main port, by default named `http` if the spec suggests HTTP and else after its protocol.
	// Without one the Application is a worker, with no Service and no default probe.
	Port *Port `json:"port,omitempty"`
	// More ports of the main container. Each needs a name.
	// +kubebuilder:validation:MaxItems=32
	AdditionalPorts []AdditionalPort `json:"additionalPorts,omitempty"`
	// Health checks of the main container. By default it is ready when a main TCP port accepts connections.
	Probes *Probes `json:"probes,omitempty"`
	// Who the Pods run as, and what the main container may do.
	Security *Security `json:"security,omitempty"`

	// Containers that run to completion, in order, before the main one starts.
	// +kubebuilder:validation:MaxItems=10
	// +listType=map
	// +listMapKey=name
	InitContainers []InitContainer `json:"initContainers,omitempty"`
	// Containers that start before the init containers and run beside the main one.
	// +kubebuilder:validation:MaxItems=8
	// +listType=map
	// +listMapKey=name
	Sidecars []Sidecar `json:"sidecars,omitempty"`
	// The Pods' identity. By default they have the namespace's `default` account and no token.
	ServiceAccount *ServiceAccount `json:"serviceAccount,omitempty"`

	PodOptions `json:",inline"`

	// Labels on every object that the Application creates. A change restarts nothing, so they do not reach the Pods: see podLabels.
	// +apphook:check=ownLabels
	Labels map[string]string `json:"labels,omitempty"`

	// Name, type and other options of the Service.
	Service *Service `json:"service,omitempty"`
	// Addresses outside the cluster that lead to the Service.
	// +kubebuilder:validation:MaxItems=32
	// +apphook:check=routes
	Routes []Route `json:"routes,omitempty"`
	// Who may connect to the Pods, and what they may connect to.
	Access *Access `json:"access,omitempty"`
	// Scales the Pods with their load, in place of replicas.
	Autoscaling *Autoscaling `json:"autoscaling,omitempty"`
	// Leaves the number of Pods to an outside scaler of the Deployment, such as KEDA. It starts at replicas.
	ExternalScaling bool `json:"externalScaling,omitempty"`
	// How many Pods a drain may take at once. By default one, and there is no budget for a single replica.
	DisruptionBudget *DisruptionBudget `json:"disruptionBudget,omitempty"`

	// A command that must succeed before any Pod of a new release starts. The old Pods serve meanwhile.
	Migration *Task `json:"migration,omitempty"`
	// A command that runs once the last Pod of the release before is gone. Ready waits for it.
	PostMigration *Task `json:"postMigration,omitempty"`
	// More Deployments of the same release, which take no traffic.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=name
	Workers []Worker `json:"workers,omitempty"`
	// Commands that run at set times.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=name
	Schedules []Schedule `json:"schedules,omitempty"`

	// How a change replaces the Pods.
	Rollout *Rollout `json:"rollout,omitempty"`
	// Runs no Pods, starts no migration or scheduled run, and keeps everything else.
	Suspend bool `json:"suspend,omitempty"`
}
