package settings_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/apphook/apphook/hook/settings"
)

func parse(t *testing.T, text string) *settings.Settings {
	t.Helper()
	s, err := settings.Parse(text)
	require.NoError(t, err)
	return &s
}

func TestNothingMeansDefaults(t *testing.T) {
	for _, text := range []string{"", "{}", "null", "# none\r\n", "\ufeff{}"} {
		s := parse(t, text)
		assert.True(t, s.DiagnosesPods() && s.Watches("any") && s.AllowsHost("") && !s.UsesGateway(), text)
	}
}

func TestErrorsNameTheKey(t *testing.T) {
	for text, want := range map[string]string{
		"domian: a":                                 "domian: unknown field",
		"istio: maybe":                              "istio: must be true or false",
		"domain: a\ndomain: b":                      `"domain" already set`,
		"domain: Not A Domain":                      "domain: Invalid value",
		"securityProfile: lax":                      "securityProfile: Unsupported value",
		"gateway: {namespace: a}":                   "gateway.name: Required",
		"gateway: {sectionName: a}":                 "gateway.name: Required",
		"gateway: {name: a, tlsSectionName: HTTPS}": "gateway.tlsSectionName: Invalid value",
		"allowedHosts: [a, '*b']":                   "allowedHosts[1]",
		"allowedGateways: [public]":                 "allowedGateways[0]: Invalid value",
		"allowedIngressClasses: ['*-internal']":     "allowedIngressClasses[0]: Invalid value",
		"watchNamespaces: a":                        "watchNamespaces: must be a list",
		strings.Repeat("#", 64<<10+1):               "longer than 64 KiB",
	} {
		_, err := settings.Parse(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestAnAliasBombIsNotExpanded(t *testing.T) {
	_, err := settings.Parse("domain: &long " + strings.Repeat("x", 30_000) + "\nallowedHosts: [" + strings.Repeat("*long,", 5000) + "]")
	require.ErrorContains(t, err, "line 2: YAML aliases are not allowed; write *long out")
	assert.True(t, parse(t, "allowedHosts: ['*.example.com'] # R&D").AllowsHost("shop.example.com"))
}

func TestAllowedHosts(t *testing.T) {
	s := parse(t, `allowedHosts: ["*.apps.example.com", example.org]`)
	for host, want := range map[string]bool{
		"shop.apps.example.com": true, "a.b.apps.example.com": true, "example.org": true,
		"apps.example.com": false, "evilapps.example.com": false, "www.example.org": false, "*.example.com": false, "": false,
	} {
		assert.Equal(t, want, s.AllowsHost(host), host)
	}
}

func TestAllowedIngressAnnotations(t *testing.T) {
	const issuer, snippet = "cert-manager.io/issuer", "nginx.ingress.kubernetes.io/server-snippet"
	for text, want := range map[string][2]bool{
		"":                              {true, false},
		"allowedIngressAnnotations: []": {false, false},
		"allowedIngressAnnotations: [nginx.ingress.kubernetes.io/*]": {false, true},
	} {
		s := parse(t, text)
		assert.Equal(t, want, [2]bool{s.AllowsIngressAnnotation(issuer), s.AllowsIngressAnnotation(snippet)}, text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("domain: example.com\ngateway: {name: public}\nallowedHosts: ['*']")
	f.Add("a: &a [*a]")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := settings.Parse(text); err != nil {
			assert.Zero(t, s)
		}
	})
}
