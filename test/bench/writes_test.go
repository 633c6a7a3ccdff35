package bench_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
	"github.com/apphook/apphook/test/fleet"
)

// Counts hardly depend on the machine, so unlike times they can be held to a limit.
func TestWritesPerUpdate(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the measurement reads /proc")
	}
	cluster.Dedicated(t, cluster.Config{Nodes: noNodes}, func(t *testing.T, e *cluster.Env) {
		m := measure(t, e, fleet.New(t, e, 10))
		assert.InDelta(t, 1, m.childWrites, 0, "writes to children")
		assert.Positive(t, m.statusWrites)
		// Ten updates at once can make a busy machine's control plane lag, which costs a fourth write.
		assert.LessOrEqual(t, m.statusWrites, 4.0, "status writes")
		assert.Zero(t, m.writesAtRest)
	})
}

// A Pod that takes its time gives each stage of the rollout a sync of its own. The status then
// says that the change is on its way, that the new Pod exists, and that it has taken over.
func TestWritesPerSlowUpdate(t *testing.T) {
	cluster.Dedicated(t, cluster.Config{Nodes: noNodes}, func(t *testing.T, e *cluster.Env) {
		apps, all := fleet.New(t, e, 10), e.In("")
		apps.Create("shop:1")
		apps.Await("shop:1")
		all.Settle()
		before := len(all.Writes())

		for _, m := range apps.Members {
			m.Update("shop:unready")
			cluster.Await(m.Env, m.Name, func(app *v1alpha1.Application) bool { return app.Status.Replicas == 2 })
			for _, pod := range cluster.List[corev1.Pod](m.Env, v1alpha1.ApplicationLabel+"="+m.Name) {
				if pod.Spec.Containers[0].Image == "shop:unready" {
					m.SetFate(pod.Name, cluster.Healthy)
				}
			}
			m.AwaitReady(m.Name)
		}
		all.Settle()

		counts := byResource(all.Writes()[before:])
		t.Log("writes:", counts)
		assert.Equal(t, len(apps.Members), counts["deployments"])
		assert.InDelta(t, 3, float64(counts["applications/status"])/float64(len(apps.Members)), 0.4, "status writes")
		assert.Len(t, counts, 2)
	})
}

const steppedRelease = `
apiVersion: platform.shubforge.dev/v1alpha1
kind: Application
metadata: {name: shop}
spec:
  image: shop:1
  port: {containerPort: 8080}
  routes: [{host: shop.example.com}]
  workers: [{name: mail}]
  migration: {command: [echo]}
  rollout: {canary: {steps: [{weight: 20, pauseSeconds: 3600}, {weight: 50, manual: true}]}}
`

// releaseWrites are a little above the usual counts, because a sync that is sent a stale
// object repeats a write, and two events may or may not share a sync.
var releaseWrites = map[string]int{
	"jobs": 2, "deployments": 6, "services": 11, "httproutes": 9, "configmaps": 34, "applications/status": 36,
}

func TestWritesPerRelease(t *testing.T) {
	t.Parallel()
	config := cluster.Config{
		Nodes: noNodes, CRDs: []cluster.CRD{cluster.HTTPRoute},
		Values: "{settings: {gateway: {name: public}}, controllers: {resyncPeriodSeconds: 5}}",
	}
	cluster.Dedicated(t, config, func(t *testing.T, e *cluster.Env) {
		e.Apply(steppedRelease)
		e.AwaitReady("shop")
		e.Settle()
		before := len(e.Writes())

		cluster.Patch[v1alpha1.Application](e, "shop", "spec: {image: 'shop:2'}")
		for _, pause := range []string{"pauses until", "waits for approval"} {
			at := cluster.Await(e, "shop", func(app *v1alpha1.Application) bool {
				return strings.Contains(meta.FindStatusCondition(app.Status.Conditions, v1alpha1.ConditionReady).Message, pause)
			}).Status.Release
			assert.Empty(t, writesUntilResync(e), "while the canary %s", pause)
			cluster.Patch[v1alpha1.Application](e, "shop", fmt.Sprintf("metadata: {annotations: {%s: %s/%d}}", v1alpha1.PromoteAnnotation, at.Attempt, at.Step))
		}
		e.AwaitReady("shop")
		e.Settle()

		counts := byResource(e.Writes()[before:])
		t.Log("writes:", counts)
		for resource, count := range counts {
			assert.LessOrEqual(t, count, releaseWrites[resource], resource)
		}
		assert.Len(t, counts, len(releaseWrites))
	})
}

// writesUntilResync returns the writes from when the cluster is quiet until two periodic syncs have ended.
func writesUntilResync(e *cluster.Env) []cluster.Call {
	e.Settle()
	calls, writes := len(e.Calls()), len(e.Writes())
	e.Eventually(func(c *assert.CollectT) { assert.GreaterOrEqual(c, len(syncedNames(e.Calls()[calls:])), 2) })
	return e.Writes()[writes:]
}
