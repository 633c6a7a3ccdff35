package v1alpha1

// AnyHost as a route's host matches the requests for every host.
const AnyHost = "*"

// PathType says how a route's path is compared with a request's.
type PathType string

// The path types are those of an Ingress, and an HTTPRoute's RegularExpression.
const (
	PathPrefix                 PathType = "Prefix"
	PathExact                  PathType = "Exact"
	PathImplementationSpecific PathType = "ImplementationSpecific"
	PathRegularExpression      PathType = "RegularExpression"
)

// Route leads from a host and path to a port of the Service.
//
// +kubebuilder:validation:XValidation:rule="!has(self.gateway) || !has(self.ingressClassName)",message="may not be set together with ingressClassName",fieldPath=".gateway",reason=FieldValueForbidden
// +kubebuilder:validation:XValidation:rule="!has(self.defaultBackend) || !self.defaultBackend || !has(self.host) && !has(self.path) && !has(self.pathType)",message="may not be set together with host, path or pathType",fieldPath=".defaultBackend",reason=FieldValueForbidden
type Route struct {
	// Host name, or `*` for every host. Defaults to `<service>.<namespace>.<the platform's domain>`.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=host
	Host string `json:"host,omitempty"`
	// Path, which is a prefix unless pathType says otherwise. Defaults to `/`.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Path string `json:"path,omitempty"`
	// Prefix, Exact, RegularExpression or ImplementationSpecific. Defaults to Prefix.
	// +kubebuilder:validation:Enum=Prefix;Exact;RegularExpression;ImplementationSpecific
	PathType PathType `json:"pathType,omitempty"`
	// Takes the requests that no other route matches, in place of a host and path.
	DefaultBackend bool `json:"defaultBackend,omitempty"`
	// Name of a TCP port that the Service has. Defaults to the main port.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=portName
	Port string `json:"port,omitempty"`
	// Serves the host over HTTPS.
	TLS *RouteTLS `json:"tls,omitempty"`
	// Makes the route an Ingress of this class, if the platform allows it.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=objectName
	IngressClassName string `json:"ingressClassName,omitempty"`
	// Makes the route an HTTPRoute of this Gateway, if the platform allows it.
	Gateway *RouteGateway `json:"gateway,omitempty"`
	// Listener of the Gateway to attach to. Defaults to the platform's choice. An Ingress ignores this.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=objectName
	SectionName string `json:"sectionName,omitempty"`
	// Annotations of the Ingress or HTTPRoute, as far as the platform allows them.
	// +apphook:check=annotations
	Annotations map[string]string `json:"annotations,omitempty"`
}

// RouteTLS is the certificate of a route.
type RouteTLS struct {
	// Secret with the Ingress's certificate. Defaults to `<host>-tls`. A Gateway brings its own and ignores this.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=objectName
	SecretName string `json:"secretName,omitempty"`
}

// RouteGateway names a Gateway.
type RouteGateway struct {
	// Name of the Gateway.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=objectName
	Name string `json:"name"`
	// Namespace of the Gateway. Defaults to the Application's.
	// +kubebuilder:validation:MinLength=1
	// +apphook:check=dnsLabel
	Namespace string `json:"namespace,omitempty"`
}
