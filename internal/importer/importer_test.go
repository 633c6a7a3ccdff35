package importer_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/admission"
	"github.com/apphook/apphook/internal/importer"
	"github.com/apphook/apphook/internal/manifest"
)

var update = flag.Bool("update", false, "rewrite the .want files in testdata")

func read(tb testing.TB, text string) []*manifest.Document {
	tb.Helper()
	documents, err := manifest.Read("in", strings.NewReader(text))
	require.NoError(tb, err)
	return documents
}

// convert imports the scenarios whose names start with group as --group does.
func convert(file string, documents []*manifest.Document) (*importer.Result, error) {
	if strings.HasPrefix(filepath.Base(file), "group") {
		return importer.Group(documents, settings.Settings{})
	}
	return importer.Import(documents, settings.Settings{})
}

func scenarios(tb testing.TB) map[string]string {
	tb.Helper()
	files, err := filepath.Glob("testdata/*.yaml")
	require.NoError(tb, err)
	require.NotEmpty(tb, files)
	texts := map[string]string{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(tb, err)
		texts[file] = string(text)
	}
	return texts
}

// A scenario's .want file has the findings as comments, then the Applications, then the values that they need.
func TestScenarios(t *testing.T) {
	for file, text := range scenarios(t) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			result, err := convert(file, read(t, text))
			require.NoError(t, err)
			var got []byte
			for _, finding := range result.Findings {
				got = fmt.Appendln(got, "#", finding)
			}
			stream, err := manifest.Marshal(result.Applications)
			require.NoError(t, err)
			got = append(got, stream...)
			if len(result.Values) > 0 {
				values, err := manifest.Marshal([]map[string]any{result.Values})
				require.NoError(t, err)
				got = fmt.Appendf(got, "---\n%s", values)
			}
			wantFile := strings.TrimSuffix(file, ".yaml") + ".want"
			if *update {
				require.NoError(t, os.WriteFile(wantFile, got, 0o600))
			}
			want, err := os.ReadFile(wantFile)
			require.NoError(t, err)
			assert.Equal(t, string(want), string(got))
			for _, app := range result.Applications {
				_, err := application.Render(app, withValues(t, "{}", result.Values))
				assert.NoError(t, err)
			}
		})
	}
}

func TestTheFullSampleSurvivesRenderAndImport(t *testing.T) {
	documents, err := manifest.ReadFiles([]string{"../../crds/samples/shop.yaml"}, nil)
	require.NoError(t, err)
	shop, err := admission.Application(documents[0])
	require.NoError(t, err)
	// These two render to kinds that import skips, and unnamed volumes would be renamed.
	shop.Spec.Access, shop.Spec.ServiceAccount.Create, shop.Spec.ServiceAccount.Annotations = nil, false, nil
	for i := range shop.Spec.Mounts {
		if mount := &shop.Spec.Mounts[i]; mount.Name == "" {
			mount.Name = fmt.Sprint("v", i)
		}
	}
	render := func(app *v1alpha1.Application) (string, appsv1.DeploymentSpec, corev1.ServiceSpec) {
		children, err := application.Render(app, settings.Settings{})
		require.NoError(t, err)
		stream, err := manifest.Marshal(children)
		require.NoError(t, err)
		return string(stream), children[0].(*appsv1.Deployment).Spec, children[1].(*corev1.Service).Spec
	}
	stream, deployment, service := render(shop)

	result, err := importer.Import(read(t, stream), settings.Settings{})
	require.NoError(t, err)
	for _, finding := range result.Findings {
		assert.Equal(t, importer.Skipped, finding.Outcome, finding)
	}
	imported := result.Applications[0]
	_, deploymentAgain, serviceAgain := render(imported)
	assert.Equal(t, service, serviceAgain)
	assert.Equal(t, shop.Spec.Autoscaling, imported.Spec.Autoscaling)
	assert.Equal(t, shop.Spec.Routes[0].Annotations, imported.Spec.Routes[0].Annotations)
	// Import leaves out these defaults, and the digest follows.
	deployment.Template.Spec.DNSPolicy = ""
	deployment.Template.Spec.Containers[0].ReadinessProbe.HTTPGet.Scheme = ""
	deployment.Template.Annotations[v1alpha1.Group+"/template-hash"] = deploymentAgain.Template.Annotations[v1alpha1.Group+"/template-hash"]
	want, err := manifest.Marshal([]appsv1.DeploymentSpec{deployment})
	require.NoError(t, err)
	got, err := manifest.Marshal([]appsv1.DeploymentSpec{deploymentAgain})
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got))
}

func TestAWrongTypeNamesItsField(t *testing.T) {
	_, err := importer.Import(read(t, "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replicas: two}}"), settings.Settings{})
	assert.EqualError(t, err, "in: document 1 (Deployment a): spec.replicas: must be an integer")
}

func FuzzImport(f *testing.F) {
	for _, text := range scenarios(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		documents, err := manifest.Read("in", strings.NewReader(text))
		if err != nil {
			return
		}
		for _, mode := range []string{"plain", "group"} {
			result, err := convert(mode, documents)
			if err != nil {
				return
			}
			for _, app := range result.Applications {
				require.Empty(t, application.Validate(app))
			}
		}
	})
}

func TestAnOwnerIsReportedOnce(t *testing.T) {
	documents, err := manifest.Read("f", strings.NewReader(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: a, ownerReferences: [{apiVersion: example.com/v1, kind: Shop, name: a, uid: u, controller: true}]}
spec: {template: {spec: {containers: [{name: a, image: a}]}}}`))
	require.NoError(t, err)
	result, err := importer.Import(documents, settings.Settings{})
	require.NoError(t, err)
	require.Len(t, result.Findings, 1)
	assert.Equal(t, "f: document 1 (Deployment a): metadata.ownerReferences: not carried over: another object owns this one, and may put it back",
		result.Findings[0].String())
}
