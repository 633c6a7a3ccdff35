package faults_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
)

// unadopted is a service with a name, and the Application that is to take it over.
const unadopted = `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[1]s}
spec:
  replicas: 2
  selector: {matchLabels: {app: %[1]s}}
  template:
    metadata: {labels: {app: %[1]s}}
    spec: {containers: [{name: old, image: "` + oldImage + `", ports: [{name: web, containerPort: 8080}]}]}
---
{apiVersion: v1, kind: Service, metadata: {name: %[1]s}, spec: {selector: {app: %[1]s}, ports: [{port: 80, targetPort: web}]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: %[1]s-public}
spec: {rules: [{host: %[1]s.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: %[1]s, port: {number: 80}}}}]}}]}
---
apiVersion: platform.shubforge.dev/v1alpha1
kind: Application
metadata: {name: %[1]s}
spec: {image: "` + newImage + `", replicas: 2, podLabels: {app: %[1]s}, port: {containerPort: 8080, servicePort: 80}, routes: [{host: %[1]s.example.com}]}
`

func TestKillEachProcessDuringAdoptions(t *testing.T) {
	t.Parallel()
	cluster.Dedicated(t, cluster.Config{Witness: true}, func(t *testing.T, e *cluster.Env) {
		const batchSize = 3
		victims := []*cluster.Process{e.Hook, e.Metacontroller, e.APIServer}
		var names []string
		var manifests strings.Builder
		for i := range batchSize * len(victims) {
			names = append(names, fmt.Sprint("app-", i))
			fmt.Fprintf(&manifests, unadopted, names[i])
		}
		e.Apply(manifests.String())
		for _, name := range names {
			e.AwaitReason(name, v1alpha1.ReasonNameConflict)
			e.Eventually(func(c *assert.CollectT) {
				assert.Equal(c, 2, readyPods(cluster.List[discoveryv1.EndpointSlice](e, ""), name))
			})
		}
		record, endpoints := startRecord(e), cluster.Record[discoveryv1.EndpointSlice](e)
		ingresses, replicaSets := cluster.Record[networkingv1.Ingress](e), cluster.Record[appsv1.ReplicaSet](e)

		for i, batch := range slices.Collect(slices.Chunk(names, batchSize)) {
			t.Logf("killing %s", victims[i].Name())
			adoptAcrossKill(t, e, batch, victims[i])
		}
		for _, name := range names {
			e.AwaitReady(name)
			assert.Len(t, cluster.Get[appsv1.Deployment](e, name).Spec.Template.Spec.Containers, 1)
		}
		e.Settle()

		record.assertNothingDeleted(t)
		record.assertReadyWasTrue(t)
		assert.Empty(t, deleted(ingresses), "deleted Ingresses")
		assert.Len(t, everSeen(ingresses), len(names), "a host has one Ingress")
		assert.Len(t, everSeen(replicaSets), 2*len(names), "each Deployment rolls once")
		assertAlwaysServed(t, endpoints)
	})
}

// adoptAcrossKill times the kill to find one Deployment just taken, one command
// half done and one about to begin. Then it runs the commands again, as a user would.
func adoptAcrossKill(t *testing.T, e *cluster.Env, batch []string, victim *cluster.Process) {
	t.Helper()
	binary, home := cluster.Binary(t), t.TempDir()
	adopt := func(name string) ([]byte, error) {
		command := exec.CommandContext(t.Context(), binary, "adopt", name, "--wait=false", "--namespace", e.Namespace)
		command.Env = []string{"KUBECONFIG=" + e.Kubeconfig, "HOME=" + home}
		return command.CombinedOutput()
	}
	var commands sync.WaitGroup
	begin := func(name string) { commands.Go(func() { _, _ = adopt(name) }) }

	begin(batch[0])
	cluster.Await(e, batch[0]+"-public", func(i *networkingv1.Ingress) bool { return len(i.OwnerReferences) > 0 })
	begin(batch[1])
	cluster.Await(e, batch[0], func(d *appsv1.Deployment) bool { return len(d.OwnerReferences) > 0 })
	e.Kill(victim)
	begin(batch[2])
	e.Start(victim)
	commands.Wait()
	for _, name := range batch {
		e.Eventually(func(c *assert.CollectT) {
			output, err := adopt(name)
			require.NoError(c, err, string(output))
		})
	}
}

func everSeen[T any](history *cluster.History[T]) sets.Set[string] {
	names := sets.New[string]()
	for _, change := range history.Changes() {
		names.Insert(change.Name)
	}
	return names
}

// assertAlwaysServed checks each version of each Service's endpoints.
func assertAlwaysServed(t *testing.T, history *cluster.History[discoveryv1.EndpointSlice]) {
	t.Helper()
	var current []*discoveryv1.EndpointSlice
	for _, change := range history.Changes() {
		current = slices.DeleteFunc(current, func(slice *discoveryv1.EndpointSlice) bool { return slice.Name == change.Name })
		if change.Type != watch.Deleted {
			current = append(current, change.Object)
		}
		service := change.Object.Labels[discoveryv1.LabelServiceName]
		assert.Positive(t, readyPods(current, service), "%s at revision %d", service, change.Revision)
	}
}

func readyPods(all []*discoveryv1.EndpointSlice, service string) int {
	pods := sets.New[string]()
	for _, slice := range all {
		for _, endpoint := range slice.Endpoints {
			if slice.Labels[discoveryv1.LabelServiceName] == service && len(slice.Ports) > 0 && *endpoint.Conditions.Ready {
				pods.Insert(endpoint.TargetRef.Name)
			}
		}
	}
	return pods.Len()
}
