package spec

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/settings"
)

// issuerAnnotations ask cert-manager for a certificate.
var issuerAnnotations = []string{"cert-manager.io/cluster-issuer", "cert-manager.io/issuer", "kubernetes.io/tls-acme"}

// WithRouteDefaults returns the spec with the TLS and annotations that its profile gives
// routes. These change no Pod, so they follow the profile at once and are not stored.
func (e *Effective) WithRouteDefaults(platform *settings.Settings) *Effective {
	profile := platform.ProfileFor(e.Namespace)
	if profile == nil {
		return e
	}
	filled := *e
	filled.Routes = slices.Clone(e.Routes)
	for i := range filled.Routes {
		route := &filled.Routes[i]
		host, annotations := e.Host(*route, platform), maps.Clone(profile.Routes.Annotations)
		secret, hasIssuer := e.ownCertificate(host, platform)
		// The profile's certificate is no good for a host of another domain.
		if secret == "" && !hasIssuer && strings.HasSuffix(host, "."+platform.Domain) {
			secret = optional.Value(profile.Routes.TLS).SecretName
		}
		if secret != "" || hasIssuer {
			// cert-manager would overwrite that Secret, or refuse a second issuer.
			maps.DeleteFunc(annotations, func(key, _ string) bool { return slices.Contains(issuerAnnotations, key) })
		}
		// No certificate can be issued for every host.
		if profile.Routes.TLS != nil && host != v1alpha1.AnyHost {
			route.TLS = &v1alpha1.RouteTLS{SecretName: secret}
		}
		if len(annotations) > 0 {
			route.Annotations = labels.Merge(annotations, route.Annotations)
		}
	}
	return &filled
}

// ownCertificate says whether one of a host's routes names a Secret or an issuer for it.
func (e *Effective) ownCertificate(host string, platform *settings.Settings) (secret string, hasIssuer bool) {
	for _, route := range e.Routes {
		if e.Host(route, platform) == host {
			secret = max(secret, optional.Value(route.TLS).SecretName)
			hasIssuer = hasIssuer || slices.ContainsFunc(issuerAnnotations, func(key string) bool { return route.Annotations[key] != "" })
		}
	}
	return secret, hasIssuer
}
