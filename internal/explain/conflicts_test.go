package explain

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	networkingv1 "k8s.io/api/networking/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/metacontroller"
)

func clashes(t *testing.T, ours claim, theirs metacontroller.Object, spec string) bool {
	t.Helper()
	require.NoError(t, yaml.UnmarshalStrict([]byte("metadata: {namespace: other}\nspec: "+spec), theirs))
	return slices.ContainsFunc(claimsOf(theirs), ours.clashesWith)
}

func TestWhichIngressesClash(t *testing.T) {
	for spec, want := range map[string]bool{
		`{rules: [{host: a, http: {paths: [{path: /}, {path: /api/}]}}]}`:                true,
		`{ingressClassName: public, rules: [{host: a, http: {paths: [{path: /api}]}}]}`:  true,
		`{ingressClassName: private, rules: [{host: a, http: {paths: [{path: /api}]}}]}`: false,
		`{rules: [{host: a, http: {paths: [{path: /api/v2}]}}]}`:                         false,
		`{rules: [{host: a}, {host: b, http: {paths: [{path: /api}]}}]}`:                 false,
	} {
		assert.Equal(t, want, clashes(t, claim{host: "a", path: "/api", class: "public"}, &networkingv1.Ingress{}, spec), spec)
	}
}

func TestWhichHTTPRoutesClash(t *testing.T) {
	for parent, want := range map[string]bool{
		`{name: public, namespace: edge}`:                     true,
		`{name: public, namespace: edge, sectionName: https}`: true,
		`{name: public, namespace: edge, sectionName: http}`:  false,
		`{name: public}`: false,
	} {
		spec := "{parentRefs: [" + parent + "], hostnames: [b, a], rules: [{matches: [{path: {value: /}}]}]}"
		assert.Equal(t, want, clashes(t, claim{host: "a", path: "/", gateway: "edge/public", section: "https"}, &gatewayv1.HTTPRoute{}, spec), parent)
	}
}
