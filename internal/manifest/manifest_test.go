package manifest_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/internal/manifest"
)

const (
	first      = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  text: |\n    grüß/😀\n"
	second     = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: b}\n"
	clean      = first + "---\n" + second
	firstJSON  = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"text": "grüß\/\ud83d\ude00\n"}}`
	secondJSON = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}}`
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

var sameAsClean = map[string]string{
	"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
	"BOM":              "\ufeff" + clean,
	"joined with BOMs": "\ufeff" + first + "---\n\ufeff" + second,
	"UTF-16LE":         inUTF16(binary.LittleEndian, strings.ReplaceAll(clean, "\n", "\r\n")),
	"UTF-16BE":         inUTF16(binary.BigEndian, clean),
	"no last newline":  strings.TrimSuffix(clean, "\n"),
	"empty documents":  "---\n# nothing\n---\n" + first + "--- # next\n\n---\nnull\n---\n" + second + "...\n---\n",
	"JSON stream":      "\t" + firstJSON + "\n" + secondJSON,
	"JSON array":       `[{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"text": "grüß/😀\n"}},` + secondJSON + "]",
	"JSON List":        `{"apiVersion": "v1", "kind": "List", "items": [` + firstJSON + "," + secondJSON + "]}",
	"typed list":       "apiVersion: v1\nkind: ConfigMapList\nitems:\n- {metadata: {name: a}, data: {text: \"grüß/😀\\n\"}}\n- {metadata: {name: b}}\n",
	"flow YAML":        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {text: \"grüß/😀\\n\"}}\n---\n" + secondJSON,
	"empty List":       clean + "---\napiVersion: v1\nkind: List\nitems: null\n",
	"anchors": "apiVersion: v1\nkind: List\nbase: &base {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}\n" +
		"items:\n- <<: [*base]\n  metadata: {name: a}\n  data: {text: \"grüß/😀\\n\"}\n- *base\n",
}

func objects(t testing.TB, text string) []map[string]any {
	t.Helper()
	documents, err := manifest.Read("f", strings.NewReader(text))
	require.NoError(t, err)
	var all []map[string]any
	for _, document := range documents {
		all = append(all, document.Object)
	}
	return all
}

func TestFilesAsPeopleSaveThemReadLikeACleanOne(t *testing.T) {
	want := objects(t, clean)
	require.Len(t, want, 2)
	for name, text := range sameAsClean {
		t.Run(name, func(t *testing.T) { assert.Equal(t, want, objects(t, text)) })
	}
}

func TestScalarsMeanWhatTheyDoToKubectl(t *testing.T) {
	text := second + `values: [yes, "yes", off, n, 0644, 0o17, 0x1f, 1_000, 0.5, 1e30, "1", 1.2.3, 12:30, ~, 2024-01-02, !!str 5, !!binary aGk=, 500m]` +
		"\nkeys: {80: a, on: b}\n"
	data, err := yaml.YAMLToJSON([]byte(text))
	require.NoError(t, err)
	var want map[string]any
	require.NoError(t, utiljson.Unmarshal(data, &want))
	assert.Equal(t, want, objects(t, text)[0])
}

func aliasBomb(leaf string, levels int) string {
	text := []byte(second + "a0: &a0 " + leaf + "\n")
	for i := 1; i <= levels; i++ {
		text = fmt.Appendf(text, "a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
	}
	return string(text)
}

var refused = map[string]struct{ text, want string }{
	"syntax":           {first + "---\na: b\nc: d: e\n", "f: document 2: error converting YAML to JSON: yaml: line 2: mapping values are not allowed in this context (the document starts at line 8 of the file)"},
	"Markdown":         {"```yaml\n" + first + "```\n", "cannot start any token; look for wrong indentation, a tab"},
	"no-break space":   {strings.Replace(first, "kind: ", "kind:\u00a0", 1), "line 3: could not find expected ':'"},
	"JSON comment":     {"// saved\n" + secondJSON, "line 2: mapping values are not allowed"},
	"broken JSON":      {secondJSON + "\n{\n\"a\": tru\"", "f: document 2: json: offset 80: invalid character"},
	"repeated key":     {second + "data:\n  a: x\n  a: z\n", `f: document 1: line 6: the key "a" is given twice`},
	"repeated in JSON": {secondJSON + `{"data": {"a": 1, "a": 2}}`, `f: document 2: duplicate field "data.a"`},
	"no kind":          {"# header\n---\n" + clean + "---\n# empty\n---\napiVersion: v1\n", "f: document 4: kind: must be set"},
	"CR line ends":     {strings.ReplaceAll(clean, "\n", "\r"), "f: document 1: text follows the end of the document"},
	"lost separator":   {first + "...\n" + second, "f: document 1: text follows the end of the document"},
	"escape sequence":  {"--- \x1b[2J\n", `separator: \x1b[2J`},
	"Latin-1 JSON":     {"\ufeff{\n\"a\": \"\xfc\"}", "f: line 2: not UTF-8"},
	"bad item":         {"apiVersion: v1\nkind: List\nitems: [{kind: Pod}]", "f: document 1: items[0]: apiVersion: must be set"},
	"bad items":        {"apiVersion: v1\nkind: List\nitems: {}", "f: document 1: items: must be a list"},
	"prose":            {"hello", "f: document 1: must be an object"},
	"template":         {second + "data: {{ .Values.data }}\n", ".Values.data"},
	"infinity":         {second + "count: .inf\n", "unsupported value: +Inf"},
	"merged scalar":    {second + "<<: 1\n", "map merge requires map"},
	"Latin-1":          {second + "# gr\xfc\xdf\n", "f: line 4: not UTF-8"},
	"alias bomb":       {aliasBomb("x", 12), "aliases expand to more than 8 MiB"},
	"long text bomb":   {aliasBomb(strings.Repeat("x", 1<<14), 3), "aliases expand to more than 8 MiB"},
	"alias cycle":      {second + "a: &a [*a]\n", "aliases expand to more than 8 MiB"},
	"bottomless":       {strings.Repeat("[", 20000), "exceeded max depth"},
}

func TestBadFilesAreRefusedWithTheirPlace(t *testing.T) {
	for name, test := range refused {
		t.Run(name, func(t *testing.T) {
			_, err := manifest.Read("f", strings.NewReader(test.text))
			assert.ErrorContains(t, err, test.want)
		})
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	_, err := manifest.ReadFiles([]string{"-"}, endless{})
	assert.EqualError(t, err, "stdin: larger than the limit of 16 MiB")
}

func TestADirectoryStandsForItsManifests(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"a.yml": first, "b.json": secondJSON, "README.md": "hello"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	documents, err := manifest.ReadFiles([]string{dir}, nil)
	require.NoError(t, err)
	require.Len(t, documents, 2)
	assert.Equal(t, filepath.Join(dir, "b.json")+": document 1 (ConfigMap b)", documents[1].String())
}

func TestADirectoryOfSourcesNamesItsBuilder(t *testing.T) {
	for name, builder := range map[string]string{"Chart.yaml": "`helm template`", "kustomization.yaml": "`kubectl kustomize`"} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("name: shop\n"), 0o600))
		_, err := manifest.ReadFiles([]string{dir}, nil)
		assert.ErrorContains(t, err, builder, name)
	}
}

func TestDecodeNamesTheDocumentAndField(t *testing.T) {
	documents, err := manifest.Read("f", strings.NewReader(clean+"colour: red\n"))
	require.NoError(t, err)
	var configMap corev1.ConfigMap
	require.NoError(t, documents[1].Decode(&configMap))
	assert.Equal(t, "b", configMap.Name)
	assert.EqualError(t, documents[1].DecodeStrict(&configMap), "f: document 2 (ConfigMap b): colour: unknown field")
}

func TestMarshalKeepsEveryText(t *testing.T) {
	data := map[string]any{}
	for i, text := range []string{"", "no", "0644", "1e3", "2024-01-02", "a\r\nb", " a\n\tb\n\n", "---\n", "\x7f\u0085\ufeff", "<<", "null"} {
		data[fmt.Sprint(i)] = text
	}
	want := []map[string]any{{"apiVersion": "v1", "kind": "ConfigMap", "data": data}, objects(t, second)[0]}
	text, err := manifest.Marshal(want)
	require.NoError(t, err)
	assert.Equal(t, want, objects(t, string(text)))
}

func FuzzRead(f *testing.F) {
	for _, text := range sameAsClean {
		f.Add(text)
	}
	for _, test := range refused {
		if len(test.text) < 500 {
			f.Add(test.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		documents, err := manifest.Read("f", strings.NewReader(text))
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "f: "), err)
		}
		for _, document := range documents {
			var object map[string]any
			require.NoError(t, document.Decode(&object))
			require.NotEmpty(t, object["kind"])
		}
	})
}
