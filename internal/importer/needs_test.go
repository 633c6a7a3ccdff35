package importer_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/importer"
)

// withValues lays values over settings as Helm does: a list replaces the one that was there.
func withValues(t *testing.T, given string, values map[string]any) settings.Settings {
	t.Helper()
	merged := map[string]any{}
	require.NoError(t, yaml.Unmarshal([]byte(given), &merged))
	changed, _ := values["settings"].(map[string]any)
	maps.Copy(merged, changed)
	if namespaces, ok := values["watchNamespaces"]; ok {
		merged["watchNamespaces"] = namespaces
	}
	text, err := yaml.Marshal(merged)
	require.NoError(t, err)
	platform, err := settings.Parse(string(text))
	require.NoError(t, err)
	return platform
}

func TestTheListedValuesAreAllThatThePlatformLacks(t *testing.T) {
	const allowed = "allowedIngressAnnotations: ['*'], allowedIngressClasses: ['*'], allowedGateways: ['*']"
	routes := scenarios(t)["testdata/routes.yaml"]
	root := deployment("root, namespace: prod", "a", "", "securityContext: {runAsUser: 0}")
	admin := deployment("admin, namespace: prod", "a", "", "securityContext: {capabilities: {add: [NET_ADMIN]}}")
	for name, test := range map[string]struct{ given, input, want string }{
		"nothing": {"{" + allowed + "}", routes, "{}"},
		"lists keep what they had": {
			"{allowedIngressAnnotations: [a, 'nginx.*'], ingressClassName: nginx, allowedHosts: ['*.example.com'], watchNamespaces: [dev]}", routes,
			"{watchNamespaces: [dev, prod], settings: {allowedIngressAnnotations: [a, 'nginx.*', kubernetes.io/ingress.class], allowedIngressClasses: [gce], allowedGateways: [gateways/edge], allowedHosts: ['*.example.com', '*']}}",
		},
		"a profile's own lists": {
			"{" + allowed + ", profiles: [{name: d, namespaces: [dev]}, {name: p, namespaces: [prod], allowedIngressClasses: [], gateway: {name: edge, namespace: gateways}, allowedGateways: []}]}", routes,
			"{settings: {profiles: [{name: d, namespaces: [dev]}, {name: p, namespaces: [prod], allowedIngressClasses: [gce, nginx], gateway: {name: edge, namespace: gateways}, allowedGateways: []}]}}",
		},
		"one floor lower": {"{securityProfile: restricted}", root, "{settings: {securityProfile: baseline}}"},
		"no floor":        {"{securityProfile: restricted}", admin + "\n---\n" + root, "{settings: {securityProfile: ''}}"},
		"a profile's floor": {
			"{securityProfile: baseline, profiles: [{name: p, namespaces: [prod], securityProfile: restricted}]}", root,
			"{settings: {profiles: [{name: p, namespaces: [prod], securityProfile: baseline}]}}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := importer.Import(read(t, test.input), withValues(t, test.given, nil))
			require.NoError(t, err)
			got, err := yaml.Marshal(result.Values)
			require.NoError(t, err)
			assert.YAMLEq(t, test.want, string(got))

			platform := withValues(t, test.given, result.Values)
			for _, app := range result.Applications {
				_, err := application.Render(app, platform)
				require.NoError(t, err)
			}
			again, err := importer.Import(read(t, test.input), platform)
			require.NoError(t, err)
			assert.Empty(t, again.Values)
			assert.NotContains(t, fmt.Sprint(again.Findings), importer.NeedsSetting)
		})
	}
}

func TestARouteNamesOnlyWhatThePlatformWouldNotGiveIt(t *testing.T) {
	ingress := func(class string) string {
		return "{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: i}, spec: {" + class + " defaultBackend: {service: {name: shop, port: {number: 80}}}}}"
	}
	httpRoute := func(parent string) string {
		return "{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: r}, spec: {parentRefs: [{" + parent + "}], rules: [{backendRefs: [{name: shop, port: 80}]}]}}"
	}
	const nginx, edge = "{ingressClassName: nginx}", "{gateway: {name: edge, sectionName: web}}"
	for name, test := range map[string]struct {
		given, input string
		want         v1alpha1.Route
		says         string
	}{
		"its class":            {nginx, ingress("ingressClassName: nginx,"), v1alpha1.Route{}, "[]"},
		"no class":             {nginx, ingress(""), v1alpha1.Route{}, "changed: is now the platform's, nginx"},
		"no class, a Gateway":  {edge, ingress(""), v1alpha1.Route{}, "changed: is now an HTTPRoute"},
		"a class, a Gateway":   {edge, ingress("ingressClassName: nginx,"), v1alpha1.Route{IngressClassName: "nginx"}, "allowedIngressClasses lacks nginx"},
		"its listener":         {edge, httpRoute("name: edge, sectionName: web"), v1alpha1.Route{}, "[]"},
		"another listener":     {edge, httpRoute("name: edge, sectionName: tls"), v1alpha1.Route{SectionName: "tls"}, "[]"},
		"every listener":       {edge, httpRoute("name: edge"), v1alpha1.Route{}, "changed: now attaches to only the platform's listener, web"},
		"another Gateway":      {edge, httpRoute("name: inner"), v1alpha1.Route{Gateway: &v1alpha1.RouteGateway{Name: "inner"}}, "allowedGateways lacks default/inner"},
		"a Gateway, Ingresses": {nginx, httpRoute("name: edge"), v1alpha1.Route{Gateway: &v1alpha1.RouteGateway{Name: "edge"}}, "allowedGateways lacks default/edge"},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := importer.Import(read(t, web("shop")+"\n---\n"+test.input), withValues(t, test.given, nil))
			require.NoError(t, err)
			route := result.Applications[0].Spec.Routes[0]
			route.Host, route.DefaultBackend = "", false
			assert.Equal(t, test.want, route)
			assert.Contains(t, fmt.Sprint(result.Findings), test.says)
		})
	}
}
