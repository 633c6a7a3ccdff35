package adoption_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
)

func TestLeavingAndComingBackRestartNothing(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		e.Apply(secret)
		apply(e, wholeService)
		e.AwaitReady(web)
		e.Settle()
		endpointsHeld, pods, before := watchEndpoints(t, e), podNames(e), written(e)
		preview := succeed(t, e, "leave", web, "--dry-run").stdout
		require.Equal(t, before, written(e))

		manifests := succeed(t, e, "leave", web).stdout
		assert.Equal(t, preview, manifests)
		assert.Nil(t, cluster.Find[v1alpha1.Application](e, web))
		for _, text := range []string{manifests, e.Kubectl("get", "deployments,services,configmaps,cronjobs,ingresses,pdb", "--output=yaml")} {
			assert.NotRegexp(t, `kind: Application|controller-uid|spec-hash|metacontroller|dev/releases|journal`, text)
		}
		assert.NotRegexp(t, `status:|clusterIP|uid:|kind: Job`, manifests)
		assert.Equal(t, manifests, succeed(t, e, "leave", web).stdout)

		e.Apply(manifests, "--server-side")
		e.Apply(strings.ReplaceAll(manifests, "replicas: 1", "replicas: 0"), "--server-side", "--dry-run=server")
		elsewhere := e.NewNamespace()
		elsewhere.Apply(strings.ReplaceAll(manifests, "namespace: "+e.Namespace, "namespace: "+elsewhere.Namespace))
		assert.Equal(t, cluster.Get[appsv1.Deployment](e, web).Spec, cluster.Get[appsv1.Deployment](elsewhere, web).Spec)

		apply(e, wholeService)
		succeed(t, e, "adopt", web)
		endpointsHeld()
		assert.Equal(t, pods, podNames(e))
		assert.Equal(t, 2, rollouts(e))
	})
}

func TestLeavingGoesOnAfterItWasCutOff(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		apply(e, asRunning)
		e.AwaitReady(web)
		pods := podNames(e)
		first := command(t, e, "leave", web)
		require.NoError(t, first.Start())
		cluster.Await(e, web, func(app *v1alpha1.Application) bool { return app.DeletionTimestamp != nil })
		require.NoError(t, first.Process.Kill())
		assert.Error(t, first.Wait())

		assert.Contains(t, succeed(t, e, "leave", web).stdout, "kind: Deployment")
		assert.Nil(t, cluster.Find[v1alpha1.Application](e, web))
		assert.Empty(t, cluster.Get[corev1.Service](e, web).OwnerReferences)
		assert.Equal(t, pods, podNames(e))
		assert.Contains(t, run(t, e, "leave", "other").stderr, `application "other" not found`)
	})
}
