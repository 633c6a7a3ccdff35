package admission_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/admission"
	"github.com/apphook/apphook/internal/manifest"
	"github.com/apphook/apphook/test/verdicts"
)

const header = "apiVersion: platform.shubforge.dev/v1alpha1\nkind: Application\n"

func document(t *testing.T, text string) *manifest.Document {
	t.Helper()
	documents, err := manifest.Read("f", strings.NewReader(text))
	require.NoError(t, err)
	return documents[0]
}

func TestAcceptsAndRefuses(t *testing.T) {
	for _, test := range verdicts.All(t) {
		_, errs := admission.Admit(test.Object)
		assert.Equal(t, test.Field == "", len(errs) == 0, test.Name)
		for _, err := range errs {
			assert.Equal(t, test.Field, err.Field, test.Name)
		}
	}
}

// These mistakes leave no trace in a Go struct.
func TestWhatOnlyTheSchemaSees(t *testing.T) {
	for fields, want := range map[string]string{
		"replica: 2": "spec.replica: Forbidden: unknown field",
		"Image: b":   "spec.Image: Forbidden: unknown field",
		"tolerations: [{operator: Exists, colour: red}]": "spec.tolerations[0].colour: Forbidden: unknown field",
		`replicas: "2"`:                             "spec.replicas: Invalid value: must be a whole number",
		"replicas: 3000000000":                      "spec.replicas: Invalid value: the number is out of range",
		"replicas: 0.5":                             "spec.replicas: Invalid value: must be a whole number",
		"containerName: ''":                         "spec.containerName: Required value: must be lower-case letters, digits or '-', and start and end with a letter or digit",
		"env: [{name: A, value: 1}]":                "spec.env[0].value: Invalid value: must be a string; put a number, yes or no in quotes",
		"args: [a, null]":                           "spec.args[1]: Invalid value: must be a string; put a number, yes or no in quotes",
		"resources: {limits: {cpu: -0.5}}":          "spec.resources.limits.cpu: Invalid value: -0.5: must be 0 or more",
		"resources: {limits: {memory: 1GB}}":        "spec.resources.limits.memory: Invalid value: must be a quantity such as 250m, 2 or 512Mi",
		`resources: {limits: {cpu: "1e999999999"}}`: "spec.resources.limits.cpu: Invalid value: the quantity is out of range",
		"port: {containerPort: 80, servicePort: 0}": "spec.port.servicePort: Invalid value: 0: must be from 1 to 65535",
		"lifecycle: {preStop: {sleep: {}}}":         "spec.lifecycle.preStop.sleep.seconds: Required value",
		"lifecycle: {preStop: {}}":                  "spec.lifecycle.preStop: Forbidden: must have exactly one of exec, httpGet, sleep, tcpSocket",
	} {
		_, err := admission.Application(document(t, header+"metadata: {name: a}\nspec: {image: a, "+fields+"}"))
		assert.EqualError(t, err, "f: document 1 (Application a): "+want)
	}
}

func TestTheEnvelope(t *testing.T) {
	const spec = "\nspec: {image: a}"
	for text, want := range map[string]string{
		header + "metadata: {name: a}":                                                          "spec: Required value",
		header + "metadata: {}" + spec:                                                          "metadata.name: Required value",
		header + "metadata: {name: a, label: {}}" + spec:                                        "metadata.label: Invalid value: unknown field",
		header + "metadata: {name: a, namespace: A}" + spec:                                     "metadata.namespace: Invalid value",
		header + "metadata: {name: a, labels: {a: b c}}" + spec:                                 "metadata.labels: Invalid value",
		strings.Replace(header, "v1alpha1", "v1", 1) + "metadata: {name: a}" + spec:             "apiVersion: Unsupported value",
		strings.Replace(header, "Application", "application", 1) + "metadata: {name: a}" + spec: "kind: Unsupported value",
	} {
		require.True(t, admission.IsApplication(document(t, text)))
		_, err := admission.Application(document(t, text))
		assert.ErrorContains(t, err, want)
	}
	assert.False(t, admission.IsApplication(document(t, "apiVersion: argoproj.io/v1alpha1\nkind: Application")))
}

func TestAnExportedApplicationGetsDefaultsAndLosesItsStatus(t *testing.T) {
	exported := document(t, header+"metadata: {name: a, uid: u, generation: 2, creationTimestamp: null}\nspec: {image: a}\nstatus: {replicas: 3}")
	app, err := admission.Application(exported)
	require.NoError(t, err)
	assert.EqualValues(t, 1, *app.Spec.Replicas)
	assert.Zero(t, app.Status)
	assert.Equal(t, map[string]any{"image": "a"}, exported.Object["spec"], "the document was changed")
}

// Whatever is admitted can be built.
func FuzzAdmit(f *testing.F) {
	for _, sample := range []string{"greeting-service", "hello", "shop"} {
		text, err := os.ReadFile("../../crds/samples/" + sample + ".yaml")
		require.NoError(f, err)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		documents, _ := manifest.Read("f", strings.NewReader(text))
		for _, document := range documents {
			if app, err := admission.Application(document); err == nil {
				_, err := application.Render(app, settings.Settings{Domain: "example.com", AllowedIngressAnnotations: []string{"*"}})
				require.NoError(t, err)
			}
		}
	})
}
