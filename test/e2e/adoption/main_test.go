// Package adoption_test moves running services in and out of Applications on a real control plane.
package adoption_test

import (
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
)

func TestMain(m *testing.M) { cluster.Main(m) }

const (
	web = "web"
	// allKinds are those that the tests' services have.
	allKinds = "deployments,services,ingresses,hpa,pdb,configmaps,secrets,cronjobs,jobs,serviceaccounts,networkpolicies"
)

// running is a small service that nobody manages.
const running = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "web:1", env: [{name: OLD, value: "1"}], ports: [{name: web, containerPort: 8080}]}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: web}]}
`

// asRunning is the spec that takes it over.
const asRunning = "image: 'web:1', replicas: 2, containerName: web, podLabels: {app: web}, port: {containerPort: 8080, servicePort: 80}"

var config = cluster.Config{Values: "settings: {domain: example.com, allowedIngressClasses: [nginx]}", Manifests: helmReleaseCRD}

func onCluster(t *testing.T, test func(*testing.T, *cluster.Env)) {
	t.Helper()
	t.Parallel()
	cluster.Shared(t, config, test)
}

func start(e *cluster.Env, manifests string) {
	e.Apply(manifests)
	e.Kubectl("rollout", "status", "deployment/web", "--timeout=2m")
}

func apply(e *cluster.Env, fields string) {
	e.Apply(fmt.Sprintf("---\n{apiVersion: %s, kind: Application, metadata: {name: web}, spec: {%s}}", v1alpha1.APIVersion, fields))
}

func message(app *v1alpha1.Application) string {
	return meta.FindStatusCondition(app.Status.Conditions, v1alpha1.ConditionReady).Message
}

type result struct {
	code           int
	stdout, stderr string
}

func command(t *testing.T, e *cluster.Env, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), cluster.Binary(t), append(args, "-n", e.Namespace)...)
	command.Env = []string{"KUBECONFIG=" + e.Kubeconfig, "HOME=" + t.TempDir()}
	return command
}

func run(t *testing.T, e *cluster.Env, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	process := command(t, e, args...)
	process.Stdout, process.Stderr = &stdout, &stderr
	_ = process.Run()
	return result{process.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func succeed(t *testing.T, e *cluster.Env, args ...string) result {
	t.Helper()
	r := run(t, e, args...)
	require.Zero(t, r.code, "%s%s", r.stdout, r.stderr)
	return r
}

// written lists every object with what a write to it would change. Controllers write only the status.
func written(e *cluster.Env) string {
	return e.Kubectl("get", allKinds, "--output=jsonpath={range .items[*]}{.kind} {.metadata.name} {.metadata.labels} {.metadata.annotations} {.metadata.ownerReferences} {.spec} {.data}{'\\n'}{end}")
}

func podNames(e *cluster.Env) []string {
	var names []string
	for _, pod := range cluster.List[corev1.Pod](e, "") {
		if pod.DeletionTimestamp == nil && pod.Status.Phase == corev1.PodRunning {
			names = append(names, pod.Name)
		}
	}
	return names
}

func rollouts(e *cluster.Env) int {
	return len(cluster.List[appsv1.ReplicaSet](e, ""))
}

// watchEndpoints returns a check that the Service has had two ready Pods behind
// its port at every moment since, and under one name.
func watchEndpoints(t *testing.T, e *cluster.Env) (check func()) {
	t.Helper()
	const ofWeb = discoveryv1.LabelServiceName + "=" + web
	name := cluster.Get[corev1.Service](e, web).Spec.Ports[0].Name
	ready := func(all []*discoveryv1.EndpointSlice) int {
		pods := map[string]bool{}
		for _, slice := range all {
			for _, endpoint := range slice.Endpoints {
				if *endpoint.Conditions.Ready && len(slice.Ports) == 1 && *slice.Ports[0].Port == 8080 && *slice.Ports[0].Name == name {
					pods[endpoint.TargetRef.Name] = true
				}
			}
		}
		return len(pods)
	}
	e.Eventually(func(c *assert.CollectT) { assert.Equal(c, 2, ready(cluster.List[discoveryv1.EndpointSlice](e, ofWeb))) })
	history := cluster.Record[discoveryv1.EndpointSlice](e)
	return func() {
		t.Helper()
		e.Settle()
		current := map[string]*discoveryv1.EndpointSlice{}
		for _, change := range history.Changes() {
			if change.Object.Labels[discoveryv1.LabelServiceName] != web {
				continue
			}
			if current[change.Name] = change.Object; change.Type == watch.Deleted {
				delete(current, change.Name)
			}
			assert.GreaterOrEqual(t, ready(slices.Collect(maps.Values(current))), 2, "at revision %d", change.Revision)
		}
	}
}
