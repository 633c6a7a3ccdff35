package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/apphook/apphook/server"
)

const savedRequest = `{"parent": {"apiVersion": "platform.shubforge.dev/v1alpha1", "kind": "Application",
  "metadata": {"name": "shop", "namespace": "shop"}, "spec": {"image": "shop:1"}}}`

func TestReplayAnswersAsTheServerDoes(t *testing.T) {
	served := httptest.NewRecorder()
	server.New(server.Options{}).ServeHTTP(served,
		httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/customize", strings.NewReader(savedRequest)))
	file := filepath.Join(t.TempDir(), "request.json")
	require.NoError(t, os.WriteFile(file, []byte(savedRequest), 0o600))
	assert.JSONEq(t, served.Body.String(), invoke(t, "", "replay", file, "--hook=/customize").stdout)
}

func TestReplayTime(t *testing.T) {
	transitionIn := func(year string) string { return `lastTransitionTime: "` + year + `-01-01T12:00:00Z"` }
	scenario := "request: " + savedRequest + "\n"
	assert.Contains(t, invoke(t, savedRequest, "replay", "-", "-oyaml", "--now=2041-01-01T12:00:00Z").stdout, transitionIn("2041"))
	assert.Contains(t, invoke(t, scenario, "replay", "-", "-oyaml").stdout, transitionIn("2030"))
	scenario += "now: 2042-01-01T12:00:00Z\n"
	assert.Contains(t, invoke(t, scenario, "replay", "-", "-oyaml").stdout, transitionIn("2042"))
	assert.Contains(t, invoke(t, scenario, "replay", "-", "-oyaml", "--now=2043-01-01T12:00:00Z").stdout, transitionIn("2043"))
}

func TestReplayRefuses(t *testing.T) {
	for _, test := range []struct{ stdin, flag, want string }{
		{strings.Replace(savedRequest, "image", "imago", 1), "", "stdin: parent.spec.imago: unknown field"},
		{"parent: {spec: {imago: a}}", "", "stdin: taken for an Application, as it names no kind: parent.spec.imago: unknown field"},
		{"kind: Application", "", "stdin: not a hook request: it has no parent and no object"},
		{"object: {kind: Pod}", "", `stdin: object.kind: no hook is called for "Pod"`},
		{strings.Repeat(" ", server.MaxBodyBytes+1), "", "stdin: the body is over the limit of 32 MiB"},
		{savedRequest, "--hook=/nope", `stdin: no hook is served at "/nope": use one of /sync, /customize`},
		{savedRequest, "--now=noon", "--now: must be a time such as"},
		{savedRequest, "--output=xml", `--output "xml": use json or yaml`},
	} {
		got := invoke(t, test.stdin, strings.Fields("replay - "+test.flag)...)
		assert.Equal(t, 1, got.code, test.want)
		assert.Empty(t, got.stdout)
		assert.Contains(t, got.stderr, "apphook: "+test.want)
	}
}
