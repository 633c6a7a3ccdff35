package spec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/settings"
)

// Host returns a route's host, which may be [v1alpha1.AnyHost]. It is empty when the
// route names none and the platform has no domain to make one from.
func (e *Effective) Host(route v1alpha1.Route, platform *settings.Settings) string {
	if host := writtenHost(route); host != "" || platform.Domain == "" {
		return host
	}
	return fmt.Sprintf("%s.%s.%s", e.ServiceName(), cmp.Or(e.Namespace, corev1.NamespaceDefault), platform.Domain)
}

func writtenHost(route v1alpha1.Route) string {
	if route.DefaultBackend {
		return v1alpha1.AnyHost
	}
	return route.Host
}

// Path returns a route's path.
func Path(route v1alpha1.Route) string {
	return cmp.Or(route.Path, "/")
}

// IsWithdrawn reports whether the platform no longer allows the host, class or Gateway
// of a route that an earlier release has, or that stays in the place of a refused one.
func (e *Effective) IsWithdrawn(route v1alpha1.Route, platform *settings.Settings) bool {
	route.Annotations = nil
	return len(e.checkRoute(nil, route, platform)) > 0
}

// admitRoutes returns the routes that the platform allows, and why it refuses the
// others. The route that was last applied in a refused route's place stays.
func (e *Effective) admitRoutes(platform *settings.Settings, applied []v1alpha1.Route) (admitted []v1alpha1.Route, refused field.ErrorList) {
	for i, route := range e.Routes {
		errs := e.checkRoute(field.NewPath("spec", "routes").Index(i), route, platform)
		refused = append(refused, errs...)
		if len(errs) == 0 {
			admitted = append(admitted, route)
		} else if earlier := e.predecessorOf(route, applied, admitted); earlier != nil {
			admitted = append(admitted, *earlier)
		}
	}
	return admitted, refused
}

// predecessorOf finds the applied route with the same host and path as a refused
// one, or else the first applied route whose host and path the spec has dropped.
func (e *Effective) predecessorOf(refused v1alpha1.Route, applied, admitted []v1alpha1.Route) *v1alpha1.Route {
	sameAddress := func(a v1alpha1.Route) func(v1alpha1.Route) bool {
		return func(b v1alpha1.Route) bool { return writtenHost(a) == writtenHost(b) && Path(a) == Path(b) }
	}
	found := slices.IndexFunc(applied, sameAddress(refused))
	if found < 0 {
		found = slices.IndexFunc(applied, func(route v1alpha1.Route) bool {
			return !slices.ContainsFunc(e.Routes, sameAddress(route)) && !slices.ContainsFunc(admitted, sameAddress(route))
		})
	}
	if found < 0 || applied[found].Port != "" && PortNamed(e.ServicePorts(), applied[found].Port) == nil {
		return nil
	}
	return &applied[found]
}

// checkRoute refuses a whole route for one annotation that is not allowed,
// because that annotation might be what protects it.
func (e *Effective) checkRoute(path *field.Path, route v1alpha1.Route, platform *settings.Settings) field.ErrorList {
	var errs field.ErrorList
	forbid := func(name, value, setting string) {
		errs = append(errs, field.Forbidden(path.Child(name), fmt.Sprintf("%q is not among the platform's settings.%s", value, setting)))
	}
	switch host := e.Host(route, platform); {
	case host == "":
		errs = append(errs, field.Required(path.Child("host"), "the platform has no settings.domain to make one from"))
	case platform.AllowsHost(host):
	case route.DefaultBackend:
		forbid("defaultBackend", host, "allowedHosts")
	default:
		forbid("host", host, "allowedHosts")
	}
	if class := route.IngressClassName; class != "" && !platform.AllowsIngressClass(class) {
		forbid("ingressClassName", class, "allowedIngressClasses")
	}
	if gateway := route.Gateway; gateway != nil && !platform.AllowsGateway(*gateway, e.Namespace) {
		forbid("gateway", cmp.Or(gateway.Namespace, e.Namespace, corev1.NamespaceDefault)+"/"+gateway.Name, "allowedGateways")
	}
	for _, key := range slices.Sorted(maps.Keys(route.Annotations)) {
		if !platform.AllowsIngressAnnotation(key) {
			forbid("annotations", key, "allowedIngressAnnotations")
		}
	}
	return errs
}
