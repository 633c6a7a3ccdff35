package route

import (
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

// elsewhere has, by the name that a controller signs a route's status with, where
// its proxies usually run when that is not beside their Gateway.
var elsewhere = map[gatewayv1.GatewayController][]string{
	"gateway.envoyproxy.io/gatewayclass-controller": {"envoy-gateway-system"},
	"istio.io/gateway-controller":                   {"istio-ingress", "istio-system"},
	"traefik.io/gateway-controller":                 {"kube-system", "traefik"},
}

// ProxyNamespaces returns the namespaces that the traffic of some routes comes from,
// unless the settings name them. A live route tells more than a desired one: it shows
// which controller serves it, and an old one needs its proxies until it has gone.
func ProxyNamespaces(platform *settings.Settings, namespace string, routes []metacontroller.Object) []string {
	if len(platform.IngressNamespaces) > 0 {
		return platform.IngressNamespaces
	}
	var namespaces []string
	for _, object := range routes {
		switch route := object.(type) {
		case *networkingv1.Ingress:
			class := settings.Settings{IngressClassName: ClassOf(route)}
			namespaces = append(namespaces, class.RouterNamespaces(namespace)...)
		case *gatewayv1.HTTPRoute:
			parent := ParentOf(route)
			namespaces = append(namespaces, parent.Namespace)
			for _, status := range route.Status.Parents {
				if parentOf(status.ParentRef, route.Namespace) == parent {
					namespaces = append(namespaces, elsewhere[status.ControllerName]...)
				}
			}
		}
	}
	slices.Sort(namespaces)
	return slices.Compact(namespaces)
}
