package application_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

func renderUnder(t *testing.T, platformText, spec string) (*appsv1.Deployment, []application.Origin) {
	t.Helper()
	platform, err := settings.Parse(platformText)
	require.NoError(t, err)
	text, err := yaml.YAMLToJSON([]byte("{metadata: {name: shop, namespace: demo}, spec: {image: shop, " + spec + "}}"))
	require.NoError(t, err)
	var parent application.Parent
	require.NoError(t, metacontroller.Decode(text, &parent))
	children, origins, err := application.RenderParent(&parent, platform)
	require.NoError(t, err, spec)
	return children[0].(*appsv1.Deployment), origins
}

func TestWhatIsWrittenAsEmptyTakesNoDefault(t *testing.T) {
	const platform = `profiles: [{name: prod, namespaces: ['*'], defaults: {
		nodeSelector: {pool: web}, tolerations: [{key: web, operator: Exists}], rollout: {autoRollback: true, minReadySeconds: 9}}}]`
	for spec, want := range map[string][]string{
		"":                                  {"spec.nodeSelector.pool", "spec.tolerations[web]", "spec.rollout.minReadySeconds", "spec.rollout.autoRollback"},
		"nodeSelector: {}, tolerations: []": {"spec.rollout.minReadySeconds", "spec.rollout.autoRollback"},
		"rollout: {autoRollback: false, minReadySeconds: 0}": {"spec.nodeSelector.pool", "spec.tolerations[web]"},
	} {
		_, origins := renderUnder(t, platform, spec)
		var filled []string
		for _, origin := range origins {
			filled = append(filled, origin.Field)
		}
		assert.ElementsMatch(t, want, filled, spec)
	}
}

// A field that is no pointer decodes alike whether it is written as zero or left out, so
// the hook has to look for each one in the JSON.
func TestEveryWrittenZeroOverridesAProfile(t *testing.T) {
	values := map[reflect.Kind][2]string{reflect.Bool: {"true", "false"}, reflect.Int32: {"1", "0"}, reflect.Int64: {"1", "0"}}
	jsonName := func(field reflect.StructField) string { return strings.Split(field.Tag.Get("json"), ",")[0] }
	tested := 0
	for section := range reflect.TypeFor[settings.Defaults]().Fields() {
		if section.Type.Kind() != reflect.Pointer {
			continue
		}
		for _, field := range reflect.VisibleFields(section.Type.Elem()) {
			value, hasZero := values[field.Type.Kind()]
			if !hasZero {
				continue
			}
			set := func(to string) string { return jsonName(section) + ": {" + jsonName(field) + ": " + to + "}" }
			platform := "profiles: [{name: prod, namespaces: ['*'], defaults: {" + set(value[0]) + "}}]"
			_, origins := renderUnder(t, platform, set(value[1]))
			assert.Empty(t, origins, "add %s to Parent.noteZeroes, or make it a pointer", field.Name)
			tested++
		}
	}
	assert.Positive(t, tested)
}

func TestOnlyWhatContradictsTheSpecIsLeftOut(t *testing.T) {
	for _, c := range []struct{ defaults, spec, want string }{
		// The first of each pair of fields is valid only together with the second.
		{"resources: {limits: {memory: 1Mi}}, rollout: {maxSurge: 0, maxUnavailable: 1, minReadySeconds: 700, progressDeadlineSeconds: 900}",
			"resources: {requests: {memory: 1Gi}}", "rollout.maxSurge rollout.maxUnavailable rollout.minReadySeconds rollout.progressDeadlineSeconds"},
		{"resources: {limits: {memory: 1Mi}}, rollout: {maxSurge: 0, maxUnavailable: 1, autoRollback: true}",
			"resources: {requests: {memory: 1Gi}}", "rollout.maxSurge rollout.maxUnavailable rollout.autoRollback"},
		// The API server takes these, and the kubelet then refuses to start the container.
		{"security: {runAsNonRoot: true, fsGroup: 1}", "security: {runAsUser: 0}", "security.fsGroup"},
		{"security: {runAsNonRoot: true, runAsUser: 1}", "initContainers: [{name: chown, image: a, security: {runAsUser: 0}}]", "security.runAsUser"},
		{"security: {runAsNonRoot: true}", "sidecars: [{name: a, image: a, security: {runAsUser: 0, runAsNonRoot: false}}]", "security.runAsNonRoot"},
		{"security: {runAsUser: 0}", "security: {runAsNonRoot: true}", ""},
	} {
		_, origins := renderUnder(t, "profiles: [{name: prod, namespaces: ['*'], defaults: {"+c.defaults+"}}]", c.spec)
		var filled []string
		for _, origin := range origins {
			filled = append(filled, strings.TrimPrefix(origin.Field, "spec."))
		}
		assert.Equal(t, c.want, strings.Join(filled, " "), c)
	}
}

// `apphook diff --settings` is only of use if it says what the hook then does.
func TestEffectsAreWhatASyncDoes(t *testing.T) {
	profile := func(keys string) string {
		return "{profiles: [{name: prod, namespaces: ['*'], " + keys + "}]}"
	}
	pushed := func(keys string) string { return profile(keys + ", push: {revision: 'REVISION', percent: 100}") }
	platforms := []string{
		"{}", "{securityProfile: restricted}", "{watchNamespaces: [other]}",
		profile("defaults: {env: [{name: A}]}"), pushed("defaults: {env: [{name: A}]}"), pushed("securityProfile: restricted"),
		pushed("defaults: {rollout: {autoRollback: true}}"), pushed("defaults: {rollout: {restartOnConfigChange: false}}"),
		pushed("defaults: {rollout: {canary: {steps: [{weight: 10}]}}}"),
	}
	for _, spec := range []string{
		web,
		"{image: 'shop:1', security: {runAsUser: 0}, workers: [{name: mail}]}",
		"{image: 'shop:1', envFrom: [{configMapRef: {name: flags}}]}",
	} {
		for _, before := range platforms {
			for _, after := range platforms {
				w := newWorld(t, spec)
				w.play(step{Put: []json.RawMessage{w.fromYAML("{apiVersion: v1, kind: ConfigMap, metadata: {name: flags}, data: {A: a}}")}, Cluster: "converge"})
				w.play(step{Settings: []byte(before)})
				w.playOut()
				var request application.Request
				require.NoError(t, metacontroller.Decode(w.body(), &request))
				template := w.deployment().Spec.Template

				w.play(step{Settings: []byte(after)})
				other, err := settings.Parse(w.settings)
				require.NoError(t, err)
				effects, err := application.EffectsOf(&request, &other)
				require.NoError(t, err)
				w.playOut()
				assert.Equal(t, !equality.Semantic.DeepEqual(template, w.deployment().Spec.Template), effects[0].Rolls, "%s from %s to %s", spec, before, after)
			}
		}
	}
}

// playOut lets a healthy cluster run for long enough that any canary has ended.
func (w *world) playOut() {
	for range 3 {
		w.playHealthy()
		w.now = w.now.Add(time.Minute)
	}
}

func TestTheMainPortIsCalledHTTPOnlyWhereThatIsLikely(t *testing.T) {
	for spec, want := range map[string]string{
		"port: {containerPort: 8080}":                                                     "http",
		"port: {containerPort: 5432}":                                                     "tcp",
		"port: {containerPort: 8080, protocol: UDP}":                                      "udp",
		"port: {containerPort: 8080, appProtocol: mysql}":                                 "tcp",
		"port: {containerPort: 5432, name: sql}":                                          "sql",
		"port: {containerPort: 9898, servicePort: 80}":                                    "http",
		"port: {containerPort: 9898}, routes: [{host: a.example.com}]":                    "http",
		"port: {containerPort: 9898}, routes: [{host: a.example.com, port: http}]":        "http",
		"port: {containerPort: 9898}, probes: {liveness: {httpGet: {path: /}}}":           "http",
		"port: {containerPort: 9898}, probes: {liveness: {tcpSocket: {port: http}}}":      "http",
		"port: {containerPort: 5432}, probes: {liveness: {httpGet: {port: 9187}}}":        "tcp",
		"port: {containerPort: 5432}, additionalPorts: [{name: tcp, containerPort: 543}]": "tcp-main",
	} {
		deployment, _ := renderUnder(t, "", spec)
		assert.Equal(t, want, deployment.Spec.Template.Spec.Containers[0].Ports[0].Name, spec)
	}
}
