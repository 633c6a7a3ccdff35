package importer

import (
	"cmp"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// offerHTTPRoute offers only the matches that a route can say in full. Without its
// header or filter, one would let in requests that it used to keep out.
func offerHTTPRoute(in *input[gatewayv1.HTTPRoute], offer func(service string, r rule)) {
	from, rest := &in.original.Spec, &in.rest.Spec
	attached, ok := takeParent(in)
	if !ok {
		in.reject(Skipped, "its first parent is no Gateway; keep it as it is")
		return
	}
	router := newRouter(in.ledger, &in.rest.ObjectMeta, &in.original.ObjectMeta)
	hosts := from.Hostnames
	if len(hosts) == 0 {
		hosts = []gatewayv1.Hostname{v1alpha1.AnyHost}
	}
	decline := func(at *field.Path, why string) {
		in.explain(at, why)
		in.reject(Skipped, why+"; keep it as it is")
	}
	for i, original := range from.Rules {
		at := specPath.Child("rules").Index(i)
		backend, ok := onlyService(original, in.document.Namespace)
		if !ok {
			decline(at, "a route leads to one Service of its namespace, with no filters")
			continue
		}
		in.explain(at.Child("backendRefs"), "no match of its rule is carried over")
		matches := original.Matches
		if len(matches) == 0 {
			matches = make([]gatewayv1.HTTPRouteMatch, 1)
		}
		for j, match := range matches {
			r := rule{router: router, path: at.Child("backendRefs"), port: networkingv1.ServiceBackendPort{Number: ptr.Deref(backend.Port, 0)}}
			if len(original.Matches) > 0 {
				r.path = at.Child("matches").Index(j)
			}
			if len(match.Headers) > 0 || len(match.QueryParams) > 0 || match.Method != nil {
				decline(r.path, "a route matches only a host and a path")
				continue
			}
			in.explain(r.path, leadsElsewhere)
			for _, host := range hosts {
				r.routes = append(r.routes, withMatch(attached, host, ptr.Deref(match.Path, gatewayv1.HTTPPathMatch{})))
			}
			r.take = func() {
				rest.Hostnames, rest.Rules[i].BackendRefs = nil, nil
				if j < len(original.Matches) {
					take(&rest.Rules[i].Matches[j].Path)
				}
			}
			offer(string(backend.Name), r)
		}
	}
}

// takeParent returns a route that attaches where the HTTPRoute's first parentRef does.
func takeParent(in *input[gatewayv1.HTTPRoute]) (_ v1alpha1.Route, isGateway bool) {
	parents := in.rest.Spec.ParentRefs
	if len(parents) == 0 {
		return v1alpha1.Route{}, false
	}
	for i := 1; i < len(parents); i++ {
		in.explain(specPath.Child("parentRefs").Index(i), "a route attaches to one Gateway, and to one listener or all")
	}
	parent := &parents[0]
	isGateway = ptr.Deref(take(&parent.Group), gatewayv1.GroupName) == gatewayv1.GroupName && ptr.Deref(take(&parent.Kind), "Gateway") == "Gateway"
	return v1alpha1.Route{
		Gateway:     &v1alpha1.RouteGateway{Name: string(take(&parent.Name)), Namespace: string(ptr.Deref(take(&parent.Namespace), ""))},
		SectionName: string(ptr.Deref(take(&parent.SectionName), "")),
	}, isGateway
}

// onlyService returns the Service that gets all of a rule's requests as they are.
func onlyService(rule gatewayv1.HTTPRouteRule, namespace string) (gatewayv1.HTTPBackendRef, bool) {
	if len(rule.BackendRefs) != 1 {
		return gatewayv1.HTTPBackendRef{}, false
	}
	backend := rule.BackendRefs[0]
	return backend, len(rule.Filters)+len(backend.Filters) == 0 && ptr.Deref(backend.Weight, 1) > 0 &&
		ptr.Deref(backend.Group, "") == "" && ptr.Deref(backend.Kind, "Service") == "Service" &&
		cmp.Or(string(ptr.Deref(backend.Namespace, "")), namespace) == namespace
}

func withMatch(route v1alpha1.Route, host gatewayv1.Hostname, path gatewayv1.HTTPPathMatch) v1alpha1.Route {
	route.Host, route.Path, route.PathType = string(host), ptr.Deref(path.Value, ""), v1alpha1.PathType(ptr.Deref(path.Type, ""))
	dismiss(&route.Path, "/")
	dismiss(&route.PathType, v1alpha1.PathType(gatewayv1.PathMatchPathPrefix))
	return route
}
