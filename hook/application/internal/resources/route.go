package resources

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

// routing is a spec's routes, sorted into objects.
type routing struct {
	groups []*routeGroup
	// targetPorts are the Pods' ports that routed traffic arrives on.
	targetPorts []intstr.IntOrString
}

// routeGroup holds the routes that can share an object: those with the same router and annotations.
type routeGroup struct {
	name string
	router
	annotations map[string]string
	rules       []route.Rule
}

// router is an ingress class, or else a listener of a Gateway and the one host that an HTTPRoute has.
type router struct {
	class         string
	gateway       settings.Gateway
	section, host string
}

func (r router) isGateway() bool {
	return r.gateway.Name != ""
}

func groupRoutes(app *spec.Effective, traffic release.Traffic, split release.Split, platform *settings.Settings) routing {
	var r routing
	if app.Port == nil {
		return r
	}
	for _, asked := range app.Routes {
		if app.IsWithdrawn(asked, platform) {
			continue
		}
		port, via := traffic.PortFor(cmp.Or(asked.Port, app.MainPorts()[0].Name)), routerOf(app, asked, platform)
		rule := newRule(asked, app.Host(asked, platform), route.Backend{Service: app.ServiceName(), Port: port.Port})
		if split.Weight > 0 && via.isGateway() {
			if port := canaryPort(app, split.App, asked); port != nil {
				rule.Canary = route.Share{Backend: route.Backend{Service: app.ChildName(v1alpha1.ProcessCanary), Port: port.Port}, Weight: split.Weight}
			}
		}
		group := r.groupFor(app.Name, rule.Address, via, asked.Annotations)
		group.rules = append(group.rules, rule)
		if !slices.Contains(r.targetPorts, port.TargetPort) {
			r.targetPorts = append(r.targetPorts, port.TargetPort)
		}
	}
	return r
}

func newRule(asked v1alpha1.Route, host string, backend route.Backend) route.Rule {
	rule := route.Rule{Address: route.Address{Path: spec.Path(asked)}, PathType: route.PathType(asked.PathType), Backend: backend}
	if host != v1alpha1.AnyHost {
		rule.Host = host
	}
	if asked.DefaultBackend {
		rule.PathType = route.DefaultBackend
	}
	if asked.TLS != nil {
		rule.TLSSecret = cmp.Or(asked.TLS.SecretName, strings.Replace(host, "*", "wildcard", 1)+"-tls")
	}
	return rule
}

func routerOf(app *spec.Effective, asked v1alpha1.Route, platform *settings.Settings) router {
	var r router
	if r.gateway, r.class = platform.RouterOf(&asked, app.Namespace); !r.isGateway() {
		return r
	}
	r.host = app.Host(asked, platform)
	// As in an Ingress, one route with tls puts its whole host on HTTPS.
	usesTLS := slices.ContainsFunc(app.Routes, func(other v1alpha1.Route) bool { return other.TLS != nil && app.Host(other, platform) == r.host })
	r.section = cmp.Or(asked.SectionName, r.gateway.Section(usesTLS))
	return r
}

// groupFor returns the group that an address fits into, which may be a new one. The
// first group has the Application's name, and later ones add a digest.
func (r *routing) groupFor(application string, address route.Address, via router, annotations map[string]string) *routeGroup {
	for _, group := range r.groups {
		if group.router == via && maps.Equal(group.annotations, annotations) {
			return group
		}
	}
	group := &routeGroup{name: application, router: via, annotations: annotations}
	if len(r.groups) > 0 {
		group.name += "-" + digest.Bytes([]byte(address.Host+address.Path))
	}
	r.groups = append(r.groups, group)
	return group
}

func newRoute(app *spec.Effective, group *routeGroup) metacontroller.Object {
	meta := childMeta(app, group.name)
	meta.Annotations = group.annotations
	if group.isGateway() {
		return route.HTTPRoute(meta, group.gateway, group.section, group.rules...)
	}
	return route.Ingress(meta, group.class, group.rules...)
}

// urls leaves out the rules for every host and for patterns, which no one URL stands for.
func (g *routeGroup) urls() []URL {
	onTLSListener := g.section != "" && g.section == g.gateway.TLSSectionName
	var urls []URL
	for _, rule := range g.rules {
		if rule.Host == "" || rule.IsPattern() {
			continue
		}
		scheme, path := "http", strings.TrimSuffix(rule.Path, "/")
		if onTLSListener || slices.ContainsFunc(g.rules, func(other route.Rule) bool { return other.Host == rule.Host && other.TLSSecret != "" }) {
			scheme = "https"
		}
		if rule.PathType == v1alpha1.PathExact {
			path = rule.Path
		}
		urls = append(urls, URL{scheme + "://" + rule.Host + path, rule.Address})
	}
	return urls
}

// mainPortFirst returns the Service's ports with the one that stands for the main
// port in front, even in mid-rollout, because that is the one that expose publishes.
func mainPortFirst(app *spec.Effective, traffic release.Traffic) []corev1.ServicePort {
	if app.Port == nil {
		return nil
	}
	main := traffic.PortFor(app.MainPorts()[0].Name)
	others := slices.DeleteFunc(slices.Clone(traffic.Ports), func(port corev1.ServicePort) bool { return port.Name == main.Name })
	return append([]corev1.ServicePort{main}, others...)
}
