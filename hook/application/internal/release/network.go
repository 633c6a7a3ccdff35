package release

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/route"
)

// Network is the live children that divide the traffic between a canary and the stable Pods.
type Network struct {
	Services []*corev1.Service
	Routes   []*gatewayv1.HTTPRoute
}

// BelongsToCanary reports whether a child with these labels belongs to the canary.
func BelongsToCanary(labels map[string]string) bool {
	return labels[v1alpha1.ProcessLabel] == v1alpha1.ProcessCanary
}

// hasWeights is true if routes can split the traffic exactly. Otherwise only the ratio of Pods does.
func (n Network) hasWeights() bool {
	return len(n.Routes) > 0
}

func (n Network) has(service string) bool {
	return slices.ContainsFunc(n.Services, func(live *corev1.Service) bool { return live.Name == service && live.DeletionTimestamp == nil })
}

// main returns the Services that clients use, which are several for a while after a rename.
func (n Network) main() []*corev1.Service {
	return slices.DeleteFunc(slices.Clone(n.Services), func(live *corev1.Service) bool { return BelongsToCanary(live.Labels) || live.DeletionTimestamp != nil })
}

// servicesHave reports whether every Service that clients use has a traffic version. If
// required is not empty, a Service of that name must exist too.
func (n Network) servicesHave(version, required string) bool {
	return (required == "" || n.has(required)) &&
		!slices.ContainsFunc(n.main(), func(live *corev1.Service) bool { return live.Annotations[route.TrafficAnnotation] != version })
}

// allHave is [Network.servicesHave] for the routes too.
func (n Network) allHave(version string) bool {
	return n.servicesHave(version, "") &&
		!slices.ContainsFunc(n.Routes, func(live *gatewayv1.HTTPRoute) bool { return live.Annotations[route.TrafficAnnotation] != version })
}

// unaccepted describes a route whose present generation its Gateway does not serve, or returns nothing.
func (n Network) unaccepted() string {
	for _, live := range n.Routes {
		if answer := route.AcceptanceOf(live, route.ParentOf(live)); !answer.Accepted {
			return kind.RefOf(live).String() + " " + answer.String()
		}
	}
	return ""
}

// selects reports whether a Service that clients use leads only to the Pods of one track.
func (n Network) selects(track string) bool {
	return slices.ContainsFunc(n.main(), func(live *corev1.Service) bool { return live.Spec.Selector[v1alpha1.TrackLabel] == track })
}

// routedWeight returns the largest share that a route gives to the canary's Service.
func (n Network) routedWeight() int32 {
	var weight int32
	for _, live := range n.Routes {
		for _, rule := range route.Rules(live) {
			weight = max(weight, rule.Canary.Weight)
		}
	}
	return weight
}
