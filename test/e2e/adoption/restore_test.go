package adoption_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
)

const (
	secret       = "---\n{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {PASSWORD: hunter2}}\n"
	wholeService = `image: 'web:1', replicas: 2, port: {containerPort: 8080}, envFrom: [{secretRef: {name: db}}], routes: [{host: web.example.com}],
		mounts: [{mountPath: /etc/web, files: {a: b}}], serviceAccount: {create: true}, access: {inbound: {}},
		migration: {command: [echo]}, workers: [{name: mail}], schedules: [{name: digest, schedule: '0 3 1 1 *'}]`

	// annotated is for the expose and restart controllers.
	annotated = `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: plain, annotations: {reloader.stakater.com/auto: "true"}}
spec:
  selector: {matchLabels: {app: plain}}
  template: {metadata: {labels: {app: plain}}, spec: {containers: [{name: plain, image: plain, envFrom: [{secretRef: {name: db}}]}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: plain, annotations: {expose: "true"}}, spec: {selector: {app: plain}, ports: [{port: 80}]}}
`
)

// restore creates a namespace's objects in another, as a backup tool does: with new
// UIDs, without owners or a status, without finished Jobs, and the Applications last.
func restore(t *testing.T, from, to *cluster.Env) {
	t.Helper()
	var backup unstructured.UnstructuredList
	kinds := "secrets,configmaps,serviceaccounts,restarts,deployments,ingresses,services,pdb,cronjobs,networkpolicies,papp"
	require.NoError(t, backup.UnmarshalJSON([]byte(from.Kubectl("get", kinds, "--output=json"))))
	for _, object := range backup.Items {
		if object.GetName() == "default" || object.GetName() == "kube-root-ca.crt" {
			continue
		}
		for _, path := range []string{"status", "spec.clusterIP", "spec.clusterIPs", "metadata.uid", "metadata.resourceVersion", "metadata.ownerReferences", "metadata.namespace"} {
			unstructured.RemoveNestedField(object.Object, strings.Split(path, ".")...)
		}
		text, err := json.Marshal(object.Object)
		require.NoError(t, err)
		to.Apply(string(text), "--server-side", "--field-manager=backup")
	}
}

func TestRestoreFromBackupRestartsNothing(t *testing.T) {
	onCluster(t, func(t *testing.T, old *cluster.Env) {
		old.Apply(secret + annotated)
		apply(old, wholeService)
		children := old.AwaitReady(web).Status.Children
		cluster.Await(old, "plain", func(*networkingv1.Ingress) bool { return true })
		cluster.Await(old, "deployment-plain", func(r *v1alpha1.Restart) bool { return len(r.Status.Seen) > 0 })

		e := old.NewNamespace()
		jobs := cluster.Record[batchv1.Job](e)
		restore(t, old, e)
		said := message(e.AwaitReason(web, v1alpha1.ReasonNameConflict))
		assert.Contains(t, said, "has lost its owner, as happens in a restore from a backup")
		assert.NotContains(t, said, "Delete")
		cluster.Await(e, "plain", func(s *corev1.Service) bool {
			return strings.Contains(s.Annotations["platform.shubforge.dev/expose-problem"], "apphook adopt --all")
		})
		e.Eventually(func(c *assert.CollectT) { assert.Len(c, podNames(e), 4) })
		pods := podNames(e)

		succeed(t, e, "adopt", "--all")
		assert.Subset(t, children, e.AwaitReady(web).Status.Children)
		service := cluster.Await(e, "plain", func(s *corev1.Service) bool { return s.Annotations["platform.shubforge.dev/expose-problem"] == "" })
		assert.True(t, metav1.IsControlledBy(cluster.Get[networkingv1.Ingress](e, "plain"), service))
		cluster.Await(e, "deployment-plain", func(r *v1alpha1.Restart) bool { return len(r.OwnerReferences) > 0 && len(r.Status.Seen) > 0 })
		e.AssertAtRest(web)
		assert.Equal(t, pods, podNames(e))
		assert.Empty(t, jobs.Changes(), "the migration has run already")
		assert.Contains(t, succeed(t, e, "adopt", "--all").stdout, "There is nothing to adopt.")

		// The restored Secret's new digest must outlast the excuse for it.
		e.Kubectl("annotate", "deployment/web", v1alpha1.RestoredAnnotation+"-")
		e.AssertAtRest(web)
		assert.Equal(t, pods, podNames(e))
		cluster.Patch[corev1.Secret](e, "db", "stringData: {PASSWORD: other}")
		e.Eventually(func(c *assert.CollectT) { assert.Equal(c, 6, rollouts(e)) })
		cluster.Patch[v1alpha1.Application](e, web, "spec: {envFrom: null}")
		e.AwaitReady(web)
		assert.Empty(t, cluster.Get[appsv1.Deployment](e, web).Spec.Template.Spec.Containers[0].EnvFrom)
	})
}

func TestOrphaningDeleteAndNewApplyRestartNothing(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		e.Apply(secret)
		apply(e, wholeService)
		children := e.AwaitReady(web).Status.Children
		e.Settle()
		pods, job := podNames(e), cluster.Get[batchv1.Job](e, "web-migrate")

		e.Kubectl("delete", "papp", web, "--cascade=orphan")
		assert.Contains(t, succeed(t, e, "adopt", "--all").stderr, "has left objects behind")
		before := written(e)
		apply(e, wholeService)
		assert.Contains(t, message(e.AwaitReason(web, v1alpha1.ReasonNameConflict)), "Take it back, with no restart: apphook adopt web")
		assert.Equal(t, before, written(e))

		succeed(t, e, "adopt", web)
		e.AssertAtRest(web)
		assert.Equal(t, children, e.AwaitReady(web).Status.Children)
		assert.Equal(t, pods, podNames(e))
		assert.Equal(t, job.UID, cluster.Get[batchv1.Job](e, "web-migrate").UID)
	})
}

func TestRestoreUnderALaterSpecLeavesNothingOfTheEarlier(t *testing.T) {
	onCluster(t, func(t *testing.T, old *cluster.Env) {
		apply(old, asRunning+", env: [{name: OLD, value: a}]")
		old.AwaitReady(web)
		e := old.NewNamespace()
		restore(t, old, e)
		cluster.Patch[v1alpha1.Application](e, web, "spec: {env: null}")
		succeed(t, e, "adopt", web)
		assert.Empty(t, cluster.Get[appsv1.Deployment](e, web).Spec.Template.Spec.Containers[0].Env)
		assert.Equal(t, 2, rollouts(e))
	})
}

func TestRestoredCanaryStaysAtItsStep(t *testing.T) {
	onCluster(t, func(t *testing.T, old *cluster.Env) {
		old.Apply(secret)
		apply(old, asRunning+", envFrom: [{secretRef: {name: db}}], rollout: {canary: {steps: [{weight: 50, manual: true}]}}")
		old.AwaitReady(web)
		cluster.Patch[v1alpha1.Application](old, web, "spec: {image: 'web:2'}")
		old.AwaitReason(web, v1alpha1.ReasonAwaitingPromotion)
		old.Settle()
		e := old.NewNamespace()
		restore(t, old, e)
		e.Eventually(func(c *assert.CollectT) { assert.Len(c, podNames(e), len(podNames(old))) })
		pods := podNames(e)

		succeed(t, e, "adopt", "--all")
		e.AwaitReason(web, v1alpha1.ReasonAwaitingPromotion)
		e.Settle()
		assert.Equal(t, pods, podNames(e))
	})
}
