package kustomize_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/test/cluster"
)

// A scenario is a file of testdata: a tree of files, whose root is built, and what comes out.
type scenario struct {
	Files map[string]string `json:"files"`
	// Want is the spec of each object that has one, by its name.
	Want map[string]any `json:"want"`
}

var separator = regexp.MustCompile(`(?m)^---\n`)

func TestScenarios(t *testing.T) {
	files, err := filepath.Glob("testdata/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".yaml"), func(t *testing.T) {
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			var s scenario
			require.NoError(t, yaml.UnmarshalStrict(text, &s))

			output, err := build(t, s.Files)
			require.NoError(t, err, output)
			assert.Equal(t, s.Want, specsOf(t, output))
		})
	}
}

// build runs kubectl kustomize on files, which find the component in the directory apphook.
func build(t *testing.T, files map[string]string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(dir, "apphook"), os.DirFS(".")))
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o750))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	command := exec.CommandContext(t.Context(), cluster.Tool(t, "kubectl"), "kustomize", dir)
	command.Env = []string{"HOME=" + dir}
	output, err := command.CombinedOutput()
	return string(output), err
}

func specsOf(t *testing.T, output string) map[string]any {
	t.Helper()
	specs := map[string]any{}
	for _, document := range separator.Split(output, -1) {
		var object struct {
			Metadata struct{ Name string }
			Spec     any
		}
		require.NoError(t, yaml.Unmarshal([]byte(document), &object), output)
		if object.Spec != nil {
			specs[object.Metadata.Name] = object.Spec
		}
	}
	return specs
}
