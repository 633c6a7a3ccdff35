package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func invokeAs(t *testing.T, program string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := runAs(t.Context(), "/usr/local/bin/"+program, args, nil, &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

func TestPluginsHelpNamesKubectl(t *testing.T) {
	topics := [][]string{{}, {"set", "image"}}
	for _, command := range newRootCommand().Commands() {
		topics = append(topics, []string{command.Name()})
	}
	for _, topic := range topics {
		help := invokeAs(t, pluginProgram, append(topic, "--help")...).stdout
		assert.Contains(t, help, "Usage:\n  kubectl apphook "+strings.Join(topic, " "))
		assert.NotRegexp(t, `(?m)^ +apphook |&& apphook |kubectl kubectl|completion bash`, help)
	}
}

func TestPluginsAdviceNamesKubectl(t *testing.T) {
	c := newFakeCluster(t, "status: {observedGeneration: 2, conditions: [{type: Ready, reason: Why, message: 'apphook cannot. Run `apphook abort shop`.'}]}")
	const want = "apphook: shop has no failed migration or aborted canary. Its status is Why: apphook cannot. Run `%sapphook abort shop`.\n"
	assert.Equal(t, strings.Replace(want, "%s", "kubectl ", 1), invokeAs(t, pluginProgram, c.args("retry")...).stderr)
	assert.Equal(t, strings.Replace(want, "%s", "", 1), c.invoke("retry").stderr)
	assert.Equal(t, "apphook: unknown command \"env\" for \"kubectl apphook set\"\n", invokeAs(t, pluginProgram, "set", "env").stderr)
}

func TestCompletionAsksTheCluster(t *testing.T) {
	c := newFakeCluster(t, "spec: {image: shop, sidecars: [{name: proxy}], workers: [{name: mail}]}")
	list := func(path string, names ...string) {
		c.answer("GET "+path, "{apiVersion: v1, kind: List, items: [{kind: Any, metadata: {name: "+strings.Join(names, "}}, {kind: Any, metadata: {name: ")+"}}]}")
	}
	list("/api/v1/namespaces", "default", "retail")
	list("/apis/platform.shubforge.dev/v1alpha1/namespaces/default/applications", "cart", "shop")
	list("/apis/platform.shubforge.dev/v1alpha1/namespaces/retail/applications", "till")
	c.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "no", http.StatusForbidden) })
	t.Setenv("KUBECONFIG", c.kubeconfig)

	// The number at the end tells the shell not to offer files, and with 6 not to add a space either.
	for line, want := range map[string]string{
		"explain ":           "cart shop :4",
		"explain cart ":      "shop :4",
		"rollback s":         "shop :4",
		"rollback shop ":     ":4",
		"logs -n retail ":    "till :4",
		"logs -n forbidden ": ":4",
		"history -n r":       "retail :4",
		"diff --context ":    "c :4",
		"set image ":         "cart shop :4",
		"set image shop ":    "main= application= proxy= mail= :6",
		"set image shop p":   "proxy= :6",
	} {
		got := invokeAs(t, completionProgram, strings.Split(line, " ")...)
		assert.Equal(t, want, strings.Join(strings.Fields(got.stdout), " "), line)
	}
}
