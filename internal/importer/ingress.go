package importer

import (
	"cmp"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
)

const classAnnotation = "kubernetes.io/ingress.class"

// ingress reads its hosts and certificates from the original, since several rules share them.
type ingress struct {
	*input[networkingv1.Ingress]
	router *router
	class  string
	// certificates has the first entry of spec.tls for each host. One with no hosts is under the empty name.
	certificates map[string]int
}

func offerIngress(object *input[networkingv1.Ingress], offer func(service string, r rule)) {
	in := &ingress{input: object, certificates: map[string]int{}}
	in.takeClass()
	in.router = newRouter(in.ledger, &in.rest.ObjectMeta, &in.original.ObjectMeta)
	for i, tls := range slices.Backward(in.original.Spec.TLS) {
		in.explain(specPath.Child("tls").Index(i).Child("hosts"), "no imported route has some of these hosts")
		if len(tls.Hosts) == 0 {
			in.certificates[""] = i
		}
		for _, host := range tls.Hosts {
			in.certificates[host] = i
		}
	}

	offerRule := func(at *field.Path, backend *networkingv1.IngressBackend, route v1alpha1.Route, takeRule func()) {
		in.explain(at, leadsElsewhere)
		if backend == nil || backend.Service == nil {
			return
		}
		takeTLS := in.secure(&route)
		route.IngressClassName = in.class
		offer(backend.Service.Name, rule{in.router, at, backend.Service.Port, []v1alpha1.Route{route}, func() { takeRule(); takeTLS() }})
	}
	for i, from := range in.original.Spec.Rules {
		for j, path := range ptr.Deref(from.HTTP, networkingv1.HTTPIngressRuleValue{}).Paths {
			at, rest := specPath.Child("rules").Index(i).Child("http", "paths").Index(j), &in.rest.Spec.Rules[i]
			kind := v1alpha1.PathType(ptr.Deref(path.PathType, networkingv1.PathTypePrefix))
			// ingress-nginx long took a regular expression under any type.
			isPattern := kind == v1alpha1.PathPrefix && strings.ContainsAny(path.Path, `|?[\^{`)
			if isPattern {
				kind = v1alpha1.PathImplementationSpecific
			}
			route := v1alpha1.Route{Host: cmp.Or(from.Host, v1alpha1.AnyHost), Path: takeUnless(&path.Path, "/"), PathType: takeUnless(&kind, v1alpha1.PathPrefix)}
			offerRule(at, &path.Backend, route, func() {
				take(&rest.Host)
				take(&rest.HTTP.Paths[j])
				if isPattern {
					in.changed(at.Child("pathType"), "is now ImplementationSpecific, since the path is a regular expression")
				}
			})
		}
	}
	offerRule(specPath.Child("defaultBackend"), in.original.Spec.DefaultBackend, v1alpha1.Route{DefaultBackend: true}, func() { take(&in.rest.Spec.DefaultBackend) })
}

// takeClass turns the old annotation into the field, and keeps it too for GKE's controller, which reads nothing else.
func (in *ingress) takeClass() {
	annotated := in.rest.Annotations[classAnnotation]
	in.class = ptr.Deref(take(&in.rest.Spec.IngressClassName), annotated)
	if annotated == in.class && !slices.Contains([]string{"", "gce", "gce-internal"}, annotated) {
		delete(in.rest.Annotations, classAnnotation)
		in.changed(metadataPath.Child("annotations").Key(classAnnotation), "is now ingressClassName, which needs an IngressClass of that name")
	}
}

// secure gives a route its host's certificate, and returns the function that takes that from the Ingress.
func (in *ingress) secure(route *v1alpha1.Route) (takeTLS func()) {
	_, parent, _ := strings.Cut(route.Host, ".")
	names := []string{route.Host, "*." + parent, ""}
	i := slices.IndexFunc(names, func(name string) bool { _, found := in.certificates[name]; return found })
	if i < 0 {
		return func() {}
	}
	entry := in.certificates[names[i]]
	at, secret := specPath.Child("tls").Index(entry), in.original.Spec.TLS[entry].SecretName
	if secret == "" && (route.DefaultBackend || route.Host == v1alpha1.AnyHost) {
		return func() { in.note(at, Lost, "a route for every host needs the name of a Secret") }
	}
	route.TLS = &v1alpha1.RouteTLS{SecretName: secret}
	return func() {
		rest := &in.rest.Spec.TLS[entry]
		take(&rest.SecretName)
		rest.Hosts = slices.DeleteFunc(rest.Hosts, func(host string) bool { return host == names[i] })
		if secret == "" {
			in.changed(at.Child("secretName"), "is now <host>-tls, and not the ingress controller's default certificate")
		}
	}
}
