package helmrecord

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func fateByName(object *unstructured.Unstructured) Fate {
	return map[string]Fate{"kept": Kept, "removed": Removed}[object.GetName()]
}

func record(tb testing.TB, manifest string) []byte {
	tb.Helper()
	encoded, err := encode(map[string]json.RawMessage{"config": json.RawMessage(`{"big":12345678901234567890}`)}, manifest)
	require.NoError(tb, err)
	return encoded
}

var edits = map[string]struct{ before, after string }{
	"other documents keep their text": {
		"---\n# Source: a.yaml\nmetadata: {name: other}\n---\nmetadata: {name: removed}\n---\n# only a comment\n",
		"---\n# Source: a.yaml\nmetadata: {name: other}\n---\n---\n# only a comment\n",
	},
	"a kept object keeps its annotations and numbers": {
		"---\nmetadata: {name: kept, annotations: {a: b}}\nsize: 9007199254740993\n",
		"---\nmetadata:\n  annotations:\n    a: b\n    helm.sh/resource-policy: keep\n  name: kept\nsize: 9007199254740993\n",
	},
	"a list loses an item": {
		"---\nitems: [{metadata: {name: removed}}, {metadata: {name: other}}]\n",
		"---\nitems:\n- metadata:\n    name: other\n",
	},
	"CRLF": {"---\r\nmetadata:\r\n  name: removed\r\n---\r\na: b\r\n", "---\n---\r\na: b\r\n"},
}

func TestEdit(t *testing.T) {
	for name, test := range edits {
		t.Run(name, func(t *testing.T) {
			edited, err := Edit(record(t, test.before), fateByName)
			require.NoError(t, err)
			release, manifest, err := decode(edited)
			require.NoError(t, err)
			assert.Equal(t, test.after, manifest)
			assert.Contains(t, string(release["config"]), "12345678901234567890")
		})
	}
}

func TestAnErrorQuotesNothing(t *testing.T) {
	for _, bad := range [][]byte{[]byte("hunter2"), record(t, "password: [hunter2")} {
		_, err := Edit(bad, fateByName)
		assert.Equal(t, errUnreadable, err)
	}
}

// A command that is run again must find nothing more to edit.
func FuzzEditIsIdempotent(f *testing.F) {
	for _, test := range edits {
		f.Add(test.before)
	}
	f.Fuzz(func(t *testing.T, manifest string) {
		edited, err := Edit(record(t, manifest), fateByName)
		if err != nil || edited == nil {
			return
		}
		again, err := Edit(edited, fateByName)
		require.NoError(t, err)
		assert.Nil(t, again)
	})
}
