package adoption_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/test/cluster"
)

// importAndApply follows the guide up to `adopt`, and returns the Application.
func importAndApply(t *testing.T, e *cluster.Env, kinds string) string {
	t.Helper()
	importer := command(t, e, "import", "-")
	importer.Args = importer.Args[:3] // It takes no namespace.
	importer.Stdin = strings.NewReader(e.Kubectl("get", kinds, "--output=yaml"))
	app, err := importer.Output()
	require.NoError(t, err)
	e.Apply(string(app))
	return string(app)
}

func TestHelmsOwnChartComesToHaveTheApplication(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		chart := filepath.Join(t.TempDir(), web)
		helm(t, e, "create", chart)
		helm(t, e, "install", web, chart, "--set=ingress.enabled=true,ingress.className=nginx,autoscaling.enabled=true,resources.requests.cpu=100m")
		e.Kubectl("scale", "deployment/web", "--replicas=3")
		e.Kubectl("rollout", "status", "deployment/web", "--timeout=2m")
		app := importAndApply(t, e, "deployments,services,ingresses,hpa")
		succeed(t, e, "adopt", web)
		e.AssertAtRest(web)
		pods := podNames(e)
		assert.Len(t, pods, 3, "the autoscaler's choice")
		assert.Equal(t, 2, rollouts(e))

		for _, name := range []string{"deployment", "service", "ingress", "hpa"} {
			require.NoError(t, os.Remove(filepath.Join(chart, "templates", name+".yaml")))
		}
		require.NoError(t, os.WriteFile(filepath.Join(chart, "templates", "application.yaml"), []byte(app), 0o600))
		helm(t, e, "upgrade", web, chart, "--take-ownership")
		helm(t, e, "rollback", web, "1")
		helm(t, e, "uninstall", web)
		e.AssertAtRest(web)
		assert.Equal(t, pods, podNames(e))
		assert.NotNil(t, cluster.Find[corev1.ServiceAccount](e, web))
	})
}

const elaborate = `---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - {name: proxy, image: proxy, ports: [{name: metrics, containerPort: 9090}], volumeMounts: [{name: tmp, mountPath: /tmp}]}
      - name: web
        image: web:1
        ports: [{name: web, containerPort: 8080}]
        volumeMounts: [{name: tmp, mountPath: /tmp}, {name: db, mountPath: /a, subPath: PASSWORD}, {name: db, mountPath: /b, subPath: PASSWORD}]
      volumes: [{name: tmp, emptyDir: {}}, {name: db, secret: {secretName: db}}]
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  selector: {app: web}
  ports: [{name: metrics, port: 9090, targetPort: metrics}, {name: front, port: 80, targetPort: web}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: public}
spec:
  defaultBackend: {service: {name: web, port: {name: front}}}
  tls: [{hosts: ['*.example.com'], secretName: any}]
  rules: [{host: web.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {name: front}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  rules: [{host: ops.example.org, http: {paths: [{path: /metrics, pathType: Exact, backend: {service: {name: web, port: {name: metrics}}}}]}}]
`

func TestImportedSidecarLoadBalancerAndIngressesAreAdopted(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		start(e, secret+elaborate)
		before, ingresses := cluster.Get[corev1.Service](e, web).Spec, cluster.Record[networkingv1.Ingress](e)
		importAndApply(t, e, "deployments,services,ingresses")
		succeed(t, e, "adopt", web)
		e.AssertAtRest(web)

		assert.Equal(t, 2, rollouts(e))
		pod := cluster.Get[appsv1.Deployment](e, web).Spec.Template.Spec
		require.Len(t, pod.Containers, 1)
		assert.Len(t, pod.InitContainers, 1)
		assert.Len(t, pod.Containers[0].VolumeMounts, 3)
		after := cluster.Get[corev1.Service](e, web).Spec
		assert.Equal(t, before.HealthCheckNodePort, after.HealthCheckNodePort)
		assert.ElementsMatch(t, []int32{before.Ports[0].NodePort, before.Ports[1].NodePort}, []int32{after.Ports[0].NodePort, after.Ports[1].NodePort})
		assert.Len(t, cluster.List[networkingv1.Ingress](e, ""), 2)
		for _, version := range ingresses.Of("public") {
			assert.NotNil(t, version.Spec.DefaultBackend)
			assert.Equal(t, "any", version.Spec.TLS[0].SecretName)
		}
	})
}

const redirected = `---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: secure}
spec:
  parentRefs: [{name: public, sectionName: https}]
  hostnames: [web.example.com]
  rules: [{backendRefs: [{name: web, port: 80}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: redirect}
spec:
  parentRefs: [{name: public, sectionName: http}]
  hostnames: [web.example.com]
  rules: [{filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}]}]
`

func TestHTTPRouteKeepsItsListenerAndItsRedirect(t *testing.T) {
	t.Parallel()
	withGateway := cluster.Config{CRDs: []cluster.CRD{cluster.HTTPRoute}, Values: "settings: {gateway: {name: public}}"}
	cluster.Shared(t, withGateway, func(t *testing.T, e *cluster.Env) {
		start(e, running+redirected)
		before := cluster.Get[gatewayv1.HTTPRoute](e, "secure")
		apply(e, routed)
		assertRefused(t, e, "HTTPRoute/secure leads web.example.com/ to web:80 on the listener https, and the spec to web:80:")

		apply(e, asRunning+", routes: [{host: web.example.com, sectionName: https}]")
		assert.Empty(t, succeed(t, e, "adopt", web).stderr)
		e.AssertAtRest(web)
		assert.Len(t, cluster.List[gatewayv1.HTTPRoute](e, ""), 2)
		assert.Empty(t, cluster.Get[gatewayv1.HTTPRoute](e, "redirect").OwnerReferences)
		after := cluster.Get[gatewayv1.HTTPRoute](e, "secure")
		assert.Equal(t, []any{before.UID, before.Spec}, []any{after.UID, after.Spec})
	})
}
