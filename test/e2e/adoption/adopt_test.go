package adoption_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
)

func helm(t *testing.T, e *cluster.Env, args ...string) {
	t.Helper()
	_, err := e.TryHelm(append(args, "--namespace", e.Namespace)...)
	require.NoError(t, err)
}

func TestHelmReleaseIsAdoptedInPlace(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		const chart = "test/e2e/adoption/testdata/chart"
		// Server-side apply, which is Helm 4's default, refuses the variable that is set twice.
		helm(t, e, "install", web, chart, "--server-side=false")
		helm(t, e, "upgrade", web, chart, "--server-side=false")
		e.Kubectl("rollout", "status", "deployment/web", "--timeout=2m")
		endpointsHeld, ingresses := watchEndpoints(t, e), cluster.Record[networkingv1.Ingress](e)
		before, deployment, service := written(e), cluster.Get[appsv1.Deployment](e, web), cluster.Get[corev1.Service](e, web)

		apply(e, `image: 'web:1', containerName: web, podLabels: {app: web}, port: {containerPort: 8080, servicePort: 80}, service: {type: NodePort},
			env: [{name: FIRST, value: a}, {name: OPTS, value: -Xmx1g -Ddebug}], envFrom: [{secretRef: {name: db}}], resources: {requests: {cpu: 100m}},
			autoscaling: {minReplicas: 2, maxReplicas: 4}, routes: [{host: web.example.com}], schedules: [{name: digest, schedule: '0 3 1 1 *', omit: {podLabels: [app]}}]`)
		assert.Contains(t, message(e.AwaitReason(web, v1alpha1.ReasonNameConflict)), "apphook adopt web -n "+e.Namespace+" --dry-run")
		preview := succeed(t, e, "adopt", web, "--dry-run")
		assert.Contains(t, preview.stdout, "PodDisruptionBudget/web-pdb: replaced by PodDisruptionBudget/web")
		assert.Regexp(t, `(?m)^- +- name: OLD$`, preview.stdout)
		assert.Contains(t, preview.stderr, "`helm uninstall web` will still delete ConfigMap/dashboards.")
		require.Equal(t, before, written(e), "neither the Application nor the dry run may change anything")

		succeed(t, e, "adopt", web)
		app := e.AwaitReady(web)
		endpointsHeld()
		adopted := cluster.Get[appsv1.Deployment](e, web)
		assert.Equal(t, deployment.UID, adopted.UID)
		assert.Equal(t, 2, rollouts(e))
		require.Len(t, adopted.Spec.Template.Spec.Containers, 1)
		assert.Equal(t, []corev1.EnvVar{{Name: "FIRST", Value: "a"}, {Name: "OPTS", Value: "-Xmx1g -Ddebug"}}, adopted.Spec.Template.Spec.Containers[0].Env)
		assert.NotContains(t, adopted.Spec.Template.Annotations, "checksum/config")
		after := cluster.Get[corev1.Service](e, web)
		assert.Equal(t, []any{service.UID, service.Spec.ClusterIP, service.Spec.Ports[0].NodePort}, []any{after.UID, after.Spec.ClusterIP, after.Spec.Ports[0].NodePort})
		assert.Equal(t, map[string]string{v1alpha1.ApplicationLabel: web}, after.Spec.Selector)
		for _, change := range ingresses.Changes() {
			assert.Equal(t, "web-public", change.Name, "a second Ingress for the host")
			assert.Equal(t, new("nginx"), change.Object.Spec.IngressClassName)
		}
		assert.True(t, metav1.IsControlledBy(cluster.Get[networkingv1.Ingress](e, "web-public"), app))
		assert.Nil(t, cluster.Find[policyv1.PodDisruptionBudget](e, "web-pdb"))
		assert.Nil(t, cluster.Find[autoscalingv2.HorizontalPodAutoscaler](e, "web-hpa"))
		e.AssertAtRest(web)
		assert.Contains(t, succeed(t, e, "adopt", web).stdout, "There is nothing to adopt.")

		pods := podNames(e)
		_, err := e.TryHelm("upgrade", web, chart, "--namespace", e.Namespace)
		assert.ErrorContains(t, err, "invalid ownership metadata")
		helm(t, e, "uninstall", web)
		assert.Nil(t, cluster.Find[corev1.ConfigMap](e, "dashboards"))
		assert.NotNil(t, cluster.Find[corev1.Secret](e, "db"))
		e.Settle()
		assert.Equal(t, app.Status.Children, e.AwaitReady(web).Status.Children)
		assert.Equal(t, deployment.UID, cluster.Get[appsv1.Deployment](e, web).UID)
		assert.Equal(t, service.UID, cluster.Get[corev1.Service](e, web).UID)
		assert.Equal(t, pods, podNames(e))

		cluster.Patch[v1alpha1.Application](e, web, "spec: {podLabels: null, schedules: null, envFrom: null}")
		e.AwaitReady(web)
		endpointsHeld()
		template := cluster.Get[appsv1.Deployment](e, web).Spec.Template
		assert.Empty(t, template.Spec.Containers[0].EnvFrom)
		assert.Subset(t, template.Labels, map[string]string{"app": web, "tier": "front"}, "the selector asks for these")
	})
}

func TestLabellingByHandAdoptsToo(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		start(e, running)
		endpointsHeld := watchEndpoints(t, e)
		apply(e, asRunning)
		app := e.AwaitReason(web, v1alpha1.ReasonNameConflict)
		e.Kubectl("label", "service/web", "deployment/web", "controller-uid="+string(app.UID))
		cluster.Await(e, web, func(s *corev1.Service) bool {
			return s.Spec.Selector[v1alpha1.ApplicationLabel] == web && len(s.Spec.Selector) == 1
		})
		endpointsHeld()
	})
}

func TestWholeServiceMigratesFirstAndCanariesAfterwards(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		start(e, running+`---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web-mail}
spec:
  selector: {matchLabels: {app: mail}}
  template: {metadata: {labels: {app: mail}}, spec: {containers: [{name: mail, image: "web:1"}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: web-digest}
spec:
  schedule: "0 3 1 1 *"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: old, image: "web:1"}]}}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: web-migrate}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: old, image: "web:1", command: [echo]}]}}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec: {podSelector: {matchLabels: {app: web}}, policyTypes: [Ingress], ingress: [{}]}
`)
		e.Kubectl("rollout", "status", "deployment/web-mail", "--timeout=2m")
		endpointsHeld, worker, policies := watchEndpoints(t, e), cluster.Get[appsv1.Deployment](e, "web-mail"), cluster.Record[networkingv1.NetworkPolicy](e)
		apply(e, asRunning+`, access: {inbound: {}}, migration: {command: [echo], omit: {podLabels: [app]}}, workers: [{name: mail, podLabels: {app: mail}}],
			schedules: [{name: digest, schedule: '0 3 1 1 *', omit: {podLabels: [app]}}], rollout: {canary: {steps: [{weight: 50, manual: true}]}}`)
		succeed(t, e, "adopt", web)
		endpointsHeld()
		assert.Equal(t, 4, rollouts(e))
		assert.Equal(t, worker.UID, cluster.Get[appsv1.Deployment](e, "web-mail").UID)
		assert.Equal(t, web, cluster.Get[batchv1.Job](e, "web-migrate").Spec.Template.Spec.Containers[0].Name)
		if containers := cluster.Get[batchv1.CronJob](e, "web-digest").Spec.JobTemplate.Spec.Template.Spec.Containers; assert.Len(t, containers, 1) {
			assert.Equal(t, web, containers[0].Name)
		}
		for _, policy := range policies.Of(web) {
			assert.NotEmpty(t, policy.Spec.PodSelector.MatchLabels, "an empty selector covers the whole namespace")
		}
		assert.Equal(t, networkingv1.NetworkPolicySpec{
			PodSelector: metav1.LabelSelector{MatchLabels: map[string]string{v1alpha1.ApplicationLabel: web}}, PolicyTypes: []networkingv1.PolicyType{"Ingress"},
		}, cluster.Get[networkingv1.NetworkPolicy](e, web).Spec)
		e.AssertAtRest(web)

		cluster.Patch[v1alpha1.Application](e, web, "spec: {image: 'web:2'}")
		e.AwaitReason(web, v1alpha1.ReasonAwaitingPromotion)
		before := written(e)
		assert.Contains(t, run(t, e, "leave", web).stderr, "web has a canary")
		assert.Equal(t, before, written(e))
		succeed(t, e, "promote", web)
		assert.Equal(t, "web:2", e.AwaitReady(web).Status.Image)
		endpointsHeld()
	})
}

func TestFailedAdoptionKeepsTheOldPodsAndCanBeUndone(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		start(e, running)
		endpointsHeld, pods := watchEndpoints(t, e), podNames(e)
		apply(e, strings.Replace(asRunning, "web:1", "crash", 1))
		succeed(t, e, "adopt", web, "--wait=false")
		e.AwaitReason(web, v1alpha1.ReasonCrashLoopBackOff)
		e.AssertAtRest(web)

		file := filepath.Join(t.TempDir(), "web.yaml")
		require.NoError(t, os.WriteFile(file, []byte(e.Kubectl("get", "papp/web", "--output=yaml")), 0o600))
		assert.Regexp(t, `selector:\n- +app: web\n`, run(t, e, "diff", file).stdout, "the Service has yet to lose its old selector")

		succeed(t, e, "leave", web)
		e.Kubectl("rollout", "undo", "deployment/web")
		e.Eventually(func(c *assert.CollectT) { assert.Equal(c, pods, podNames(e)) })
		endpointsHeld()
	})
}

func TestSpecIsCheckedAgainAfterACutOff(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		start(e, running+"---\n"+ingress("public", "ingressClassName: nginx"))
		apply(e, routed)
		app := e.AwaitReason(web, v1alpha1.ReasonNameConflict)
		e.Kubectl("label", "ingress/public", "service/web", "controller-uid="+string(app.UID), v1alpha1.ApplicationLabel+"="+web)
		cluster.Await(e, web, func(s *corev1.Service) bool { return len(s.OwnerReferences) > 0 })

		apply(e, strings.Replace(asRunning, "8080", "9090", 1))
		e.Settle()
		assertRefused(t, e, "Ingress/public has been adopted already, and would be deleted")
		assertRefused(t, e, "leads from 80 to 8080 and the spec to 9090")
		apply(e, routed)
		succeed(t, e, "adopt", web)
		assert.Len(t, cluster.List[networkingv1.Ingress](e, ""), 1)
	})
}

func TestAdoptionGoesOnAfterItWasCutOff(t *testing.T) {
	t.Parallel()
	cluster.Dedicated(t, cluster.Config{}, func(t *testing.T, e *cluster.Env) {
		start(e, running)
		endpointsHeld := watchEndpoints(t, e)
		apply(e, asRunning)
		e.AwaitReason(web, v1alpha1.ReasonNameConflict)

		e.Kill(e.Metacontroller)
		first := command(t, e, "adopt", web)
		require.NoError(t, first.Start())
		cluster.Await(e, web, func(s *corev1.Service) bool { return s.Labels["controller-uid"] != "" })
		require.NoError(t, first.Process.Kill())
		assert.Error(t, first.Wait())
		e.Start(e.Metacontroller)
		cluster.Await(e, web, func(s *corev1.Service) bool { return len(s.OwnerReferences) > 0 })
		e.Settle()
		assert.Equal(t, 1, rollouts(e))

		succeed(t, e, "adopt", web)
		endpointsHeld()
		assert.Equal(t, 2, rollouts(e))
		assert.Empty(t, cluster.Get[appsv1.Deployment](e, web).Spec.Template.Spec.Containers[0].Env)
	})
}
