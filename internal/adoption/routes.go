package adoption

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/metacontroller"
)

const legacyClassAnnotation = "kubernetes.io/ingress.class"

// routing is what an Ingress or an HTTPRoute does.
type routing struct {
	// entrance is the ingress class or the Gateway. It is empty for the default class.
	entrance string
	// listener is that of the Gateway, or empty for all of them.
	listener string
	targets  map[string]target
	services sets.Set[string]
	// isSimple is false if the route does something that no spec can ask for.
	isSimple bool
}

// target is where an address leads.
type target struct {
	backends, listener string
	// certificate names a Secret. It is nil without TLS.
	certificate *string
}

func (t target) String() string {
	text := cmp.Or(t.backends, "no Service")
	if t.listener != "" {
		text += " on the listener " + t.listener
	}
	if t.certificate != nil {
		text += " over TLS with the Secret " + strconv.Quote(*t.certificate)
	}
	return text
}

// isKeptBy reports whether every request would go on as it does. TLS may be added.
func (t target) isKeptBy(asked target) bool {
	return t.backends == asked.backends && t.listener == asked.listener && (t.certificate == nil || ptr.Equal(t.certificate, asked.certificate))
}

// mayShareEntrance reports whether two routes of one kind could get the same requests.
func (r routing) mayShareEntrance(other routing) bool {
	overlap := func(a, b string) bool { return a == b || a == "" || b == "" }
	return overlap(r.entrance, other.entrance) && overlap(r.listener, other.listener)
}

func isRoute(o *object) bool {
	return o.GetKind() == ingressKind || o.GetKind() == httpRouteKind
}

// takeRoutes adopts the routes that serve the spec's addresses, whatever their names. A new
// route could not stand beside them, since an ingress controller may refuse it as a duplicate.
func (a *adopter) takeRoutes() {
	for _, o := range a.objects {
		if !isRoute(o) || !a.isForeign(o) {
			continue
		}
		live := a.liveRouting(o)
		asked, isElsewhere := a.askedTargets(o, live)
		switch {
		case len(asked) > 0:
			a.takeRoute(o, live, asked)
		case isElsewhere && len(live.services) > 0:
			// One with no Service is a redirect, such as that from HTTP to HTTPS, and is still needed.
			a.note("%s stays, because the spec serves its addresses through another class, Gateway or listener. Delete it once DNS leads there.", o)
		}
	}
}

// askedTargets returns where the spec leads a live route's addresses through the same
// entrance, and whether it has any of them at another.
func (a *adopter) askedTargets(o *object, live routing) (asked map[string]target, isElsewhere bool) {
	asked = map[string]target{}
	for _, child := range a.desired {
		desired := a.routingOf(child)
		sameEntrance := child.GetObjectKind().GroupVersionKind().Kind == o.GetKind() && desired.mayShareEntrance(live)
		for address, target := range desired.targets {
			if _, shared := live.targets[address]; shared && sameEntrance {
				asked[address] = target
			} else if shared {
				isElsewhere = true
			}
		}
	}
	return asked, isElsewhere
}

func (a *adopter) takeRoute(o *object, live routing, asked map[string]target) {
	const advice = "take `routes` out of the spec to leave it as it is"
	if !live.isSimple {
		a.refuse("%s has several hosts, parents, matches or backends together, or filters or timeouts, which a spec cannot have: split it, or %s", o, advice)
		return
	}
	for _, address := range slices.Sorted(maps.Keys(live.targets)) {
		if has := live.targets[address]; !has.isKeptBy(asked[address]) {
			a.refuse("%s leads %s to %s, and the spec to %s: give the spec that route, split the %s, or %s", o, address, has, asked[address], o.GetKind(), advice)
			return
		}
	}
	a.adopt(o, "adopted")
}

func (a *adopter) liveRouting(o *object) routing {
	if ingress := as[networkingv1.Ingress](o, ingressKind); ingress != nil {
		return a.routingOf(ingress)
	}
	return a.routingOf(cmp.Or(as[gatewayv1.HTTPRoute](o, httpRouteKind), &gatewayv1.HTTPRoute{}))
}

// routingOf finds no addresses in an object that is no route.
func (a *adopter) routingOf(object metacontroller.Object) routing {
	switch route := object.(type) {
	case *networkingv1.Ingress:
		return ingressRouting(route, a.portNumber)
	case *gatewayv1.HTTPRoute:
		return httpRouting(route)
	default:
		return routing{}
	}
}

// portNumber returns the number of a Service's port, which an Ingress may give by its name.
func (a *adopter) portNumber(backend networkingv1.IngressServiceBackend) int32 {
	for _, port := range ptr.Deref(as[corev1.Service](a.live(serviceKind+"/"+backend.Name), serviceKind), corev1.Service{}).Spec.Ports {
		if backend.Port.Name != "" && port.Name == backend.Port.Name {
			return port.Port
		}
	}
	return backend.Port.Number
}

func ingressRouting(ingress *networkingv1.Ingress, portNumber func(networkingv1.IngressServiceBackend) int32) routing {
	r := routing{entrance: ptr.Deref(ingress.Spec.IngressClassName, ingress.Annotations[legacyClassAnnotation]), targets: map[string]target{}, services: sets.New[string](), isSimple: true}
	add := func(address, host string, backend networkingv1.IngressBackend) {
		service := ptr.Deref(backend.Service, networkingv1.IngressServiceBackend{})
		r.targets[address] = target{backends: describeBackend(service.Name, portNumber(service)), certificate: certificateOf(host, ingress.Spec.TLS)}
		r.services.Insert(service.Name)
	}
	if backend := ingress.Spec.DefaultBackend; backend != nil {
		add("its default backend", "", *backend)
	}
	for _, rule := range ingress.Spec.Rules {
		for _, path := range ptr.Deref(rule.HTTP, networkingv1.HTTPIngressRuleValue{}).Paths {
			add(describeAddress(rule.Host, path.Path), rule.Host, path.Backend)
		}
	}
	return r
}

// certificateOf prefers an entry with the host to one with its wildcard, and that to one with no hosts.
func certificateOf(host string, entries []networkingv1.IngressTLS) *string {
	_, parent, _ := strings.Cut(host, ".")
	for _, name := range []string{host, "*." + parent, ""} {
		for _, entry := range entries {
			if slices.Contains(entry.Hosts, name) || name == "" && len(entry.Hosts) == 0 {
				return &entry.SecretName
			}
		}
	}
	return nil
}

func httpRouting(route *gatewayv1.HTTPRoute) routing {
	spec := route.Spec
	r := routing{targets: map[string]target{}, services: sets.New[string](), isSimple: len(spec.Hostnames) <= 1 && len(spec.ParentRefs) == 1}
	for _, parent := range spec.ParentRefs {
		r.entrance = string(ptr.Deref(parent.Namespace, gatewayv1.Namespace(route.Namespace))) + "/" + string(parent.Name)
		r.listener, r.isSimple = string(ptr.Deref(parent.SectionName, "")), r.isSimple && parent.Port == nil
	}
	hosts := spec.Hostnames
	if len(hosts) == 0 {
		hosts = []gatewayv1.Hostname{""}
	}
	for _, rule := range spec.Rules {
		r.isSimple = r.isSimple && len(rule.Matches) == 1 && len(rule.BackendRefs) == 1 && len(rule.Filters)+len(rule.BackendRefs[0].Filters) == 0 &&
			rule.Timeouts == nil && rule.Retry == nil && rule.SessionPersistence == nil
		var backends []string
		for _, backend := range rule.BackendRefs {
			backends = append(backends, describeBackend(string(backend.Name), ptr.Deref(backend.Port, 0)))
			r.services.Insert(string(backend.Name))
		}
		for _, match := range rule.Matches {
			r.isSimple = r.isSimple && len(match.Headers)+len(match.QueryParams) == 0 && match.Method == nil
			for _, host := range hosts {
				r.targets[describeAddress(string(host), ptr.Deref(ptr.Deref(match.Path, gatewayv1.HTTPPathMatch{}).Value, ""))] = target{backends: strings.Join(backends, " and "), listener: r.listener}
			}
		}
	}
	return r
}

func describeAddress(host, path string) string {
	return cmp.Or(host, "*") + cmp.Or(path, "/")
}

func describeBackend(service string, port int32) string {
	return fmt.Sprintf("%s:%d", service, port)
}
