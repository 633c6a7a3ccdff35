package application_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/test/cluster"
)

// settle waits for a change to be Ready, and checks that it then costs no more writes.
func settle(e *cluster.Env, fields string) {
	change(e, fields)
	e.AwaitReady(shop)
	e.AssertAtRest(shop)
}

func TestLabelsBudgetsAndMetricsComeAndGoWithNoRollout(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		createReady(t, e, `{image: 'shop:1', port: {containerPort: 8080}, routes: [{host: labels.example.com}], access: {inbound: {}},
			serviceAccount: {create: true}, mounts: [{mountPath: /etc/shop, files: {a: b}}],
			migration: {command: [echo]}, workers: [{name: mail, replicas: 2}], schedules: [{name: digest, schedule: '@yearly'}]}`)
		settle(e, "resources: {requests: {cpu: 0.5}}")
		assert.Equal(t, "500m", new(mainContainer(deployment(e)).Resources.Requests[corev1.ResourceCPU]).String())
		children := func(selector string) []string {
			return strings.Fields(e.Kubectl("get", "deploy,svc,cm,sa,ing,netpol,cronjob,hpa,pdb", "-o", "name", "-l", selector))
		}
		job := func() string { return e.Kubectl("get", "job/shop-migrate", "-o", "jsonpath={.metadata.uid}") }
		rollouts, migration := revision(t, e), job()

		settle(e, `labels: {team: sales}, disruptionBudget: {maxUnavailable: 0}, workers: [{name: mail, replicas: 2, disruptionBudget: {disabled: true}}],
			autoscaling: {maxReplicas: 3, cpuUtilization: 70, metrics: [
				{type: External, external: {metric: {name: queue, selector: {}}, target: {type: Value, value: 0.5}}},
				{type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1024Mi}}},
				{type: Object, object: {metric: {name: hits}, describedObject: {kind: Service, name: shop}, target: {type: AverageValue, averageValue: 2000}}},
				{type: ContainerResource, containerResource: {name: cpu, container: application, target: {type: Utilization, averageUtilization: 60}}},
				{type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: '1000m'}}}]}`)
		assert.Equal(t, children(v1alpha1.ApplicationLabel), children("team=sales"))
		assert.Len(t, cluster.Get[autoscalingv2.HorizontalPodAutoscaler](e, shop).Spec.Metrics, 6)
		assert.Equal(t, "0", cluster.Get[policyv1.PodDisruptionBudget](e, shop).Spec.MaxUnavailable.String())
		assert.Nil(t, cluster.Find[policyv1.PodDisruptionBudget](e, "shop-mail"))

		settle(e, "labels: null, disruptionBudget: {maxUnavailable: null, minAvailable: 50%}, autoscaling: {metrics: null}")
		assert.Empty(t, children("team"))
		assert.Len(t, cluster.Get[autoscalingv2.HorizontalPodAutoscaler](e, shop).Spec.Metrics, 1)
		assert.Equal(t, "50%", cluster.Get[policyv1.PodDisruptionBudget](e, shop).Spec.MinAvailable.String())

		assert.Equal(t, rollouts, revision(t, e))
		assert.Equal(t, migration, job())
	})
}

func TestServiceOptionsComeAndGo(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		service := func() corev1.ServiceSpec { return cluster.Get[corev1.Service](e, shop).Spec }
		createReady(t, e, `{image: 'shop:1', port: {containerPort: 8080}}`)
		plain := service()

		settle(e, `service: {type: LoadBalancer, loadBalancerClass: example.com/a, loadBalancerIP: 192.0.2.7, ipFamilies: [IPv4],
			internalTrafficPolicy: Local, trafficDistribution: PreferClose, publishNotReadyAddresses: true}`)
		assert.Equal(t, "192.0.2.7", service().LoadBalancerIP)

		for edit, kept := range map[string]string{
			"loadBalancerClass: example.com/b": "loadBalancerClass stays example.com/a",
			"loadBalancerClass: null":          "loadBalancerClass stays example.com/a",
			"ipFamilies: [IPv6]":               "ipFamilies[0] stays IPv4",
		} {
			change(e, "service: {loadBalancerIP: 192.0.2.8, "+edit+"}")
			assert.Contains(t, message(awaitStalled(e)), kept)
			cluster.Await(e, shop, func(s *corev1.Service) bool { return s.Spec.LoadBalancerIP == "192.0.2.8" })
			e.AssertAtRest(shop)
			change(e, "service: {loadBalancerIP: 192.0.2.7, loadBalancerClass: example.com/a, ipFamilies: [IPv4]}")
			e.AwaitReady(shop)
		}

		settle(e, "service: null")
		assert.Equal(t, plain, service())
	})
}

func TestOnlyANewServiceBecomesHeadlessOrStopsBeingSo(t *testing.T) {
	onCluster(t, func(t *testing.T, e *cluster.Env) {
		createReady(t, e, `{image: 'shop:1', port: {containerPort: 8080}}`)
		for _, clusterIP := range []string{"None", "null"} {
			before := cluster.Get[corev1.Service](e, shop).Spec.ClusterIP
			change(e, "service: {clusterIP: "+clusterIP+"}")
			assert.Contains(t, message(awaitStalled(e)), "clusterIP stays "+before)
			e.AssertAtRest(shop)

			cluster.Delete[corev1.Service](e, shop)
			e.AwaitReady(shop)
			e.AssertAtRest(shop)
			assert.Equal(t, clusterIP == "None", cluster.Get[corev1.Service](e, shop).Spec.ClusterIP == "None")
		}
	})
}

func TestRoutesChooseTheirClassGatewayAndMatch(t *testing.T) {
	choices := cluster.Config{CRDs: []cluster.CRD{cluster.HTTPRoute}, Values: "settings: {allowedIngressClasses: [internal], allowedGateways: [gateways/*]}"}
	onClusterWith(t, choices, func(t *testing.T, e *cluster.Env) {
		routes := func(via string) string {
			return strings.ReplaceAll(`routes: [{defaultBackend: true, VIA}, {host: '*', path: /status, pathType: Exact, VIA},
				{host: a.example.com, path: '/v\d+(/|$)(.*)', pathType: RegularExpression, VIA}]`, "VIA", via)
		}
		onlyIngress := func() networkingv1.IngressSpec {
			ingresses := cluster.List[networkingv1.Ingress](e, "")
			require.Len(t, ingresses, 1)
			return ingresses[0].Spec
		}
		createReady(t, e, `{image: 'shop:1', port: {containerPort: 8080}}`)

		settle(e, routes("ingressClassName: internal"))
		classed := onlyIngress()
		assert.Equal(t, "internal", *classed.IngressClassName)
		assert.Equal(t, shop, classed.DefaultBackend.Service.Name)

		settle(e, routes("port: http"))
		classed.IngressClassName = nil
		assert.Equal(t, classed, onlyIngress())
		assert.Nil(t, cluster.Find[networkingv1.Ingress](e, shop), "only a new Ingress gets the default class")

		settle(e, routes("gateway: {name: partners, namespace: gateways}"))
		assert.Len(t, cluster.List[gatewayv1.HTTPRoute](e, ""), 2)
		assert.Empty(t, cluster.List[networkingv1.Ingress](e, ""))

		settle(e, routes("port: http"))
		settle(e, "routes: [{host: a.example.com}]")
		assert.Nil(t, onlyIngress().DefaultBackend)
		assert.Equal(t, networkingv1.PathTypePrefix, *onlyIngress().Rules[0].HTTP.Paths[0].PathType)
		assert.Empty(t, cluster.List[gatewayv1.HTTPRoute](e, ""))
	})
}
