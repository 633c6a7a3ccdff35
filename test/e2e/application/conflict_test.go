package application_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
)

func TestForeignServiceIsLeftAlone(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		e.Kubectl("create", "service", "clusterip", shop, "--tcp=5432")
		foreign := cluster.Get[corev1.Service](e, shop)
		e.Settle()

		create(t, e, "{image: 'shop:1', port: {containerPort: 8080}, routes: [{host: shop.example.com}]}")
		assert.Contains(t, message(e.AwaitReason(shop, v1alpha1.ReasonNameConflict)), "Service/shop")
		cluster.Await(e, shop, func(app *v1alpha1.Application) bool { return holds(app, v1alpha1.ConditionAvailable) })
		assert.Equal(t, foreign, cluster.Get[corev1.Service](e, shop))
		assert.Nil(t, cluster.Find[networkingv1.Ingress](e, shop), "it would publish the foreign Service")

		cluster.Delete[corev1.Service](e, shop)
		e.AwaitReady(shop)
	})
}

func TestForeignDeploymentIsLeftAlone(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		e.Kubectl("create", "deployment", shop, "--image=foreign:1")
		foreign := cluster.Await(e, shop, func(d *appsv1.Deployment) bool { return d.Status.AvailableReplicas == 1 })

		create(t, e, smallest)
		assert.Contains(t, message(e.AwaitReason(shop, v1alpha1.ReasonNameConflict)), "Deployment/shop")
		assert.Nil(t, cluster.Find[corev1.Service](e, shop), "it would be in the way of an adoption")

		change(e, "autoscaling: {minReplicas: 2, maxReplicas: 3}, resources: {requests: {cpu: 100m}}")
		e.AwaitReason(shop, v1alpha1.ReasonNameConflict)
		assert.Nil(t, cluster.Find[autoscalingv2.HorizontalPodAutoscaler](e, shop), "it would scale the foreign Deployment")
		assert.Equal(t, foreign.Spec, deployment(e).Spec)
		assert.Empty(t, deployment(e).OwnerReferences)

		change(e, "autoscaling: null")
		e.AwaitReason(shop, v1alpha1.ReasonNameConflict)
		cluster.Delete[appsv1.Deployment](e, shop)
		e.AwaitReady(shop)
	})
}

func TestForeignServiceAccountIsNotTakenOver(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		e.Kubectl("create", "serviceaccount", shop)
		foreign := cluster.Get[corev1.ServiceAccount](e, shop)
		create(t, e, "{image: 'shop:1', serviceAccount: {create: true}}")
		e.AwaitReason(shop, v1alpha1.ReasonNameConflict)

		change(e, "serviceAccount: {create: null, name: shop}")
		e.AwaitReady(shop)
		assert.Equal(t, foreign, cluster.Get[corev1.ServiceAccount](e, shop))
	})
}

func TestInvalidSpecHoldsEverything(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		createReady(t, e, `{image: 'shop:1', replicas: 2, port: {containerPort: 8080}, serviceAccount: {create: true},
			service: {type: NodePort, annotations: {ours: x}}, routes: [{host: shop.example.com}], access: {inbound: {}},
			mounts: [{mountPath: /etc/shop, files: {a: b}}]}`)
		e.Kubectl("rollout", "restart", "deployment/shop")
		e.Kubectl("annotate", "service/shop", "theirs=x")
		awaitRevision(e, 2)
		children := e.AwaitReady(shop).Status.Children
		service := cluster.Get[corev1.Service](e, shop)

		// Admission counts characters, and each of these takes six bytes as JSON.
		change(e, "image: 'shop:2', args: ['"+strings.Repeat("<", 6000)+"']")
		assert.Contains(t, message(e.AwaitReason(shop, v1alpha1.ReasonInvalidSpec)), "32 KiB")
		e.AssertAtRest(shop)
		assert.Equal(t, children, cluster.Get[v1alpha1.Application](e, shop).Status.Children)

		change(e, "image: 'shop:1', args: null")
		e.AwaitReady(shop)
		assert.Equal(t, 2, revision(t, e))
		after := cluster.Get[corev1.Service](e, shop)
		assert.Equal(t, service.Spec, after.Spec)
		assert.Subset(t, after.Annotations, map[string]string{"ours": "x", "theirs": "x"})
	})
}
