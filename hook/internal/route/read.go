package route

import (
	"cmp"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/metacontroller"
)

// Is reports whether an object is an Ingress or an HTTPRoute.
func Is(object metacontroller.Object) bool {
	switch object.(type) {
	case *networkingv1.Ingress, *gatewayv1.HTTPRoute:
		return true
	default:
		return false
	}
}

// Among returns the routes among some objects.
func Among(objects []metacontroller.Object) []metacontroller.Object {
	var routes []metacontroller.Object
	for _, object := range objects {
		if Is(object) {
			routes = append(routes, object)
		}
	}
	return routes
}

// Rules reads the rules back from a route. Any other object, and nil, has none.
func Rules(object metacontroller.Object) []Rule {
	switch object := object.(type) {
	case *networkingv1.Ingress:
		return ingressRules(object)
	case *gatewayv1.HTTPRoute:
		return httpRouteRules(object)
	default:
		return nil
	}
}

// Find returns a route's rule for an address.
func Find(object metacontroller.Object, address Address) (_ Rule, found bool) {
	for _, rule := range Rules(object) {
		if rule.Address == address {
			return rule, true
		}
	}
	return Rule{}, false
}

// Has reports whether a route has a rule for an address.
func Has(object metacontroller.Object, address Address) bool {
	_, found := Find(object, address)
	return found
}

func ingressRules(ingress *networkingv1.Ingress) []Rule {
	var rules []Rule
	add := func(address Address, pathType v1alpha1.PathType, backend networkingv1.IngressBackend) {
		service := optional.Value(backend.Service)
		rules = append(rules, Rule{Address: address, PathType: pathType, TLSSecret: tlsSecretOf(ingress, address.Host), Backend: Backend{service.Name, service.Port.Number}})
	}
	for _, rule := range ingress.Spec.Rules {
		for _, path := range optional.Value(rule.HTTP).Paths {
			add(Address{rule.Host, path.Path}, PathType(optional.Value(path.PathType)), path.Backend)
		}
	}
	if backend := ingress.Spec.DefaultBackend; backend != nil {
		add(Address{Path: "/"}, DefaultBackend, *backend)
	}
	return rules
}

// PathType returns the [Rule.PathType] for that of an Application, an Ingress or an
// HTTPRoute. They differ only in their name for a prefix.
func PathType[T ~string](name T) v1alpha1.PathType {
	if name == T(v1alpha1.PathPrefix) || name == T(gatewayv1.PathMatchPathPrefix) {
		return ""
	}
	return v1alpha1.PathType(name)
}

// ClassOf returns the class that an Ingress names. Any other object has none.
func ClassOf(object metacontroller.Object) string {
	if ingress, ok := object.(*networkingv1.Ingress); ok {
		return optional.Value(ingress.Spec.IngressClassName)
	}
	return ""
}

func tlsSecretOf(ingress *networkingv1.Ingress, host string) string {
	for _, tls := range ingress.Spec.TLS {
		if slices.Contains(tls.Hosts, host) || host == "" && len(tls.Hosts) == 0 {
			return tls.SecretName
		}
	}
	return ""
}

func httpRouteRules(route *gatewayv1.HTTPRoute) []Rule {
	var rules []Rule
	for _, rule := range route.Spec.Rules {
		path, backend := optional.Value(first(rule.Matches).Path), first(rule.BackendRefs)
		read := Rule{Address: Address{string(first(route.Spec.Hostnames)), cmp.Or(optional.Value(path.Value), "/")}, Backend: backendOf(backend)}
		read.PathType = PathType(optional.Value(path.Type))
		if len(rule.BackendRefs) > 1 && strings.HasSuffix(string(rule.BackendRefs[1].Name), "-"+v1alpha1.ProcessCanary) {
			read.Canary = Share{backendOf(rule.BackendRefs[1]), optional.Value(rule.BackendRefs[1].Weight)}
		}
		rules = append(rules, read)
	}
	return rules
}

func backendOf(ref gatewayv1.HTTPBackendRef) Backend {
	return Backend{string(ref.Name), optional.Value(ref.Port)}
}

func first[T any](items []T) (item T) {
	if len(items) > 0 {
		return items[0]
	}
	return item
}
