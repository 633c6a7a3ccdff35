package commands_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
)

// kubectl starts kubectl with apphook installed as its plugin, and under no other name.
func kubectl(t *testing.T, e *cluster.Env, args ...string) *process {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"kubectl-apphook", "kubectl_complete-apphook"} {
		require.NoError(t, os.Symlink(cluster.Binary(t), filepath.Join(dir, name)))
	}
	p := &process{Cmd: exec.CommandContext(t.Context(), cluster.Tool(t, "kubectl"), args...)}
	p.Env, p.Stdout, p.Stderr = []string{"KUBECONFIG=" + e.Kubeconfig, "HOME=" + dir, "PATH=" + dir}, &p.stdout, &p.stderr
	require.NoError(t, p.Start())
	return p
}

func setImage(t *testing.T, e *cluster.Env, args ...string) *process {
	t.Helper()
	return kubectl(t, e, slices.Concat([]string{"apphook", "set", "image", shop, "-n", e.Namespace}, args)...)
}

func TestKubectlCompletesThePlugin(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		apply(e, "image: shop")
		assert.Equal(t, "shop\n:4\n", kubectl(t, e, "__complete", "apphook", "explain", "-n", e.Namespace, "").succeeds(t).stdout)
		assert.Contains(t, kubectl(t, e, "__complete", "apphook", "explain", "-n", "").succeeds(t).stdout, e.Namespace+"\n")
		assert.Contains(t, kubectl(t, e, "__complete", "apphook", "roll").succeeds(t).stdout, "rollback\t")
	})
}

func TestSetImageReleasesInOneWriteAndCanBeRepeated(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		e.Apply(`{apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {
  image: "shop:1", migration: {image: "shop:1", command: [echo]}, sidecars: [{name: proxy, image: "proxy:1"}],
  workers: [{name: mail, image: "shop:0", command: [mail]}]}}`, "--server-side", "--field-manager=kustomize-controller")
		e.AwaitReady(shop)

		const changes = " shop:\n  process/main: shop:1 -> shop:2\n  container/proxy: proxy:1 -> proxy:2\n  process/migrate: shop:1 -> shop:2\n"
		dry := setImage(t, e, "shop:2", "proxy=proxy:2", "--dry-run").succeeds(t)
		assert.Equal(t, "Would change"+changes, dry.stdout)
		assert.Regexp(t, `process/mail keeps shop:0.*\n.*last set by kustomize-controller`, dry.stderr)
		setImage(t, e, "shop:2", "cache=redis").fails(t, `no container or process is named "cache"`)
		setImage(t, e, "shop:2", "proxy=two words", "--dry-run").fails(t, `spec.sidecars\[0\].image`)
		setImage(t, e, "shop:2", "proxy=two words").fails(t, `spec.sidecars\[0\].image`)
		assert.EqualValues(t, 1, cluster.Get[v1alpha1.Application](e, shop).Generation)

		release := []string{"shop:2", "proxy=proxy:2", "--change-cause", "Add the wish list", "--wait"}
		assert.Contains(t, setImage(t, e, release...).succeeds(t).stdout, "Changed"+changes)
		app := cluster.Get[v1alpha1.Application](e, shop)
		assert.Equal(t, "shop:2", app.Status.Image)
		assert.Contains(t, setImage(t, e, release...).succeeds(t).stdout, "has these images already")
		assert.EqualValues(t, 2, cluster.Get[v1alpha1.Application](e, shop).Generation)
		assert.Contains(t, e.Kubectl("get", "papp", shop, "-o", "jsonpath={.metadata.managedFields[?(@.manager=='apphook')].fieldsV1}"), "f:image")

		setImage(t, e, "shop:3", "--wait").succeeds(t)
		assert.Regexp(t, `shop:2 +Succeeded +Add the wish list\n.*shop:3 +Running +-\n`, start(t, e, "history").succeeds(t).stdout)
	})
}

func TestSetImagePassesOnlyIfItsOwnImageRuns(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		apply(e, `image: "shop:1"`)
		e.AwaitReady(shop)

		overtaken := setImage(t, e, "shop:missing", "--wait")
		e.AwaitReason(shop, "ImagePullBackOff")
		setImage(t, e, "shop:2").succeeds(t)
		r := overtaken.wait()
		assert.Equal(t, result{1, r.stdout, "apphook: the images of shop were changed again while this command waited\n"}, r)

		start(t, e, "rollback").succeeds(t)
		e.AwaitReason(shop, v1alpha1.ReasonRolledBack)
		r = setImage(t, e, "shop:2", "--wait").wait()
		assert.Equal(t, 1, r.code)
		assert.Regexp(t, "`kubectl apphook rollback`(.|\n)*apphook: shop is rolled back", r.stderr)

		assert.Contains(t, setImage(t, e, "shop:3", "--wait").succeeds(t).stderr, "This ends the rollback")
		assert.Equal(t, "shop:3", cluster.Get[appsv1.Deployment](e, shop).Spec.Template.Spec.Containers[0].Image)

		r = setImage(t, e, "shop:missing", "--wait", "--timeout=3s").wait()
		assert.Equal(t, result{1, r.stdout, "apphook: shop is not ready after 3s\n"}, r)
		assert.Contains(t, r.stdout, "Ready")
	})
}
