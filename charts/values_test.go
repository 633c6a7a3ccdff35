package charts

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/server"
)

func TestWrongValueFailsWithItsName(t *testing.T) {
	t.Parallel()
	for values, name := range map[string]string{
		`replicas: 2`:                                         "replicas",
		`settings: {domian: example.com}`:                     "domian",
		`settings: {domain: Example_com}`:                     "domain",
		`settings: {istio: "yes"}`:                            "istio",
		`settings: {securityProfile: strict}`:                 "securityProfile",
		`settings: {allowedHosts: ["a.*.com"]}`:               "allowedHosts",
		`settings: {gateway: {namespace: edge}}`:              "settings.gateway.name",
		`watchNamespaces: shop`:                               "watchNamespaces",
		`controllers: {expose: {enable: true}}`:               "enable",
		`controllers: {application: {labelSelector: {a: b}}}`: "labelSelector",
		`controllers: {resyncPeriodSeconds: 0}`:               "resyncPeriodSeconds",
		`hook: {url: "localhost:8080"}`:                       "url",
		`hook: {url: "http://a", tls: {enabled: true}}`:       "hook.url",
		`hook: {token: {secretName: mine}}`:                   "hook.token.enabled",
		`image: {repository: "example.com/apphook:0.1.0"}`:    "repository",
		`imagePullSecrets: [{secretName: registry}]`:          "imagePullSecrets",
		`act: {resources: {limit: {memory: 1Gi}}}`:            "limit",
		`networkPolicy: {metacontroller: []}`:                 "metacontroller",
	} {
		_, err := tryRender(t, values)
		assert.ErrorContains(t, err, name, values)
	}
	for key, value := range map[string]string{"command": "[reboot]", "namespace": "apphook-system"} {
		_, err := tryRender(t, "{controllers: {reboot: {enabled: true}}, settings: {reboot: {"+key+": "+value+"}}}")
		assert.ErrorContains(t, err, "settings.reboot."+key)
	}
	render(t, `{image: {repository: "localhost:5000/team/apphook"}, imagePullSecrets: [{name: registry}]}`)
}

func settingsOf(t *testing.T, values string) settings.Settings {
	t.Helper()
	c := get[controller](t, render(t, values), applicationController)
	parsed, err := settings.Parse(c.Metadata.Annotations[settings.Annotation])
	require.NoError(t, err)
	return parsed
}

func TestSettingsReachTheHook(t *testing.T) {
	t.Parallel()
	assert.Equal(t, settings.Settings{PodDiagnosis: new(true)}, settingsOf(t, ""))
	assert.Equal(t, settings.Settings{
		WatchNamespaces:           []string{"shop", "123", "no"},
		Domain:                    "example.com",
		IngressClassName:          "nginx",
		IngressNamespaces:         []string{"edge"},
		Gateway:                   settings.Gateway{Name: "public", Namespace: "edge", SectionName: "http", TLSSectionName: "https"},
		Istio:                     true,
		PodDiagnosis:              new(false),
		SecurityProfile:           "restricted",
		AllowedHosts:              []string{"*.example.com"},
		AllowedIngressClasses:     []string{"internal"},
		AllowedGateways:           []string{"edge/*"},
		AllowedIngressAnnotations: []string{},
	}, settingsOf(t, `
watchNamespaces: [shop, "123", "no"]
settings:
  domain: example.com
  ingressClassName: nginx
  ingressNamespaces: [edge]
  gateway: {name: public, namespace: edge, sectionName: http, tlsSectionName: https}
  istio: true
  podDiagnosis: false
  securityProfile: restricted
  allowedHosts: ["*.example.com"]
  allowedIngressClasses: [internal]
  allowedGateways: [edge/*]
  allowedIngressAnnotations: []`))
}

func TestURLChangesWithWhatAnswersDependOn(t *testing.T) {
	t.Parallel()
	syncURL := func(values string) any {
		return get[controller](t, render(t, values), applicationController).Spec.Hooks["sync"].Webhook["url"]
	}
	base := syncURL("")
	assert.Equal(t, base, syncURL("{hook: {replicas: 3}, settings: {expose: {tlsAcme: true}}}"))
	for _, values := range []string{"settings: {domain: example.com}", "watchNamespaces: [shop]", "image: {tag: next}"} {
		assert.NotEqual(t, base, syncURL(values), values)
	}
}

func TestEveryControllerCallsAServedHookWithItsCredentials(t *testing.T) {
	t.Parallel()
	var called []string
	for key, c := range controllersIn(t, render(t, `
hook: {url: "https://hook.example.com/", tls: {enabled: true}, token: {enabled: true}}
controllers: {labels: {shard: a}, reboot: {enabled: true}}`)) {
		assert.Equal(t, "a", c.Metadata.Labels["shard"], key)
		_, err := settings.Parse(c.Metadata.Annotations[settings.Annotation])
		require.NoError(t, err, key)
		for _, hook := range c.Spec.Hooks {
			address, err := url.Parse(hook.Webhook["url"].(string))
			require.NoError(t, err)
			called = append(called, address.Path)
			assert.Contains(t, hook.Webhook, "caBundle", key)
			assert.Contains(t, hook.Webhook, "authorization", key)
		}
	}
	assert.Subset(t, server.Paths(), called)
}

func TestOptionalKinds(t *testing.T) {
	t.Parallel()
	const onCluster = "--api-versions=metacontroller.k8s.io/v1alpha1"
	for values, resource := range map[string]string{
		"settings: {allowedGateways: [edge/*]}":     "httproutes",
		"settings: {gateway: {name: public}}":       "httproutes",
		"settings: {istio: true}":                   "authorizationpolicies",
		"controllers: {retiredKinds: [httproutes]}": "httproutes",
	} {
		assert.Contains(t, render(t, values)[applicationController], resource)
		_, err := tryRender(t, values, onCluster)
		assert.ErrorContains(t, err, "which the cluster does not have", values)
	}
	assert.NotRegexp(t, "httproutes|authorizationpolicies", render(t, "", onCluster)[applicationController])
}

func TestHookHoldsNoCredentialsAndFewMayReachIt(t *testing.T) {
	t.Parallel()
	objects := render(t, "")
	deployment := get[appsv1.Deployment](t, objects, "Deployment/apphook")
	assert.EqualValues(t, 2, *deployment.Spec.Replicas)
	assert.False(t, *deployment.Spec.Template.Spec.AutomountServiceAccountToken)
	assert.Empty(t, deployment.Spec.Template.Spec.Volumes)

	policy := get[networkingv1.NetworkPolicy](t, objects, "NetworkPolicy/apphook").Spec
	assert.Equal(t, deployment.Spec.Template.Labels, policy.PodSelector.MatchLabels)
	assert.Empty(t, policy.Egress)
	require.Len(t, policy.Ingress, 1)
	require.Len(t, policy.Ingress[0].From, 2)
	for _, peer := range policy.Ingress[0].From {
		assert.NotEmpty(t, peer.NamespaceSelector.MatchLabels)
		assert.NotZero(t, *peer.PodSelector)
	}

	elsewhere := render(t, "hook: {url: 'http://laptop:8080'}")
	for _, key := range []string{"Deployment/apphook", "Service/apphook", "NetworkPolicy/apphook", "PodDisruptionBudget/apphook"} {
		assert.Contains(t, objects, key)
		assert.NotContains(t, elsewhere, key)
	}
}

func TestKubernetesMinimum(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"v1.31.0", "v1.31.0-eks-a737599", "v1.31.1-gke.1146000", "v1.34.1+k3s1"} {
		render(t, "", "--kube-version="+version)
	}
	for _, version := range []string{"v1.30.14", "v1.30.14-eks-a737599"} {
		_, err := tryRender(t, "", "--kube-version="+version)
		assert.ErrorContains(t, err, "kubeVersion", version)
	}
}

func TestEveryControllerResyncs(t *testing.T) {
	t.Parallel()
	// Null is what `helm upgrade --reuse-values` gives for a value that an earlier chart lacked.
	for value, want := range map[string]int{"": 20, "resyncPeriodSeconds: null": 20, "resyncPeriodSeconds: 300": 300} {
		controllers := controllersIn(t, render(t, "controllers: {reboot: {enabled: true}, "+value+"}"))
		assert.Len(t, controllers, 5)
		for key, c := range controllers {
			if key == "CompositeController/apphook-reboot" {
				assert.Equal(t, 15, c.Spec.ResyncPeriodSeconds)
			} else {
				assert.Equal(t, want, c.Spec.ResyncPeriodSeconds, key)
			}
		}
	}
}
