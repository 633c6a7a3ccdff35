package commands_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
)

// These tests try what docs/guides/habits.md says and no other test shows.

func TestKubectlHabits(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		run := func(line string) string { return e.Kubectl(strings.Fields(line)...) }
		settled := func() *appsv1.Deployment {
			start(t, e, "explain", "--wait").succeeds(t)
			return cluster.Get[appsv1.Deployment](e, shop)
		}
		apply(e, `image: "shop:1", port: {containerPort: 8080}, env: [{name: A, value: a}], workers: [{name: mail}]`)
		settled()

		assert.Len(t, strings.Fields(run("get pods -o name -l platform.shubforge.dev/application=shop")), 1)
		assert.Contains(t, run("get pods -o name -l platform.shubforge.dev/part-of=shop"), "shop-mail-")
		assert.Contains(t, run("get all -o name"), "application.platform.shubforge.dev/shop")
		assert.Contains(t, run("explain papp.spec.rollout"), "autoRollback")
		for _, line := range []string{
			"set image papp/shop application=shop:2", "set env papp/shop B=b", "rollout status papp/shop", "rollout restart papp/shop",
			"logs papp/shop", "exec papp/shop -- ls", "port-forward papp/shop 8080",
		} {
			_, err := e.TryKubectl(strings.Fields(line)...)
			assert.ErrorContains(t, err, `no kind "Application" is registered`, line)
		}

		run(`patch papp/shop --type=json -p [{"op":"add","path":"/spec/env/-","value":{"name":"B","value":"b"}}]`)
		run(`patch papp/shop --type=merge -p {"spec":{"resources":{"requests":{"cpu":"200m"}}}}`)
		run("scale papp/shop --replicas=3")
		deployment := settled()
		assert.Len(t, deployment.Spec.Template.Spec.Containers[0].Env, 2)
		assert.Equal(t, "200m", deployment.Spec.Template.Spec.Containers[0].Resources.Requests.Cpu().String())
		assert.EqualValues(t, 3, *deployment.Spec.Replicas)

		run("rollout restart deployment/shop")
		run("set image deployment/shop application=shop:2")
		run("scale deployment/shop --replicas=0")
		cluster.Await(e, shop, func(d *appsv1.Deployment) bool {
			return d.Spec.Template.Spec.Containers[0].Image == "shop:1" && *d.Spec.Replicas == 3
		})
		assert.Contains(t, settled().Spec.Template.Annotations, "kubectl.kubernetes.io/restartedAt")

		_, err := e.TryKubectl("scale", "papp/shop", "--replicas=0")
		assert.ErrorContains(t, err, "suspend")
		run(`patch papp/shop --type=merge -p {"spec":{"suspend":true}}`)
		assert.Zero(t, *settled().Spec.Replicas)
	})
}

func TestHelmHabits(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		chart := t.TempDir()
		require.NoError(t, os.Mkdir(filepath.Join(chart, "templates"), 0o750))
		require.NoError(t, os.WriteFile(filepath.Join(chart, "Chart.yaml"), []byte("{apiVersion: v2, name: shop, version: 1.0.0}"), 0o600))
		require.NoError(t, os.WriteFile(filepath.Join(chart, "templates", "shop.yaml"),
			[]byte("apiVersion: "+v1alpha1.APIVersion+"\nkind: Application\nmetadata: {name: shop}\nspec:\n  image: {{ .Values.image }}\n"), 0o600))
		helm := func(args ...string) error {
			_, err := e.TryHelm(append(args, "--namespace", e.Namespace)...)
			return err
		}
		runs := func() string { return cluster.Get[v1alpha1.Application](e, shop).Status.Image }

		require.NoError(t, helm("upgrade", "--install", shop, chart, "--set", "image=shop:1", "--wait"))
		require.NoError(t, helm("upgrade", shop, chart, "--set", "image=shop:2", "--wait"))
		assert.Equal(t, "shop:2", runs())
		require.NoError(t, helm("rollback", shop, "--wait"))
		assert.Equal(t, "shop:1", runs())

		assert.Contains(t, setImage(t, e, "shop:3").succeeds(t).stderr, "last set by helm")
		require.ErrorContains(t, helm("upgrade", shop, chart, "--set", "image=shop:4"), `conflict with "apphook"`)
		require.NoError(t, helm("upgrade", shop, chart, "--set", "image=shop:4", "--wait", "--force-conflicts"))
		assert.Equal(t, "shop:4", runs())

		require.NoError(t, helm("uninstall", shop))
		cluster.AwaitGone[appsv1.Deployment](e, shop)
	})
}
