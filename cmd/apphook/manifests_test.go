package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRenderAndImport(t *testing.T) {
	const twins = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {containers: [{name: a, image: a}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a-mail}, spec: {template: {spec: {containers: [{name: a, image: a}]}}}}
`
	const (
		samples    = "../../crds/samples/"
		app        = "apiVersion: platform.shubforge.dev/v1alpha1\nkind: Application\nmetadata: {name: a}\n"
		routed     = app + "spec: {image: a, port: {containerPort: 80}, routes: [{}]}\n"
		configMap  = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}\n"
		deployment = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\nspec: {template: {spec: {hostPID: true, containers: [{name: a, image: a}]}}}\n"
	)
	file := func(text string) string {
		name := filepath.Join(t.TempDir(), "values.yaml")
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
		return name
	}
	for name, test := range map[string]struct {
		args          []string
		stdin         string
		fails         bool
		kinds         string
		stdout, notes string
	}{
		"the smallest has two children": {args: []string{"render", samples + "greeting-service.yaml"}, kinds: "Deployment Service"},
		"the other samples": {
			args:  []string{"render", "--settings", "../../charts/apphook/values.yaml", samples + "hello.yaml", samples + "shop.yaml"},
			kinds: "Deployment Service Deployment Service ConfigMap ServiceAccount HorizontalPodAutoscaler PodDisruptionBudget Ingress NetworkPolicy",
		},
		"other kinds are listed": {
			args: []string{"render", "-"}, stdin: configMap + "---\n" + app + "spec: {image: a}",
			kinds: "Deployment", notes: "stdin: document 1 (ConfigMap c): skipped",
		},
		"one bad Application prints none": {
			args: []string{"render", "-"}, stdin: app + "spec: {image: a}\n---\n" + app + "spec: {image: a, replicas: 0}",
			fails: true, notes: "stdin: document 2 (Application a): spec.replicas: Invalid value: 0: must be 1 or more",
		},
		"a chart's values": {
			args: []string{"render", "-n", "shop", "--settings", file("\ufeffreplicas: 2\r\nsettings: {domain: example.com}\r\n"), "-"}, stdin: routed,
			kinds: "Deployment Service Ingress", stdout: "host: a.shop.example.com",
		},
		"bare settings": {
			args: []string{"render", "--settings", file("{domain: example.com, gateway: {name: g}}"), "-"}, stdin: routed,
			kinds: "Deployment Service HTTPRoute",
		},
		"bad settings":       {args: []string{"render", "--settings", file("domian: a"), "-"}, fails: true, notes: "values.yaml: domian: unknown field"},
		"settings are due":   {args: []string{"render", "-"}, stdin: routed, fails: true, notes: "--settings"},
		"another namespace":  {args: []string{"render", "-n", "b", "-"}, stdin: strings.Replace(routed, "name: a", "name: a, namespace: c", 1), fails: true, notes: "metadata.namespace"},
		"nothing to render":  {args: []string{"render", "-"}, stdin: configMap, fails: true, notes: "no Application"},
		"no file":            {args: []string{"render"}, fails: true, notes: "needs a file"},
		"a file that is not": {args: []string{"render", "absent.yaml"}, fails: true, notes: "absent.yaml"},
		"a loss is named": {
			args: []string{"import", "-"}, stdin: deployment,
			kinds: "Application", notes: "stdin: document 1 (Deployment a): spec.template.spec.hostPID: not carried over",
		},
		"a loss fails --strict": {args: []string{"import", "--strict", "-"}, stdin: deployment, fails: true, kinds: "Application", notes: "--strict"},
		"one bad Deployment spares the others": {
			args: []string{"import", "-"}, stdin: deployment + "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: b}}",
			fails: true, kinds: "Application", notes: "1 of 2 Deployments could not be imported",
		},
		"--group folds what shares an image": {
			args: []string{"import", "--group", "-"}, stdin: twins, kinds: "Application", notes: "is now a worker of a, as the Deployment a-mail",
		},
		"--group counts its workers": {
			args: []string{"import", "--group", "-"}, stdin: twins + "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: b}}",
			fails: true, kinds: "Application", notes: "1 of 3 Deployments could not be imported",
		},
		"the values that the platform lacks come last, and fail --strict": {
			args: []string{"import", "--strict", "-"}, fails: true, kinds: "Application", notes: "chart:\nsettings:\n  allowedIngressClasses:\n  - internal\n",
			stdin: `{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}}}
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: {app: a}, ports: [{port: 80}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {ingressClassName: internal, defaultBackend: {service: {name: a, port: {number: 80}}}}}`,
		},
		"nothing to import": {args: []string{"import", "-"}, stdin: configMap, fails: true, notes: "no apps/v1 Deployment"},
		"a name stays on its line": {
			args: []string{"import", "-"}, stdin: `{apiVersion: v1, kind: Secret, metadata: {name: "a\nb"}}`, fails: true, notes: `("Secret a\nb")`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var stdout, stderr strings.Builder
			code := run(t.Context(), test.args, strings.NewReader(test.stdin), &stdout, &stderr)
			assert.Equal(t, test.fails, code != 0, stderr.String())
			var kinds []string
			for _, match := range regexp.MustCompile(`(?m)^kind: (\w+)`).FindAllStringSubmatch(stdout.String(), -1) {
				kinds = append(kinds, match[1])
			}
			assert.Equal(t, test.kinds, strings.Join(kinds, " "))
			assert.Contains(t, stdout.String(), test.stdout)
			assert.Contains(t, stderr.String(), test.notes)
			assert.Equal(t, test.notes == "", stderr.Len() == 0, stderr.String())
		})
	}
}
