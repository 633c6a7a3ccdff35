package adoption_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
)

const helmReleaseCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: helmreleases.helm.toolkit.fluxcd.io}
spec:
  group: helm.toolkit.fluxcd.io
  scope: Namespaced
  names: {kind: HelmRelease, plural: helmreleases}
  versions: [{name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`

const sharedIngress = `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: all}, spec: {rules: [{host: web.example.com, http: {paths: [
  {path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}},
  {path: /api, pathType: Prefix, backend: {service: {name: api, port: {number: 80}}}}]}}]}}`

// ingress leads web.example.com to the Service, and has further fields.
func ingress(name, fields string) string {
	return "{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: " + name + "}, spec: {" + fields +
		", rules: [{host: web.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}]}}]}}"
}

const routed = asRunning + ", routes: [{host: web.example.com}]"

func TestRefusalChangesNothing(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ beside, spec, says string }{
		"labels that the Service selects": {
			beside: "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web, zone: a}, ports: [{name: http, port: 80, targetPort: web}]}}",
			spec:   asRunning, says: "Service/web selects app=web,zone=a, which the new Pods would not have",
		},
		"another container port": {spec: strings.Replace(asRunning, "8080", "9090", 1), says: "leads from 80 to 8080 and the spec to 9090"},
		"another Service port":   {spec: strings.Replace(asRunning, "servicePort: 80", "servicePort: 81", 1), says: "has the port 80/TCP, and the spec has not"},
		"another name of a port": {spec: strings.Replace(asRunning, "servicePort: 80", "servicePort: 80, name: main", 1), says: "a rename drops connections"},
		"a second Service": {
			beside: "{apiVersion: v1, kind: Service, metadata: {name: peers}, spec: {clusterIP: None, selector: {app: web}, ports: [{port: 80, targetPort: web}]}}",
			spec:   asRunning, says: "Service/peers leads to the port named web",
		},
		"a task behind the Service": {spec: asRunning + ", migration: {command: [echo]}", says: "would send traffic to the Pods of Job/web-migrate"},
		"a shared Ingress":          {beside: sharedIngress, spec: routed, says: "Ingress/all leads web.example.com/api to api:80"},
		"a wildcard certificate": {
			beside: ingress("public", "tls: [{hosts: ['*.example.com'], secretName: any}]"),
			spec:   routed, says: `over TLS with the Secret "any", and the spec to web:80:`,
		},
		"a host in two classes": {
			beside: ingress("inside", "ingressClassName: internal") + "\n---\n" + ingress("outside", "ingressClassName: nginx"),
			spec:   routed, says: "Ingress/outside would be deleted",
		},
		"a load balancer": {
			beside: "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: LoadBalancer, selector: {app: web}, ports: [{name: http, port: 80, targetPort: web}]}}",
			spec:   asRunning, says: "Service/web is a LoadBalancer, and would lose that address",
		},
		"a running migration": {
			beside: "{apiVersion: batch/v1, kind: Job, metadata: {name: web-migrate}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: old, image: web}]}}}}",
			spec:   asRunning + ", migration: {command: [echo], omit: {podLabels: [app]}}", says: "Job/web-migrate is running",
		},
		"an autoscaler": {
			beside: "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: old}, spec: {minReplicas: 2, maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}",
			spec:   asRunning, says: "would fight the spec's replicas",
		},
		"a shared budget": {
			beside: "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: all}, spec: {selector: {}, maxUnavailable: 1}}\n---\n" +
				"{apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {containers: [{name: db, image: db}]}}",
			spec: asRunning, says: "PodDisruptionBudget/all covers other Pods too, such as db",
		},
		"a change that the API server refuses": {
			beside: "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: LoadBalancer, loadBalancerClass: example.com/a, selector: {app: web}, ports: [{name: http, port: 80, targetPort: web}]}}",
			spec:   asRunning + ", service: {type: LoadBalancer}", says: "Service/web cannot take the spec",
		},
	} {
		t.Run(name, func(t *testing.T) {
			onCluster(t, func(t *testing.T, e *cluster.Env) {
				start(e, running+"\n---\n")
				if test.beside != "" {
					e.Apply("---\n" + test.beside)
				}
				apply(e, test.spec)
				assertRefused(t, e, test.says)
			})
		})
	}
}

func assertRefused(t *testing.T, e *cluster.Env, says string, args ...string) {
	t.Helper()
	e.AwaitReason(web, v1alpha1.ReasonNameConflict)
	before := written(e)
	r := run(t, e, append([]string{"adopt", web}, args...)...)
	assert.Equal(t, 1, r.code)
	assert.Contains(t, r.stderr, says)
	assert.Equal(t, before, written(e))
}

func TestMissingRightChangesNothing(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		start(e, running)
		apply(e, asRunning)
		e.Kubectl("create", "serviceaccount", "developer")
		e.Kubectl("create", "role", "reader", "--verb=get,list", "--resource=papp,pods,"+allKinds)
		e.Kubectl("create", "role", "writer", "--verb=patch", "--resource=services")
		for _, role := range []string{"reader", "writer"} {
			e.Kubectl("create", "rolebinding", role, "--role="+role, "--serviceaccount="+e.Namespace+":developer")
		}
		assertRefused(t, e, `cannot patch resource "deployments"`, "--kubeconfig", e.KubeconfigOf("developer"))
	})
}

func TestFluxAndArgoCDLetGo(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		start(e, running)
		apply(e, asRunning)
		e.Apply("---\n{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web}, spec: {}}")
		cluster.Patch[appsv1.Deployment](e, web, `metadata: {
			labels: {kustomize.toolkit.fluxcd.io/name: apps, helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: `+e.Namespace+`},
			annotations: {meta.helm.sh/release-name: web, argocd.argoproj.io/tracking-id: 'apps:apps/Deployment:a/web'}}`)
		assertRefused(t, e, "flux suspend helmrelease web")

		e.Kubectl("patch", "helmrelease/web", "--type=merge", `--patch={"spec": {"suspend": true}}`)
		notes := succeed(t, e, "adopt", web).stderr
		assert.Contains(t, notes, "Flux applies Deployment/web.")
		assert.Contains(t, notes, "The Helm release web has no record")
		adopted := cluster.Get[appsv1.Deployment](e, web)
		assert.Equal(t, "disabled", adopted.Annotations["kustomize.toolkit.fluxcd.io/reconcile"])
		assert.NotRegexp(t, `toolkit.fluxcd.io/name|meta.helm.sh|argoproj`, written(e))

		succeed(t, e, "leave", web)
		assert.NotContains(t, written(e), "fluxcd.io", "Flux could not take the manifests back")
	})
}
