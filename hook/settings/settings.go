// Package settings reads the platform's settings, which travel in every hook
// request as an annotation of the calling controller.
package settings

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/metacontroller"
)

// Annotation holds the settings as YAML on a controller object.
const Annotation = "platform.shubforge.dev/settings"

const maxBytes = 64 << 10

// Settings are the chart's `settings` and `watchNamespaces` values. The zero
// value is the default.
type Settings struct {
	// WatchNamespaces limits apphook to these namespaces. Empty means all.
	WatchNamespaces []string `json:"watchNamespaces,omitempty"`
	// Domain is the parent domain of hosts that are not spelled out.
	Domain string `json:"domain,omitempty"`
	// IngressClassName is set on every Ingress whose route chooses no class.
	IngressClassName string `json:"ingressClassName,omitempty"`
	// IngressNamespaces run the ingress controller or the gateway's proxies.
	IngressNamespaces []string `json:"ingressNamespaces,omitempty"`
	// Gateway, when it has a name, gets HTTPRoutes in place of Ingresses.
	Gateway Gateway `json:"gateway,omitzero"`
	// Istio adds an AuthorizationPolicy to each inbound access rule.
	Istio bool `json:"istio,omitempty"`
	// PodDiagnosis, on unless false, reads Pods to say why they fail.
	PodDiagnosis *bool `json:"podDiagnosis,omitempty"`
	// SecurityProfile is the weakest profile that an Application runs under.
	SecurityProfile v1alpha1.SecurityProfile `json:"securityProfile,omitempty"`
	// AllowedHosts are hosts or *.suffix patterns. Empty allows any host.
	AllowedHosts []string `json:"allowedHosts,omitempty"`
	// AllowedIngressAnnotations are keys or prefix* patterns. Nil means a short
	// list of harmless ones, and an empty list means none.
	AllowedIngressAnnotations []string `json:"allowedIngressAnnotations,omitzero"`
	// AllowedIngressClasses are the names or prefix* patterns that a route may choose beside IngressClassName.
	AllowedIngressClasses []string `json:"allowedIngressClasses,omitempty"`
	// AllowedGateways are the namespace/name or prefix* patterns that a route may choose beside Gateway.
	AllowedGateways []string `json:"allowedGateways,omitempty"`
	// Profiles give namespaces settings and defaults of their own. The first that matches counts.
	Profiles []Profile `json:"profiles,omitempty"`

	Expose Expose `json:"expose,omitzero"`
	Reboot Reboot `json:"reboot,omitzero"`
}

// Gateway names the Gateway that HTTPRoutes attach to.
type Gateway struct {
	Name string `json:"name,omitempty"`
	// Namespace defaults to the route's own.
	Namespace string `json:"namespace,omitempty"`
	// SectionName is the listener that routes attach to. Empty means all that allow them.
	SectionName string `json:"sectionName,omitempty"`
	// TLSSectionName takes its place for hosts that are served over HTTPS.
	TLSSectionName string `json:"tlsSectionName,omitempty"`
}

// Section returns the listener for a host, or "" for all.
func (g Gateway) Section(usesTLS bool) string {
	if usesTLS && g.TLSSectionName != "" {
		return g.TLSSectionName
	}
	return g.SectionName
}

// From reads the settings of the controller that made a request.
func From(controller metacontroller.Controller) (Settings, error) {
	s, err := Parse(controller.Metadata.Annotations[Annotation])
	if err != nil {
		return Settings{}, fmt.Errorf("annotation %s: %w", Annotation, err)
	}
	return s, nil
}

// Parse reads settings from YAML. An error names the key at fault.
func Parse(text string) (Settings, error) {
	var s Settings
	if err := s.parse(text); err != nil {
		return Settings{}, err
	}
	return s, nil
}

func (s *Settings) parse(text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	if len(text) > maxBytes {
		return fmt.Errorf("longer than %d KiB", maxBytes>>10)
	}
	if err := refuseAliases(text); err != nil {
		return err
	}
	data, err := yaml.YAMLToJSONStrict([]byte(text))
	if err != nil {
		return err
	}
	if err := metacontroller.DecodeStrict(data, s); err != nil {
		return err
	}
	return s.validate().ToAggregate()
}

// Watches reports whether apphook may act in a namespace.
func (s *Settings) Watches(namespace string) bool {
	return len(s.WatchNamespaces) == 0 || slices.Contains(s.WatchNamespaces, namespace)
}

// DiagnosesPods reports whether Pods are read for the causes of failures.
func (s *Settings) DiagnosesPods() bool {
	return s.PodDiagnosis == nil || *s.PodDiagnosis
}

// UsesGateway reports whether routes are HTTPRoutes, not Ingresses.
func (s *Settings) UsesGateway() bool {
	return s.Gateway.Name != ""
}
