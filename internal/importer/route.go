package importer

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
)

const leadsElsewhere = "it leads to no imported Service"

// router is an Ingress or an HTTPRoute. Several Applications may take from one.
type router struct {
	*ledger
	meta                *metav1.ObjectMeta
	labels, annotations map[string]string
	// firstApp is the first Application that took a rule.
	firstApp *v1alpha1.Application
}

func newRouter(object *ledger, rest, original *metav1.ObjectMeta) *router {
	dismissBookkeeping(rest)
	annotations := maps.Clone(rest.Annotations)
	return &router{ledger: object, meta: rest, labels: original.Labels, annotations: takeMap(&annotations)}
}

// rule is a path of a router, as the routes that it would become.
type rule struct {
	*router
	path *field.Path
	port networkingv1.ServiceBackendPort
	// routes lack only their port.
	routes []v1alpha1.Route
	// take clears from the router what the routes say.
	take func()
}

// indexRules files each rule under the name of its Service.
func (c *conversion) indexRules() {
	c.rulesOf = index[rule]{}
	offer := func(service string, r rule) { c.rulesOf.add(r.ledger, service, r) }
	for _, ingress := range c.ingresses {
		offerIngress(ingress, offer)
	}
	for _, httpRoute := range c.httpRoutes {
		offerHTTPRoute(httpRoute, offer)
	}
}

func (c *conversion) routeParts(app *v1alpha1.Application, service *input[corev1.Service]) (parts []part) {
	for _, r := range c.rulesOf.find(service.ledger, service.document.Name) {
		r.claim()
		dismissSharedLabels(r.meta, app)
		port, found := routedPort(&app.Spec, service, r.port)
		if !found {
			r.explain(r.path, "the Application's Service does not have its port")
			continue
		}
		routes := slices.Clone(r.routes)
		for i := range routes {
			routes[i].Port, routes[i].Annotations = port, r.annotations
			c.dismissPlatformRouter(&routes[i], r.ledger, app.Namespace)
		}
		parts = append(parts, part{
			addTo: func(spec *v1alpha1.ApplicationSpec) { spec.Routes = slices.Concat(spec.Routes, routes) },
			accept: func() {
				r.accept(app)
				for i := range routes {
					c.needs.allowRoute(&routes[i], r.ledger, app.Namespace)
				}
			},
			refuse: func(why string) { r.explain(r.path, why) },
		})
	}
	return parts
}

func (r rule) accept(app *v1alpha1.Application) {
	r.take()
	takeMap(&r.meta.Annotations)
	takeMetadata(r.ledger, r.meta, r.labels, app)
	if r.firstApp = cmp.Or(r.firstApp, app); r.firstApp != app {
		r.changed(nil, "is now one "+r.document.Kind+" for each Application that it leads to")
	}
}

// dismissPlatformRouter leaves out the class, Gateway and listener that the platform gives
// a route anyway, and reports those that it gives a route that had none.
func (c *conversion) dismissPlatformRouter(route *v1alpha1.Route, from *ledger, namespace string) {
	platform := c.needs.given.For(namespace)
	switch gateway, class := platform.RouterOf(route, namespace); {
	case !platform.UsesGateway() && gateway.Name == "" && class == platform.IngressClassName:
		if take(&route.IngressClassName) != class {
			from.changed(specPath.Child("ingressClassName"), "is now the platform's, "+class)
		}
	case !platform.UsesGateway() || gateway != platform.Gateway:
	case take(&route.Gateway) == nil:
		from.changed(nil, "is now an HTTPRoute of the platform's Gateway, which brings its own certificates")
	case route.SectionName == gateway.SectionName:
		take(&route.SectionName)
	case route.SectionName == "":
		from.changed(specPath.Child("parentRefs"), "now attaches to only the platform's listener, "+gateway.SectionName)
	}
}

// routedPort returns the name that a route has for a port of the Service: none for the main one.
func routedPort(spec *v1alpha1.ApplicationSpec, service *input[corev1.Service], wanted networkingv1.ServiceBackendPort) (string, bool) {
	// The port may have another name by now, but it has its number.
	for _, port := range service.original.Spec.Ports {
		if wanted.Name != "" && port.Name == wanted.Name {
			wanted.Number = port.Port
		}
	}
	if cmp.Or(spec.Port.ServicePort, spec.Port.ContainerPort) == wanted.Number {
		return "", true
	}
	others := slices.Clone(spec.AdditionalPorts)
	for i := range spec.Sidecars {
		others = append(others, spec.Sidecars[i].Ports...)
	}
	for _, port := range others {
		if port.Expose == nil && cmp.Or(port.ServicePort, port.ContainerPort) == wanted.Number {
			return port.Name, true
		}
	}
	return "", false
}
