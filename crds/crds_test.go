package crds_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// Client-side apply keeps a CRD as JSON in an annotation, and annotations end at
// 256 KiB. The limit here leaves room for the fields of later versions.
func TestEachCRDLeavesRoomInTheAnnotationOfAClientSideApply(t *testing.T) {
	const limit = 205_000
	files, err := filepath.Glob("*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		data, err := yaml.YAMLToJSON(text)
		require.NoError(t, err)
		assert.Less(t, len(data), limit, file)
	}
}

func TestEveryFieldIsSetInASampleOrAScenario(t *testing.T) {
	used := map[string]bool{}
	for _, dir := range []string{"samples", "../hook/application"} {
		require.NoError(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".yaml" {
				return err
			}
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			for decoder := utilyaml.NewYAMLToJSONDecoder(bytes.NewReader(text)); ; {
				var document any
				if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
					return nil
				} else if err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
				noteSpecs(used, document)
			}
		}))
	}
	require.Contains(t, used, "RouteTLS.secretName")
	for field, isUsed := range used {
		assert.True(t, isUsed, "set %s in a scenario under hook/application/testdata", field)
	}
}

// noteSpecs calls noteFields for each spec in a value, except in objects of other kinds.
func noteSpecs(used map[string]bool, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			noteSpecs(used, item)
		}
	case map[string]any:
		if kind, typed := value["kind"]; typed && kind != v1alpha1.ApplicationKind {
			return
		}
		noteFields(used, reflect.TypeFor[v1alpha1.ApplicationSpec](), value["spec"])
		for _, inner := range value {
			noteSpecs(used, inner)
		}
	}
}

// noteFields notes for each field of the API's own types whether a value sets it.
func noteFields(used map[string]bool, goType reflect.Type, value any) {
	items, _ := value.([]any)
	object, _ := value.(map[string]any)
	switch {
	case goType.Kind() == reflect.Pointer:
		noteFields(used, goType.Elem(), value)
	case goType.Kind() == reflect.Slice:
		for _, item := range items {
			noteFields(used, goType.Elem(), item)
		}
	case goType.Kind() == reflect.Struct && goType.PkgPath() == reflect.TypeFor[v1alpha1.Application]().PkgPath():
		for field := range goType.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "" {
				noteFields(used, field.Type, value)
				continue
			}
			key := goType.Name() + "." + name
			used[key] = used[key] || object[name] != nil
			noteFields(used, field.Type, object[name])
		}
	}
}
