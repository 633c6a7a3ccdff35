package settings

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// harmlessAnnotations tune one's own route. None takes configuration text,
// reaches another backend or reads a Secret.
var harmlessAnnotations = []string{
	"cert-manager.io/cluster-issuer",
	"cert-manager.io/issuer",
	"kubernetes.io/tls-acme",
	"nginx.ingress.kubernetes.io/backend-protocol",
	"nginx.ingress.kubernetes.io/force-ssl-redirect",
	"nginx.ingress.kubernetes.io/proxy-body-size",
	"nginx.ingress.kubernetes.io/proxy-connect-timeout",
	"nginx.ingress.kubernetes.io/proxy-read-timeout",
	"nginx.ingress.kubernetes.io/proxy-send-timeout",
	"nginx.ingress.kubernetes.io/ssl-redirect",
}

// usualIngressNamespaces are where the common ingress controllers install themselves.
var usualIngressNamespaces = []string{"ingress-nginx", "kube-system", "traefik"}

// Istio serves the Ingresses of this class, from the namespace of its default
// profile or from the one that its manual gives a separately installed gateway.
const istioClass = "istio"

var istioIngressNamespaces = []string{"istio-ingress", "istio-system"}

// AllowsHost reports whether a route may use a host. The empty host matches
// every request, so it is allowed only where any host is.
func (s *Settings) AllowsHost(host string) bool {
	return len(s.AllowedHosts) == 0 || slices.ContainsFunc(s.AllowedHosts, func(pattern string) bool {
		suffix, wildcard := strings.CutPrefix(pattern, "*")
		return host == pattern || wildcard && strings.HasSuffix(host, suffix)
	})
}

// AllowsIngressAnnotation reports whether a user may set an annotation on an
// Ingress or HTTPRoute.
func (s *Settings) AllowsIngressAnnotation(key string) bool {
	return matchesAny(s.IngressAnnotationPatterns(), key)
}

// IngressAnnotationPatterns returns AllowedIngressAnnotations, or its default.
func (s *Settings) IngressAnnotationPatterns() []string {
	if s.AllowedIngressAnnotations == nil {
		return slices.Clone(harmlessAnnotations)
	}
	return s.AllowedIngressAnnotations
}

// AllowsIngressClass reports whether a route may choose an ingress class.
func (s *Settings) AllowsIngressClass(name string) bool {
	return name == s.IngressClassName && !s.UsesGateway() || matchesAny(s.AllowedIngressClasses, name)
}

// AllowsGateway reports whether a route in a namespace may choose a Gateway.
func (s *Settings) AllowsGateway(gateway v1alpha1.RouteGateway, routeNamespace string) bool {
	return s.isOwnGateway(gateway, routeNamespace) || matchesAny(s.AllowedGateways, gatewayID(gateway.Namespace, gateway.Name, routeNamespace))
}

// RouterOf returns the Gateway that a route in a namespace attaches to or, if that has
// no name, the class of its Ingress. Only the platform's own Gateway has default listeners.
func (s *Settings) RouterOf(route *v1alpha1.Route, routeNamespace string) (_ Gateway, ingressClassName string) {
	switch {
	case route.IngressClassName != "":
		return Gateway{}, route.IngressClassName
	case route.Gateway != nil && !s.isOwnGateway(*route.Gateway, routeNamespace):
		return Gateway{Name: route.Gateway.Name, Namespace: route.Gateway.Namespace}, ""
	case s.UsesGateway():
		return s.Gateway, ""
	default:
		return Gateway{}, s.IngressClassName
	}
}

func (s *Settings) isOwnGateway(gateway v1alpha1.RouteGateway, routeNamespace string) bool {
	return gatewayID(gateway.Namespace, gateway.Name, routeNamespace) == gatewayID(s.Gateway.Namespace, s.Gateway.Name, routeNamespace)
}

func gatewayID(namespace, name, routeNamespace string) string {
	return cmp.Or(namespace, routeNamespace, corev1.NamespaceDefault) + "/" + name
}

func matchesAny(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		prefix, wildcard := strings.CutSuffix(pattern, "*")
		return text == pattern || wildcard && strings.HasPrefix(text, prefix)
	})
}

// RouterNamespaces returns the namespaces that routed traffic comes from, for
// routes in the given one.
func (s *Settings) RouterNamespaces(routeNamespace string) []string {
	switch {
	case len(s.IngressNamespaces) > 0:
		return s.IngressNamespaces
	case !s.UsesGateway() && s.IngressClassName == istioClass:
		return slices.Concat(usualIngressNamespaces, istioIngressNamespaces)
	case !s.UsesGateway():
		return slices.Clone(usualIngressNamespaces)
	case s.Gateway.Namespace != "":
		return []string{s.Gateway.Namespace}
	default:
		return []string{routeNamespace}
	}
}
