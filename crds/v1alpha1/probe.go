package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Probes are a container's health checks.
//
// +kubebuilder:validation:XValidation:rule="self.?liveness.successThreshold.orValue(1) <= 1",message="must be 1",fieldPath=".liveness.successThreshold"
// +kubebuilder:validation:XValidation:rule="self.?startup.successThreshold.orValue(1) <= 1",message="must be 1",fieldPath=".startup.successThreshold"
type Probes struct {
	// Decides whether the Pod gets traffic.
	Readiness *Probe `json:"readiness,omitempty"`
	// Restarts the container when it fails.
	Liveness *Probe `json:"liveness,omitempty"`
	// Holds the other probes back until it passes once.
	Startup *Probe `json:"startup,omitempty"`
}

// Probe is a Kubernetes probe whose port is optional. With no check named, it
// opens a TCP connection to the main port.
//
// +kubebuilder:validation:XValidation:rule="[has(self.httpGet), has(self.tcpSocket), has(self.grpc), has(self.exec)].filter(x, x).size() <= 1",message="may have only one of httpGet, tcpSocket, grpc and exec"
// +kubebuilder:validation:XValidation:rule="!has(self.exec) || self.exec.?command[?0].hasValue()",message="must name a command",fieldPath=".exec.command",reason=FieldValueRequired
type Probe struct {
	// Turns the probe off, the default readiness probe included.
	Disabled bool `json:"disabled,omitempty"`
	// Passes on an HTTP status from 200 to 399.
	HTTPGet *HTTPGetCheck `json:"httpGet,omitempty"`
	// Passes when a TCP connection opens.
	TCPSocket *TCPCheck `json:"tcpSocket,omitempty"`
	// Passes when the gRPC health service answers SERVING.
	GRPC *GRPCCheck `json:"grpc,omitempty"`
	// Passes when a command in the container exits with 0.
	Exec *corev1.ExecAction `json:"exec,omitempty"`
	// Seconds from the container's start to the first check. Defaults to 0.
	// +kubebuilder:validation:Minimum=0
	InitialDelaySeconds int32 `json:"initialDelaySeconds,omitempty"`
	// Seconds that a check may take. Defaults to 1.
	// +kubebuilder:validation:Minimum=0
	TimeoutSeconds int32 `json:"timeoutSeconds,omitempty"`
	// Seconds between checks. Defaults to 10.
	// +kubebuilder:validation:Minimum=0
	PeriodSeconds int32 `json:"periodSeconds,omitempty"`
	// Passes in a row that end a failure. Defaults to 1, which liveness and startup must keep.
	// +kubebuilder:validation:Minimum=0
	SuccessThreshold int32 `json:"successThreshold,omitempty"`
	// Failed checks in a row that make a failure. Defaults to 3.
	// +kubebuilder:validation:Minimum=0
	FailureThreshold int32 `json:"failureThreshold,omitempty"`
}

// HTTPGetCheck probes with an HTTP GET.
type HTTPGetCheck struct {
	// Path to request. Defaults to `/`.
	Path string `json:"path,omitempty"`
	// Number or name of a port of this container. Defaults to the main port.
	// +apphook:check=portOrName
	Port *intstr.IntOrString `json:"port,omitempty"`
	// HTTP or HTTPS. Defaults to HTTP.
	// +kubebuilder:validation:Enum=HTTP;HTTPS
	Scheme corev1.URIScheme `json:"scheme,omitempty"`
	// Headers of the request.
	// +listType=map
	// +listMapKey=name
	// +apphook:check=headers
	HTTPHeaders []corev1.HTTPHeader `json:"httpHeaders,omitempty"`
}

// TCPCheck probes by opening a connection.
type TCPCheck struct {
	// Number or name of a port of this container. Defaults to the main port.
	// +apphook:check=portOrName
	Port *intstr.IntOrString `json:"port,omitempty"`
}

// GRPCCheck probes with the gRPC health checking protocol.
type GRPCCheck struct {
	// Port number. Defaults to the main port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitempty"`
	// Service to ask about. Defaults to the whole server.
	Service string `json:"service,omitempty"`
}
