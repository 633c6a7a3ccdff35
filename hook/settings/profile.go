package settings

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/digest"
)

const revisionLength = 6

// Profile is what the platform gives the Applications of some namespaces.
type Profile struct {
	Name string `json:"name"`
	// Namespaces are names, in which * stands for any text.
	Namespaces []string `json:"namespaces"`

	// These take the place of the [Settings] of the same names. They change no Pod,
	// so an edit applies at once, as does one to Routes.
	Domain            string   `json:"domain,omitempty"`
	IngressClassName  string   `json:"ingressClassName,omitempty"`
	IngressNamespaces []string `json:"ingressNamespaces,omitempty"`
	Gateway           Gateway  `json:"gateway,omitzero"`
	AllowedHosts      []string `json:"allowedHosts,omitempty"`
	// An empty list allows no choice, and nil leaves it to the settings.
	AllowedIngressClasses []string      `json:"allowedIngressClasses,omitzero"`
	AllowedGateways       []string      `json:"allowedGateways,omitzero"`
	Routes                RouteDefaults `json:"routes,omitzero"`

	// SecurityProfile and Defaults are pinned in each release, so an edit applies to the next one.
	SecurityProfile v1alpha1.SecurityProfile `json:"securityProfile,omitempty"`
	Defaults        Defaults                 `json:"defaults,omitzero"`
	Push            Push                     `json:"push,omitzero"`
}

// RouteDefaults fill in what a route leaves out.
type RouteDefaults struct {
	TLS         *v1alpha1.RouteTLS `json:"tls,omitempty"`
	Annotations map[string]string  `json:"annotations,omitempty"`
}

// Defaults fill in the Application's fields of the same names.
type Defaults struct {
	Env                       []corev1.EnvVar                   `json:"env,omitempty"`
	Resources                 *v1alpha1.Resources               `json:"resources,omitempty"`
	Security                  *v1alpha1.Security                `json:"security,omitempty"`
	ImagePullSecrets          []corev1.LocalObjectReference     `json:"imagePullSecrets,omitempty"`
	NodeSelector              map[string]string                 `json:"nodeSelector,omitempty"`
	Tolerations               []corev1.Toleration               `json:"tolerations,omitempty"`
	Affinity                  *corev1.Affinity                  `json:"affinity,omitempty"`
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`
	PriorityClassName         string                            `json:"priorityClassName,omitempty"`
	RuntimeClassName          string                            `json:"runtimeClassName,omitempty"`
	SchedulerName             string                            `json:"schedulerName,omitempty"`
	Rollout                   *v1alpha1.Rollout                 `json:"rollout,omitempty"`
}

// Push gives a profile's defaults to Applications that have no release of their own to make.
type Push struct {
	// Revision must be the profile's, so that a forgotten push cannot roll the next edit out.
	Revision string `json:"revision"`
	// Percent is the share of the profile's Applications.
	Percent int `json:"percent"`
}

// ProfileFor returns the first profile that matches a namespace, or nil.
func (s *Settings) ProfileFor(namespace string) *Profile {
	matches := func(pattern string) bool {
		matched, _ := path.Match(pattern, cmp.Or(namespace, corev1.NamespaceDefault)) // Validation allows no malformed pattern.
		return matched
	}
	for i := range s.Profiles {
		if slices.ContainsFunc(s.Profiles[i].Namespaces, matches) {
			return &s.Profiles[i]
		}
	}
	return nil
}

// For returns the settings that hold in a namespace.
func (s *Settings) For(namespace string) Settings {
	local, profile := *s, s.ProfileFor(namespace)
	if profile == nil {
		return local
	}
	local.Domain, local.IngressClassName = cmp.Or(profile.Domain, s.Domain), cmp.Or(profile.IngressClassName, s.IngressClassName)
	// A profile that names a class and no Gateway asks for Ingresses.
	if profile.Gateway.Name != "" || profile.IngressClassName != "" {
		local.Gateway = profile.Gateway
	}
	if len(profile.IngressNamespaces) > 0 {
		local.IngressNamespaces = profile.IngressNamespaces
	}
	if len(profile.AllowedHosts) > 0 {
		local.AllowedHosts = profile.AllowedHosts
	}
	if profile.AllowedIngressClasses != nil {
		local.AllowedIngressClasses = profile.AllowedIngressClasses
	}
	if profile.AllowedGateways != nil {
		local.AllowedGateways = profile.AllowedGateways
	}
	return local
}

// Revision is a digest of what releases pin of the profile. They store it, so it
// must stay the same from one version of apphook to the next.
func (p *Profile) Revision() string {
	return digest.Bytes(digest.CanonicalJSON(Profile{SecurityProfile: p.SecurityProfile, Defaults: p.Defaults}))[:revisionLength]
}

// Pushes reports whether an Application is in the share that is to take the profile
// now. A larger share includes every smaller one, whatever the revision.
func (p *Profile) Pushes(namespace, name string) bool {
	hash := sha256.Sum256([]byte(namespace + "/" + name))
	return int(binary.BigEndian.Uint32(hash[:])%100) < p.Push.Percent && p.Push.Revision == p.Revision()
}

func validateProfiles(root *field.Path, profiles []Profile) field.ErrorList {
	var errs field.ErrorList
	for i := range profiles {
		errs = append(errs, profiles[i].validate(root.Index(i))...)
		if slices.ContainsFunc(profiles[:i], func(earlier Profile) bool { return earlier.Name == profiles[i].Name }) {
			errs = append(errs, field.Duplicate(root.Index(i).Child("name"), profiles[i].Name))
		}
	}
	return errs
}

// validate leaves out the rules of the CRD for the defaults, which would be too
// slow to run for every request. They are run when a release takes the defaults.
func (p *Profile) validate(root *field.Path) field.ErrorList {
	shared := Settings{
		Domain: p.Domain, IngressClassName: p.IngressClassName, IngressNamespaces: p.IngressNamespaces,
		Gateway: p.Gateway, AllowedHosts: p.AllowedHosts, SecurityProfile: p.SecurityProfile,
		AllowedIngressClasses: p.AllowedIngressClasses, AllowedGateways: p.AllowedGateways,
	}
	errs := slices.Concat(
		check(root.Child("name"), p.Name, validation.IsDNS1123Label),
		checkEach(root.Child("namespaces"), p.Namespaces, matching(namespacePattern, "must be the name of a namespace, in which * may stand for any text")),
		shared.validateShared(root),
		apivalidation.ValidateAnnotations(p.Routes.Annotations, root.Child("routes", "annotations")),
	)
	if len(p.Namespaces) == 0 {
		errs = append(errs, field.Required(root.Child("namespaces"), `"*" stands for all`))
	}
	if tls := p.Routes.TLS; tls != nil {
		errs = append(errs, checkIfSet(root.Child("routes", "tls", "secretName"), tls.SecretName, validation.IsDNS1123Subdomain)...)
	}
	if p.Push.Percent < 0 || p.Push.Percent > 100 {
		errs = append(errs, field.Invalid(root.Child("push", "percent"), p.Push.Percent, "must be from 0 to 100"))
	}
	if p.Push.Percent > 0 && p.Push.Revision == "" {
		errs = append(errs, field.Required(root.Child("push", "revision"), "the profile's is "+p.Revision()))
	}
	return errs
}
