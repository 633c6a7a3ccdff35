package adoption

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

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

// portResolver returns the number of the port that an Ingress backend leads to.
type portResolver func(networkingv1.IngressServiceBackend) int32

// backendServices returns the names of the Services that a live route leads to.
func backendServices(o *object) []string {
	anyPort := func(networkingv1.IngressServiceBackend) int32 { return 0 }
	return liveRouting(o, anyPort).services.UnsortedList()
}

func liveRouting(o *object, portNumber portResolver) routing {
	if ingress := as[networkingv1.Ingress](o, ingressKind); ingress != nil {
		return ingressRouting(ingress, portNumber)
	}
	return httpRouting(cmp.Or(as[gatewayv1.HTTPRoute](o, httpRouteKind), &gatewayv1.HTTPRoute{}))
}

// routingOf finds no addresses in an object that is no route.
func routingOf(object metacontroller.Object, portNumber portResolver) routing {
	switch route := object.(type) {
	case *networkingv1.Ingress:
		return ingressRouting(route, portNumber)
	case *gatewayv1.HTTPRoute:
		return httpRouting(route)
	default:
		return routing{}
	}
}

func ingressRouting(ingress *networkingv1.Ingress, portNumber portResolver) routing {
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
