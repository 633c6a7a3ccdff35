package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Service holds the options of the Application's Service.
//
// +kubebuilder:validation:XValidation:rule="!has(self.externalTrafficPolicy) || has(self.type) && self.type != 'ClusterIP'",message="needs type NodePort or LoadBalancer",fieldPath=".externalTrafficPolicy",reason=FieldValueForbidden
// +kubebuilder:validation:XValidation:rule="!has(self.loadBalancerSourceRanges) || size(self.loadBalancerSourceRanges) == 0 || self.?type.orValue('ClusterIP') == 'LoadBalancer'",message="needs type LoadBalancer",fieldPath=".loadBalancerSourceRanges",reason=FieldValueForbidden
// +kubebuilder:validation:XValidation:rule="!has(self.loadBalancerClass) || self.?type.orValue('ClusterIP') == 'LoadBalancer'",message="needs type LoadBalancer",fieldPath=".loadBalancerClass",reason=FieldValueForbidden
// +kubebuilder:validation:XValidation:rule="!has(self.loadBalancerIP) || self.?type.orValue('ClusterIP') == 'LoadBalancer'",message="needs type LoadBalancer",fieldPath=".loadBalancerIP",reason=FieldValueForbidden
// +kubebuilder:validation:XValidation:rule="!has(self.clusterIP) || !has(self.type) || self.type == 'ClusterIP'",message="needs type ClusterIP",fieldPath=".clusterIP",reason=FieldValueForbidden
// +kubebuilder:validation:XValidation:rule="!has(self.ipFamilies) || size(self.ipFamilies) < 2 || !has(self.ipFamilyPolicy) || self.ipFamilyPolicy != 'SingleStack'",message="may not be SingleStack with two ipFamilies",fieldPath=".ipFamilyPolicy"
type Service struct {
	// Name of the Service. Defaults to the Application's.
	// +apphook:check=serviceName
	Name string `json:"name,omitempty"`
	// ClusterIP, NodePort or LoadBalancer. Defaults to ClusterIP.
	// +kubebuilder:validation:Enum=ClusterIP;NodePort;LoadBalancer
	Type corev1.ServiceType `json:"type,omitempty"`
	// More labels on the Service.
	// +apphook:check=ownLabels
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations on the Service.
	// +apphook:check=annotations
	Annotations map[string]string `json:"annotations,omitempty"`
	// ClientIP sends each client to the same Pod. Defaults to None.
	// +kubebuilder:validation:Enum=None;ClientIP
	SessionAffinity corev1.ServiceAffinity `json:"sessionAffinity,omitempty"`
	// Local keeps the client's address, for NodePort and LoadBalancer. Defaults to Cluster.
	// +kubebuilder:validation:Enum=Cluster;Local
	ExternalTrafficPolicy corev1.ServiceExternalTrafficPolicy `json:"externalTrafficPolicy,omitempty"`
	// CIDRs that may reach a LoadBalancer. Defaults to all.
	// +kubebuilder:validation:MaxItems=256
	// +apphook:check=cidr
	LoadBalancerSourceRanges []string `json:"loadBalancerSourceRanges,omitempty"`
	// Implementation of a LoadBalancer. Defaults to the cloud's. An existing LoadBalancer cannot change it.
	// +apphook:check=qualifiedName
	LoadBalancerClass string `json:"loadBalancerClass,omitempty"`
	// Address to ask for, if the LoadBalancer's implementation reads this field.
	// +apphook:check=ipAddress
	LoadBalancerIP string `json:"loadBalancerIP,omitempty"`
	// IPv4, IPv6 or both. Defaults to the cluster's first. An existing Service cannot change the first.
	// +kubebuilder:validation:MaxItems=2
	// +kubebuilder:validation:items:Enum=IPv4;IPv6
	// +kubebuilder:validation:XValidation:rule="size(self) < 2 || self[0] != self[1]",message="each family may appear only once"
	IPFamilies []corev1.IPFamily `json:"ipFamilies,omitempty"`
	// SingleStack, PreferDualStack or RequireDualStack. By default it follows ipFamilies. Without either, a Service stays as it is.
	// +kubebuilder:validation:Enum=SingleStack;PreferDualStack;RequireDualStack
	IPFamilyPolicy corev1.IPFamilyPolicy `json:"ipFamilyPolicy,omitempty"`
	// None makes the Service headless. An existing Service cannot change this.
	// +kubebuilder:validation:Enum=None
	ClusterIP string `json:"clusterIP,omitempty"`
	// Local keeps traffic from inside the cluster on its node. Defaults to Cluster.
	// +kubebuilder:validation:Enum=Cluster;Local
	InternalTrafficPolicy corev1.ServiceInternalTrafficPolicy `json:"internalTrafficPolicy,omitempty"`
	// Prefers Pods near the client.
	// +kubebuilder:validation:Enum=PreferClose;PreferSameZone;PreferSameNode
	TrafficDistribution string `json:"trafficDistribution,omitempty"`
	// Sends traffic to Pods that are not ready, too.
	PublishNotReadyAddresses bool `json:"publishNotReadyAddresses,omitempty"`
}

// Access limits the Pods' connections. A direction that is left out stays open.
type Access struct {
	// Closes the Pods to all but these peers, and the ingress or gateway if there are routes. `{}` admits nobody.
	Inbound *Inbound `json:"inbound,omitempty"`
	// Lets the Pods reach only these peers and DNS.
	Outbound *Outbound `json:"outbound,omitempty"`
}

// Inbound lists who may connect.
type Inbound struct {
	// Peers that may connect.
	// +kubebuilder:validation:MaxItems=128
	From []Peer `json:"from,omitempty"`
}

// Outbound lists what may be connected to.
type Outbound struct {
	// Peers that the Pods may connect to.
	// +kubebuilder:validation:MaxItems=128
	To []Peer `json:"to,omitempty"`
}

// Peer is an Application, some Pods, a whole namespace or a range of addresses.
//
// +kubebuilder:validation:XValidation:rule="has(self.cidr) ? !has(self.application) && !has(self.podSelector) && !has(self.__namespace__) : has(self.application) ? !has(self.podSelector) : has(self.podSelector) || has(self.__namespace__)",message="must be exactly one of: application, podSelector (each with an optional namespace), namespace alone, cidr"
type Peer struct {
	// The Pods of this Application.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=serviceName
	Application string `json:"application,omitempty"`
	// The Pods with these labels.
	// +apphook:check=selectors
	PodSelector *metav1.LabelSelector `json:"podSelector,omitempty"`
	// Namespace of the application or podSelector, by default this one. Alone, it means all its Pods.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=dnsLabel
	Namespace string `json:"namespace,omitempty"`
	// A range of addresses, such as 10.0.0.0/8.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=cidr
	CIDR string `json:"cidr,omitempty"`
	// Ports of the Pods or addresses being connected to, not of their Service. Defaults to all.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:Minimum=1
	// +kubebuilder:validation:items:Maximum=65535
	Ports []int32 `json:"ports,omitempty"`
	// Protocol of the ports: TCP, UDP or SCTP. Defaults to TCP.
	// +kubebuilder:validation:Enum=TCP;UDP;SCTP
	Protocol corev1.Protocol `json:"protocol,omitempty"`
}
