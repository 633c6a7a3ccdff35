package settings_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/settings"
)

func TestTheFirstMatchingProfileOverlaysTheSettings(t *testing.T) {
	s := parse(t, `
domain: example.com
gateway: {name: public}
profiles:
- {name: edge, namespaces: [prod-edge], ingressClassName: nginx}
- {name: prod, namespaces: [prod-*, default], domain: prod.example.com}`)
	for namespace, want := range map[string]string{
		"prod-edge": "example.com nginx false",
		"prod-shop": "prod.example.com  true",
		"":          "prod.example.com  true",
		"preprod-a": "example.com  true",
	} {
		local := s.For(namespace)
		assert.Equal(t, want, fmt.Sprint(local.Domain, " ", local.IngressClassName, " ", local.UsesGateway()), namespace)
	}
}

func TestWhatARouteMayChoose(t *testing.T) {
	s := parse(t, `
ingressClassName: public
allowedIngressClasses: [internal-*]
allowedGateways: [edge/*, team/own]
profiles:
- {name: strict, namespaces: [strict], ingressClassName: own, allowedIngressClasses: [], allowedGateways: []}
- {name: gateway, namespaces: [gateway], gateway: {name: own}}`)
	for namespace, want := range map[string][]string{
		"team":    {"public", "internal-a", "Gateway edge/a", "Gateway /own"},
		"other":   {"public", "internal-a", "Gateway edge/a"},
		"strict":  {"own"},
		"gateway": {"internal-a", "Gateway edge/a", "Gateway /own"},
	} {
		local := s.For(namespace)
		allowed := slices.DeleteFunc([]string{"public", "internal-a", "own"}, func(class string) bool { return !local.AllowsIngressClass(class) })
		for _, gateway := range []v1alpha1.RouteGateway{{Namespace: "edge", Name: "a"}, {Namespace: "edge-2", Name: "a"}, {Name: "own"}} {
			if local.AllowsGateway(gateway, namespace) {
				allowed = append(allowed, "Gateway "+gateway.Namespace+"/"+gateway.Name)
			}
		}
		assert.Equal(t, want, allowed, namespace)
	}
}

func TestProfileErrorsNameTheKey(t *testing.T) {
	for profiles, want := range map[string]string{
		"{name: a}":                     "profiles[0].namespaces: Required",
		"{name: a, namespaces: ['[a']}": "profiles[0].namespaces[0]: Invalid",
		"{name: a, namespaces: [a], defaults: {image: b}}":              "profiles[0].defaults.image: unknown field",
		"{name: a, namespaces: [a], domain: A_b}":                       "profiles[0].domain: Invalid",
		"{name: a, namespaces: [a], push: {percent: 5}}":                "profiles[0].push.revision: Required",
		"{name: a, namespaces: [a], push: {revision: a, percent: 101}}": "profiles[0].push.percent: Invalid",
		"{name: a, namespaces: [a]}, {name: a, namespaces: [b]}":        "profiles[1].name: Duplicate",
	} {
		_, err := settings.Parse("profiles: [" + profiles + "]")
		assert.ErrorContains(t, err, want)
	}
}

// Releases store the revision, so an upgrade that changed it would show every Application as behind.
func TestTheRevisionCoversOnlyWhatIsPinned(t *testing.T) {
	revision := func(keys string) string {
		return parse(t, "profiles: [{name: a, namespaces: [a], "+keys+"}]").Profiles[0].Revision()
	}
	const pinned = "d0f964"
	assert.Equal(t, pinned, revision("defaults: {resources: {requests: {cpu: 100m}}}"))
	assert.Equal(t, pinned, revision("defaults: {resources: {requests: {cpu: '0.1'}}}, domain: example.com, push: {revision: a, percent: 1}"))
	assert.NotEqual(t, pinned, revision("defaults: {resources: {requests: {cpu: 100m}}}, securityProfile: restricted"))
}

func TestAPushTakesItsShareAndEverySmallerOne(t *testing.T) {
	const fleet = 2000
	var profile settings.Profile
	pushed := func(percent int) (names []int) {
		profile.Push = settings.Push{Revision: profile.Revision(), Percent: percent}
		for i := range fleet {
			if profile.Pushes("prod", fmt.Sprint("shop-", i)) {
				names = append(names, i)
			}
		}
		return names
	}
	assert.Empty(t, pushed(0))
	assert.InDelta(t, fleet/10, len(pushed(10)), fleet/50)
	assert.Subset(t, pushed(50), pushed(10))
	assert.Len(t, pushed(100), fleet)
}
