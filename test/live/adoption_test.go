package live

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/apphook/apphook/test/cluster"
)

// plainService has a selector of its own, and a port without a name that leads to one by name.
const plainService = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  replicas: 2
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {labels: {app: shop}}
    spec:
      containers:
      - name: old
        image: %q
        args: [-answer=plain, "-listen=:8080"]
        ports: [{name: web, containerPort: 8080}]
        readinessProbe: {tcpSocket: {port: web}}
        lifecycle: {preStop: {sleep: {seconds: 5}}}
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec: {selector: {app: shop}, ports: [{port: 80, targetPort: web}]}
`

// The test is not parallel, so that no broken Pod competes for the node.
func TestAdoptingAndLeavingLoseNoRequest(t *testing.T) {
	n := newNamespace(t)
	n.kubectl(fmt.Appendf(nil, plainService, n.image), "apply", "--filename=-")
	n.kubectl(nil, "rollout", "status", "deployment/shop")
	users := n.callService()
	users.awaitSteady("plain")

	const spec = "{replicas: 2, podLabels: {app: shop}, args: [-answer=adopted, '-listen=:8080'], port: {containerPort: 8080, servicePort: 80}}"
	n.apply(spec)
	n.command("adopt")
	users.awaitSteady("adopted")
	var pods []string
	n.eventually(func(c *assert.CollectT) {
		pods = n.podNames(c)
		assert.Len(c, pods, 2)
	})

	manifests, err := n.apphook("leave").Output()
	require.NoError(t, err)
	n.kubectl(manifests, "apply", "--filename=-")
	users.next(steadyAnswers)
	assert.Equal(t, pods, n.podNames(t))

	n.apply(spec)
	n.command("adopt")
	users.assertAnsweredBy("plain", "adopted")
	assert.Equal(t, pods, n.podNames(t))
}

func (n *namespace) kubectl(stdin []byte, args ...string) {
	n.t.Helper()
	args = append(args, "--namespace", n.name, "--kubeconfig", os.Getenv("APPHOOK_LIVE_KUBECONFIG"))
	command := exec.CommandContext(n.t.Context(), cluster.Tool(n.t, "kubectl"), args...)
	command.Stdin = bytes.NewReader(stdin)
	output, err := command.CombinedOutput()
	require.NoError(n.t, err, "kubectl %v: %s", args, output)
}
