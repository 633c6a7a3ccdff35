package settings

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
)

func (s *Settings) validate() field.ErrorList {
	return slices.Concat(
		checkEach(field.NewPath("watchNamespaces"), s.WatchNamespaces, validation.IsDNS1123Label),
		s.validateShared(nil),
		validateProfiles(field.NewPath("profiles"), s.Profiles),
		s.Expose.validate(field.NewPath("expose")),
		s.Reboot.validate(field.NewPath("reboot")),
	)
}

// validateShared checks the settings that a profile can have too.
func (s *Settings) validateShared(root *field.Path) field.ErrorList {
	gateway := root.Child("gateway")
	errs := slices.Concat(
		checkEach(root.Child("ingressNamespaces"), s.IngressNamespaces, validation.IsDNS1123Label),
		checkEach(root.Child("allowedHosts"), s.AllowedHosts, isHostPattern),
		checkEach(root.Child("allowedIngressClasses"), s.AllowedIngressClasses, matching(classPattern, "must be the name of a class, or a prefix and *")),
		checkEach(root.Child("allowedGateways"), s.AllowedGateways, matching(gatewayPattern, "must be namespace/name, or a prefix of that and *")),
		checkIfSet(root.Child("domain"), s.Domain, validation.IsDNS1123Subdomain),
		checkIfSet(root.Child("ingressClassName"), s.IngressClassName, validation.IsDNS1123Subdomain),
		checkIfSet(gateway.Child("name"), s.Gateway.Name, validation.IsDNS1123Subdomain),
		checkIfSet(gateway.Child("namespace"), s.Gateway.Namespace, validation.IsDNS1123Label),
		checkIfSet(gateway.Child("sectionName"), s.Gateway.SectionName, validation.IsDNS1123Subdomain),
		checkIfSet(gateway.Child("tlsSectionName"), s.Gateway.TLSSectionName, validation.IsDNS1123Subdomain),
	)
	if s.Gateway != (Gateway{}) && s.Gateway.Name == "" {
		errs = append(errs, field.Required(gateway.Child("name"), "another key of gateway is set"))
	}
	profiles := []v1alpha1.SecurityProfile{v1alpha1.ProfileBaseline, v1alpha1.ProfileRestricted}
	if s.SecurityProfile != "" && !slices.Contains(profiles, s.SecurityProfile) {
		errs = append(errs, field.NotSupported(root.Child("securityProfile"), s.SecurityProfile, profiles))
	}
	return errs
}

var (
	classPattern     = regexp.MustCompile(`^([-.a-z0-9]+|[-.a-z0-9]*[*])$`)
	gatewayPattern   = regexp.MustCompile(`^([-a-z0-9]+/[-.a-z0-9]+|([-a-z0-9]+/)?[-.a-z0-9]*[*])$`)
	namespacePattern = regexp.MustCompile(`^[-a-z0-9*]{1,63}$`)
)

func matching(pattern *regexp.Regexp, fault string) func(string) []string {
	return func(value string) []string {
		if !pattern.MatchString(value) {
			return []string{fault}
		}
		return nil
	}
}

func isHostPattern(pattern string) []string {
	if pattern == "*" {
		return nil
	}
	return validation.IsDNS1123Subdomain(strings.TrimPrefix(pattern, "*."))
}

func check(path *field.Path, value string, faults func(string) []string) field.ErrorList {
	if found := faults(value); len(found) > 0 {
		return field.ErrorList{field.Invalid(path, value, found[0])}
	}
	return nil
}

func checkIfSet(path *field.Path, value string, faults func(string) []string) field.ErrorList {
	if value == "" {
		return nil
	}
	return check(path, value, faults)
}

func checkEach(path *field.Path, values []string, faults func(string) []string) field.ErrorList {
	var errs field.ErrorList
	for i, value := range values {
		errs = append(errs, check(path.Index(i), value, faults)...)
	}
	return errs
}
