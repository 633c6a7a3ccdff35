package charts

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/crds"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
)

func profileWith(keys string) string {
	return "{profiles: [{name: prod, namespaces: [prod-*], " + keys + "}]}"
}

func withCheck(fields string) string {
	return "defaults: {rollout: {canary: {steps: [{weight: 5}, {check: {" + fields + "}}]}}}"
}

func withPodSelector(fields string) string {
	return "defaults: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: a, labelSelector: {" + fields + "}}]}}}"
}

const spread = "topologyKey: a, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway"

// faultyProfiles has the keys of a profile, and the name that its refusal must give.
var faultyProfiles = map[string]string{
	"domian: example.com":                                                    "domian",
	"gateway: {namespace: edge}":                                             "gateway.name",
	"allowedGateways: [public]":                                              "allowedGateways",
	"push: {percent: 10}":                                                    "revision",
	"defaults: {image: shop}":                                                "image",
	"defaults: {resources: {requests: {cpu: fast}}}":                         "cpu",
	"defaults: {resources: {requests: {gpu: 1}}}":                            "gpu",
	"defaults: {resources: {requests: {a.com/gpu: 1}}}":                      "a.com/gpu",
	"defaults: {resources: {requests: {memory: 1Gi}, limits: {memory: 1G}}}": "requests.memory",
	"defaults: {env: [{name: A}, {name: A}]}":                                "env[A]",
	"defaults: {env: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}":               "valueFrom",
	"defaults: {env: [{name: A, valueFrom: {}}]}":                                                             "valueFrom",
	"defaults: {nodeSelector: {'a b': c}}":                                                                    "a b",
	"defaults: {tolerations: [{key: a, operator: Exists, value: b}]}":                                         "tolerations[0]",
	"defaults: {tolerations: [{key: a, tolerationSeconds: 5}]}":                                               "tolerations[0].effect",
	"defaults: {security: {runAsUser: 0}}, securityProfile: restricted":                                       "runAsUser",
	"defaults: {security: {profile: restricted, capabilities: {add: [CHOWN]}}}":                               "capabilities",
	"defaults: {rollout: {strategy: Recreate, maxSurge: 1}}":                                                  "maxSurge",
	"defaults: {rollout: {maxSurge: 0}}":                                                                      "maxSurge",
	"defaults: {rollout: {minReadySeconds: 700}}":                                                             "progressDeadlineSeconds",
	"defaults: {rollout: {canary: {steps: [{weight: 101}]}}}":                                                 "weight",
	"defaults: {topologySpreadConstraints: [{topologyKey: a, maxSkew: 0, whenUnsatisfiable: DoNotSchedule}]}": "maxSkew",

	"defaults: {priorityClassName: High}":                                                 "priorityClassName",
	"defaults: {resources: {limits: {a b/gpu: 1}}}":                                       "a b/gpu",
	"defaults: {imagePullSecrets: [{name: a}, {name: a}]}":                                "imagePullSecrets[a]",
	"defaults: {env: [{name: A, valueFrom: {secretKeyRef: {name: a, key: ..a}}}]}":        "env[A].valueFrom.secretKeyRef.key",
	"defaults: {env: [{name: A, value: " + strings.Repeat("a", 33<<10) + "}]}":            "defaults: too large",
	"defaults: {security: {capabilities: {add: [SYS_ADMIN]}}}, securityProfile: baseline": "SYS_ADMIN",
	"defaults: {rollout: {strategy: Recreate, canary: {steps: [{weight: 5}]}}}":           "rollout.canary",

	"defaults: {topologySpreadConstraints: [{" + spread + "}, {" + spread + "}]}":                                                                                 "topologySpreadConstraints[1]",
	"defaults: {topologySpreadConstraints: [{" + spread + ", minDomains: 2}]}":                                                                                    "[0].minDomains",
	"defaults: {topologySpreadConstraints: [{" + spread + ", labelSelector: {matchLabels: {a b: c}}}]}":                                                           "[0].labelSelector.matchLabels",
	"defaults: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In}]}]}}}}": "nodeSelectorTerms[0].matchExpressions[0].values",
	withPodSelector("matchExpressions: [{key: a, operator: Exists, values: [b]}]"):                                                                                "labelSelector.matchExpressions[0].values",
	withPodSelector("matchExpressions: [{key: a, operator: Gt, values: ['1']}]"):                                                                                  "matchExpressions[0].operator",
	withPodSelector("matchExpressions: [{key: a, operator: In, values: [b c]}]"):                                                                                  "b c",
	withPodSelector("matchExpressions: [{key: " + strings.Repeat("a", 254) + "/b, operator: Exists}]"):                                                            "matchExpressions[0].key",

	withCheck("env: [{name: A}, {name: A}]"):                       "settings.profiles[prod].defaults.rollout.canary.steps[1].check.env[A]",
	withCheck("envFrom: [{prefix: A}]"):                            "check.envFrom[0]",
	withCheck("resources: {requests: {cpu: 2}, limits: {cpu: 1}}"): "check.resources.requests.cpu",
	withCheck("tolerations: [{value: a}]"):                         "check.tolerations[0]",
	withCheck("nodeSelector: {a b: c}"):                            "check.nodeSelector",
	withCheck("podLabels: {pod-template-hash: a}"):                 "check.podLabels",
	withCheck("podAnnotations: {platform.shubforge.dev/a: b}"):     "check.podAnnotations",
	withCheck("omit: {sidecars: [proxy]}"):                         "check.omit.sidecars",
	withCheck("omit: {env: [A]}"):                                  "check.omit.env",
}

func refusalByTheHook(keys string) error {
	platform, err := settings.Parse(profileWith(keys))
	if err != nil {
		return err
	}
	return application.ValidateProfiles(&platform).ToAggregate()
}

// Helm cannot run the CRD's rules, so the chart has its own, and the hook must agree with them.
func TestAProfileThatTheHookRefusesFailsWithItsName(t *testing.T) {
	t.Parallel()
	for keys, name := range faultyProfiles {
		_, err := tryRender(t, "settings: "+profileWith(keys))
		assert.ErrorContains(t, err, name, keys)
		assert.Error(t, refusalByTheHook(keys), keys)
	}
}

func TestEveryRuleOfTheCRDForADefaultHasAFaultyProfile(t *testing.T) {
	t.Parallel()
	var refusals strings.Builder
	for keys := range faultyProfiles {
		_, _ = fmt.Fprintln(&refusals, refusalByTheHook(keys))
	}
	var walk func(schema apiextensionsv1.JSONSchemaProps)
	walk = func(schema apiextensionsv1.JSONSchemaProps) {
		for _, rule := range schema.XValidations {
			assert.Contains(t, refusals.String(), rule.Message, "add this rule to _profiles.tpl and to faultyProfiles")
		}
		for _, property := range schema.Properties {
			walk(property)
		}
		if schema.Items != nil {
			walk(*schema.Items.Schema)
		}
	}
	var crd apiextensionsv1.CustomResourceDefinition
	require.NoError(t, yaml.Unmarshal([]byte(crds.Application), &crd))
	for field := range reflect.TypeFor[settings.Defaults]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		walk(crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].Properties[name])
	}
}

func TestADefaultBelowThePlatformsOwnFloorIsRefused(t *testing.T) {
	t.Parallel()
	const text = "{securityProfile: restricted, profiles: [{name: prod, namespaces: [prod], defaults: {security: {runAsUser: 0}}}]}"
	_, err := tryRender(t, "settings: "+text)
	assert.ErrorContains(t, err, "settings.profiles[prod].defaults.security.runAsUser")
	platform, err := settings.Parse(text)
	require.NoError(t, err)
	assert.ErrorContains(t, application.ValidateProfiles(&platform).ToAggregate(), "settings.profiles[prod].defaults.security.runAsUser")
}

// `apphook diff --settings` reads the values itself, and must find the revision that the hook does.
func TestAProfileReachesTheHookAsItWasWritten(t *testing.T) {
	t.Parallel()
	text := profileWith(`domain: example.com, allowedGateways: [], allowedIngressClasses: [a], routes: {tls: {}}, push: {revision: "123456", percent: 10}, defaults: {
		env: [{name: EMPTY, value: ""}], resources: {requests: {cpu: 0.5, memory: 1G}, limits: {cpu: 1500m, memory: 1Gi}},
		security: {runAsUser: 1000000, readOnlyRootFilesystem: false}, tolerations: [{operator: Exists}],
		nodeSelector: {env: prod}, topologySpreadConstraints: [{` + spread + `, labelSelector: {matchExpressions: [{key: a.com/b, operator: In, values: [""]}]}}],
		affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Gt, values: ["1"]}]}]}}},
		rollout: {maxSurge: 0, maxUnavailable: 1, canary: {steps: [{weight: 0, manual: true, check: {
			omit: {env: [EMPTY]}, envFrom: [{secretRef: {name: a}}], podAnnotations: {A.com/b: c, pod-template-hash: d}}}]}}}`)
	written, err := settings.Parse(text)
	require.NoError(t, err)
	assert.Empty(t, application.ValidateProfiles(&written))
	assert.Equal(t, written.Profiles, settingsOf(t, "settings: "+text).Profiles)
}

func TestAProfilesGatewayMakesHTTPRoutesChildren(t *testing.T) {
	t.Parallel()
	assert.Contains(t, render(t, "settings: "+profileWith("gateway: {name: public}"))[applicationController], "httproutes")
	assert.Contains(t, render(t, "settings: "+profileWith("allowedGateways: [edge/*]"))[applicationController], "httproutes")
	assert.NotContains(t, render(t, "settings: "+profileWith("domain: example.com"))[applicationController], "httproutes")
}
