// Package route builds and reads Ingresses and HTTPRoutes, for every hook that
// publishes a Service.
//
// Every default is spelled out. Dynamic apply replaces these lists whole, so a
// default left to the API server would be written again on every sync.
package route

import (
	"regexp"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

// TrafficAnnotation is on an Application's HTTPRoutes and Services while it has a canary,
// and says which split of the traffic they were written for.
const TrafficAnnotation = v1alpha1.Group + "/traffic"

var ambiguousPath = regexp.MustCompile(`//|/\.\.?(?:/|$)|%2[Ff]`)

// IsAmbiguous reports whether the API server would refuse a path as a prefix,
// because it contains //, %2F, or a segment that is . or .. alone.
func IsAmbiguous(path string) bool {
	return ambiguousPath.MatchString(path)
}

// DefaultBackend is the [Rule.PathType] of the rule for the requests that no other rule
// matches. Its address is the path / of every host, which is also its form in an HTTPRoute.
const DefaultBackend v1alpha1.PathType = "DefaultBackend"

// Address is a host and a path.
type Address struct {
	// Host is empty to match every host.
	Host string
	Path string
}

// Backend is a port of a Service.
type Backend struct {
	Service string
	Port    int32
}

// Rule sends the requests for an address to a backend.
type Rule struct {
	Address
	// PathType is empty for a prefix.
	PathType v1alpha1.PathType
	// TLSSecret names the certificate for Host. Only an Ingress uses it, because
	// an HTTPRoute's certificates are configured on its Gateway.
	TLSSecret string
	Backend
	// Canary takes a part of the requests. Only an HTTPRoute can have one.
	Canary Share
}

// IsPattern reports whether the rule's path is a regular expression, or looks like one
// and is left to the ingress controller to read.
func (r *Rule) IsPattern() bool {
	return r.PathType == v1alpha1.PathRegularExpression || r.PathType == v1alpha1.PathImplementationSpecific && strings.ContainsAny(r.Path, `\^$|?*+()[]{}`)
}

// Share is a backend and the percentage of the requests that it gets.
type Share struct {
	Backend
	Weight int32
}

// WithRules returns a copy of an Ingress or HTTPRoute that has other rules. The
// copy shares the rest of its memory with the original.
func WithRules(object metacontroller.Object, rules []Rule) metacontroller.Object {
	switch object := object.(type) {
	case *networkingv1.Ingress:
		ingress := *object
		if slices.Equal(rules, Rules(object)) {
			return &ingress // Building it again could put the tls entries in another order.
		}
		ingress.Spec.Rules, ingress.Spec.DefaultBackend, ingress.Spec.TLS = nil, nil, ingressTLS(rules)
		for _, rule := range rules {
			// A handover gives a default backend another path for a while.
			if rule.PathType == DefaultBackend && rule.Path == "/" {
				ingress.Spec.DefaultBackend = new(ingressBackend(rule.Backend))
			} else {
				ingress.Spec.Rules = append(ingress.Spec.Rules, ingressRule(rule))
			}
		}
		return &ingress
	case *gatewayv1.HTTPRoute:
		route := *object
		route.Spec.Hostnames, route.Spec.Rules = nil, nil
		for _, rule := range rules {
			if rule.Host != "" {
				route.Spec.Hostnames = []gatewayv1.Hostname{gatewayv1.Hostname(rule.Host)}
			}
			route.Spec.Rules = append(route.Spec.Rules, httpRouteRule(rule))
		}
		return &route
	default:
		return object
	}
}

// Ingress returns an Ingress with the given rules, in the same order.
func Ingress(meta metav1.ObjectMeta, className string, rules ...Rule) metacontroller.Object {
	ingress := &networkingv1.Ingress{TypeMeta: kind.Ingress.TypeMeta(), ObjectMeta: meta}
	ingress.Spec.IngressClassName = optional.UnlessZero(className)
	return WithRules(ingress, rules)
}

// ingressTLS has one entry for each Secret. cert-manager makes a Certificate of
// each entry and names it after the Secret, so it refuses a second one.
func ingressTLS(rules []Rule) []networkingv1.IngressTLS {
	var entries []networkingv1.IngressTLS
	hasTLS := map[string]bool{}
	for _, rule := range rules {
		if rule.TLSSecret == "" || hasTLS[rule.Host] {
			continue
		}
		hasTLS[rule.Host] = true
		i := slices.IndexFunc(entries, func(entry networkingv1.IngressTLS) bool { return entry.SecretName == rule.TLSSecret })
		if i < 0 {
			entries, i = append(entries, networkingv1.IngressTLS{SecretName: rule.TLSSecret}), len(entries)
		}
		if rule.Host != "" {
			entries[i].Hosts = append(entries[i].Hosts, rule.Host)
		}
	}
	return entries
}

func ingressRule(rule Rule) networkingv1.IngressRule {
	var pathType networkingv1.PathType
	switch rule.PathType {
	case v1alpha1.PathRegularExpression, v1alpha1.PathImplementationSpecific:
		pathType = networkingv1.PathTypeImplementationSpecific
	case v1alpha1.PathExact:
		pathType = networkingv1.PathTypeExact
	default:
		pathType = networkingv1.PathTypePrefix
	}
	return networkingv1.IngressRule{
		Host: rule.Host,
		IngressRuleValue: networkingv1.IngressRuleValue{HTTP: &networkingv1.HTTPIngressRuleValue{
			Paths: []networkingv1.HTTPIngressPath{{Path: rule.Path, PathType: &pathType, Backend: ingressBackend(rule.Backend)}},
		}},
	}
}

func ingressBackend(backend Backend) networkingv1.IngressBackend {
	return networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{
		Name: backend.Service,
		Port: networkingv1.ServiceBackendPort{Number: backend.Port},
	}}
}

// HTTPRoute returns an HTTPRoute for rules that all have the same host. Without
// a section it attaches to every listener of the Gateway that allows it.
func HTTPRoute(meta metav1.ObjectMeta, gateway settings.Gateway, section string, rules ...Rule) metacontroller.Object {
	parent := gatewayv1.ParentReference{
		Group:       new(gatewayv1.Group(gatewayv1.GroupName)),
		Kind:        new(gatewayv1.Kind("Gateway")),
		Name:        gatewayv1.ObjectName(gateway.Name),
		Namespace:   optional.UnlessZero(gatewayv1.Namespace(gateway.Namespace)),
		SectionName: optional.UnlessZero(gatewayv1.SectionName(section)),
	}
	route := &gatewayv1.HTTPRoute{TypeMeta: kind.HTTPRoute.TypeMeta(), ObjectMeta: meta}
	route.Spec.ParentRefs = []gatewayv1.ParentReference{parent}
	return WithRules(route, rules)
}

// httpRouteRule gives the rule no name. Dynamic apply would then merge its backends
// by their port, and make one of the two.
func httpRouteRule(rule Rule) gatewayv1.HTTPRouteRule {
	backends := []gatewayv1.HTTPBackendRef{backendRef(rule.Backend, 1)}
	if canary := rule.Canary; canary.Weight > 0 {
		backends = []gatewayv1.HTTPBackendRef{backendRef(rule.Backend, 100-canary.Weight), backendRef(canary.Backend, canary.Weight)}
	}
	match := gatewayv1.PathMatchPathPrefix
	if rule.IsPattern() {
		match = gatewayv1.PathMatchRegularExpression
	} else if rule.PathType == v1alpha1.PathExact {
		match = gatewayv1.PathMatchExact
	}
	return gatewayv1.HTTPRouteRule{
		Matches: []gatewayv1.HTTPRouteMatch{{Path: &gatewayv1.HTTPPathMatch{
			Type:  &match,
			Value: &rule.Path,
		}}},
		BackendRefs: backends,
	}
}

func backendRef(backend Backend, weight int32) gatewayv1.HTTPBackendRef {
	return gatewayv1.HTTPBackendRef{BackendRef: gatewayv1.BackendRef{
		BackendObjectReference: gatewayv1.BackendObjectReference{
			Group: new(gatewayv1.Group("")),
			Kind:  new(gatewayv1.Kind(kind.Service.Name)),
			Name:  gatewayv1.ObjectName(backend.Service),
			Port:  &backend.Port,
		},
		Weight: &weight,
	}}
}
