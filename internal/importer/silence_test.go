package importer_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/apphook/apphook/internal/manifest"
)

// Whichever value of the input changes, the Applications or the findings change
// too. Only what identifies an object, and what the Application replaces, is exempt.
func TestNothingIsDroppedInSilence(t *testing.T) {
	const selector = "Deployment.spec.selector.matchLabels.app"
	for file, exempt := range map[string][]string{
		"testdata/complete.yaml": {selector},
		"testdata/group.yaml":    {selector, selector},
		"testdata/routes.yaml":   nil,
	} {
		assert.Equal(t, exempt, unnoticedChanges(t, file), file)
	}
}

func unnoticedChanges(t *testing.T, file string) []string {
	t.Helper()
	documents := read(t, scenarios(t)[file])
	outcome := func() string {
		result, err := convert(file, documents)
		if err != nil {
			return err.Error()
		}
		stream, err := manifest.Marshal(result.Applications)
		require.NoError(t, err)
		return fmt.Sprint(string(stream), result.Findings, result.Values)
	}
	unchanged := outcome()

	var unnoticed []string
	for _, document := range documents {
		varyEach(document.Kind+".spec", document.Object["spec"], nil, func(path string) {
			if outcome() == unchanged {
				unnoticed = append(unnoticed, path)
			}
		})
	}
	return unnoticed
}

func varyEach(path string, value any, set func(any), check func(path string)) {
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			varyEach(path+"."+name, value[name], func(v any) { value[name] = v }, check)
		}
		return
	case []any:
		for i := range value {
			varyEach(fmt.Sprintf("%s[%d]", path, i), value[i], func(v any) { value[i] = v }, check)
		}
		return
	case string:
		set(value + "x")
	case int64:
		set(value + 1)
	case float64:
		set(value + 1)
	case bool:
		set(!value)
	default:
		return
	}
	check(path)
	set(value)
}
