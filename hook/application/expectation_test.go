package application_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/podspec"
	"github.com/apphook/apphook/metacontroller"
)

// expectation is what a step demands of an answer. What it leaves out is not checked.
type expectation struct {
	// Reason is the Ready condition's.
	Reason string `json:"reason"`
	// Message is a part of the Ready condition's message.
	Message string `json:"message"`
	// Omits is text that appears nowhere in the answer.
	Omits string `json:"omits"`
	// Is names the one of Ready, Reconciling and Stalled that is true.
	Is string `json:"is"`
	// Since is the Ready condition's lastTransitionTime.
	Since  *metav1.Time `json:"since"`
	Resync *float64     `json:"resync"`
	URLs   []string     `json:"urls"`
	// Watches lists the objects in status.config.
	Watches []string `json:"watches"`
	// Writes says whether anything about the Deployment changes.
	Writes *bool `json:"writes"`
	// Image is the main container's.
	Image string `json:"image"`
	// Runs lists the Deployments, Jobs and CronJobs as "Kind/name image".
	Runs []string `json:"runs"`
	// Phase is that of status.release.
	Phase v1alpha1.ReleasePhase `json:"phase"`
	// Status holds fields that the status must have, as Children does for a child.
	Status json.RawMessage `json:"status"`
	// Rolls says whether the Pod template changes.
	Rolls *bool `json:"rolls"`
	// CanaryRolls says the same of the canary's.
	CanaryRolls *bool `json:"canaryRolls"`
	// Ports lists the Services' ports as "service/name port>targetPort".
	Ports []string `json:"ports"`
	// Routes lists the rules of Ingresses and HTTPRoutes as "Kind/name: host service:port".
	// Each of several backends is followed by "=weight".
	Routes []string `json:"routes"`
	// Children holds, by Kind/name, fields that a child must have. Null stands for absent.
	Children map[string]json.RawMessage `json:"children"`
}

func (e *expectation) check(tb testing.TB, response *application.Response, live map[string]metacontroller.Object) {
	tb.Helper()
	e.checkStatus(tb, response)
	requireKnownBookkeeping(tb, response)
	children := byName(response.Children)
	before, _ := live["Deployment/shop"].(*appsv1.Deployment)
	deployment, _ := children["Deployment/shop"].(*appsv1.Deployment)
	if e.Image != "" {
		require.Equal(tb, e.Image, deployment.Spec.Template.Spec.Containers[0].Image)
	}
	if e.Runs != nil {
		require.Equal(tb, e.Runs, imagesOf(children))
	}
	if e.Rolls != nil {
		require.Equal(tb, *e.Rolls, !equality.Semantic.DeepEqual(before.Spec.Template, deployment.Spec.Template), "whether the Pods roll")
	}
	if name := "Deployment/shop-canary"; e.CanaryRolls != nil {
		require.Equal(tb, *e.CanaryRolls, !equality.Semantic.DeepEqual(podspec.TemplateOf(live[name]), podspec.TemplateOf(children[name])), "whether the canary's Pods roll")
	}
	if e.Writes != nil {
		require.Equal(tb, *e.Writes, before.Generation != deployment.Generation, "whether the Deployment is written")
	}
	if e.Omits != "" {
		require.NotContains(tb, string(digest.JSON(response)), e.Omits)
	}
	if e.Ports != nil {
		require.Equal(tb, e.Ports, portsOf(children))
	}
	if e.Routes != nil {
		require.Equal(tb, e.Routes, routesOf(children))
	}
	for name, fields := range e.Children {
		requireFields(tb, fields, children[name], name)
	}
	if e.Status != nil {
		requireFields(tb, e.Status, response.Status, "the status")
	}
}

func requireFields(tb testing.TB, fields json.RawMessage, object any, name string) {
	tb.Helper()
	var want, got any
	require.NoError(tb, json.Unmarshal(fields, &want))
	require.NoError(tb, json.Unmarshal(digest.JSON(object), &got))
	require.Equal(tb, want, cutDown(got, want), name)
}

func (e *expectation) checkStatus(tb testing.TB, response *application.Response) {
	tb.Helper()
	ready := meta.FindStatusCondition(response.Status.Conditions, v1alpha1.ConditionReady)
	requireOnePhase(tb, response)
	if e.Reason != "" {
		require.Equal(tb, e.Reason, ready.Reason, ready.Message)
	}
	require.Contains(tb, ready.Message, e.Message)
	if e.Is != "" {
		require.True(tb, meta.IsStatusConditionTrue(response.Status.Conditions, e.Is), "%+v", response.Status.Conditions)
	}
	if e.Phase != "" {
		require.Equal(tb, e.Phase, response.Status.Release.Phase)
	}
	if e.Since != nil {
		require.WithinDuration(tb, e.Since.Time, ready.LastTransitionTime.Time, 0)
	}
	if e.Resync != nil {
		require.InDelta(tb, *e.Resync, response.ResyncAfterSeconds, 0)
	}
	if e.Watches != nil {
		watched := []string{}
		for _, config := range response.Status.Config {
			watched = append(watched, config.Object)
		}
		require.Equal(tb, e.Watches, watched)
	}
	if e.URLs != nil {
		require.ElementsMatch(tb, e.URLs, response.Status.URLs)
	}
}

func requireOnePhase(tb testing.TB, response *application.Response) {
	tb.Helper()
	raised := 0
	for _, conditionType := range []string{v1alpha1.ConditionReady, v1alpha1.ConditionReconciling, v1alpha1.ConditionStalled} {
		if meta.IsStatusConditionTrue(response.Status.Conditions, conditionType) {
			raised++
		}
	}
	require.LessOrEqual(tb, raised, 1, "%+v", response.Status)
}

// requireKnownBookkeeping keeps the hook's own annotations out of what diff and import print.
func requireKnownBookkeeping(tb testing.TB, response *application.Response) {
	tb.Helper()
	for _, child := range response.Children {
		for key := range child.GetAnnotations() {
			require.True(tb, !strings.HasPrefix(key, v1alpha1.Group+"/") || application.IsBookkeeping(key), "IsBookkeeping lacks %s, on %s", key, nameOf(child))
		}
	}
}

// cutDown returns a value with only the keys that want has. Lists keep all their items.
func cutDown(value, want any) any {
	switch want := want.(type) {
	case map[string]any:
		if object, ok := value.(map[string]any); ok {
			kept := map[string]any{}
			for key := range want {
				kept[key] = cutDown(object[key], want[key])
			}
			return kept
		}
	case []any:
		if list, ok := value.([]any); ok {
			for i := range min(len(list), len(want)) {
				list[i] = cutDown(list[i], want[i])
			}
		}
	}
	return value
}

func byName(children metacontroller.Desired) map[string]metacontroller.Object {
	named := map[string]metacontroller.Object{}
	for _, child := range children {
		named[nameOf(child)] = child
	}
	return named
}

func imagesOf(children map[string]metacontroller.Object) []string {
	images := []string{}
	for _, child := range all[metacontroller.Object](children) {
		if template := podspec.TemplateOf(child); template != nil {
			images = append(images, nameOf(child)+" "+template.Spec.Containers[0].Image)
		}
	}
	return images
}

func portsOf(children map[string]metacontroller.Object) []string {
	ports := []string{}
	for _, service := range all[*corev1.Service](children) {
		for _, port := range service.Spec.Ports {
			ports = append(ports, fmt.Sprintf("%s/%s %d>%s", service.Name, port.Name, port.Port, port.TargetPort.String()))
		}
	}
	return ports
}

func routesOf(children map[string]metacontroller.Object) []string {
	routes := []string{}
	for _, ingress := range all[*networkingv1.Ingress](children) {
		for _, rule := range ingress.Spec.Rules {
			backend := rule.HTTP.Paths[0].Backend.Service
			routes = append(routes, fmt.Sprintf("%s: %s %s:%d", nameOf(ingress), rule.Host, backend.Name, backend.Port.Number))
		}
	}
	for _, route := range all[*gatewayv1.HTTPRoute](children) {
		for _, rule := range route.Spec.Rules {
			text := fmt.Appendf(nil, "%s: %s", nameOf(route), route.Spec.Hostnames[0])
			for _, backend := range rule.BackendRefs {
				if text = fmt.Appendf(text, " %s:%d", backend.Name, *backend.Port); len(rule.BackendRefs) > 1 {
					text = fmt.Appendf(text, "=%d", *backend.Weight)
				}
			}
			routes = append(routes, string(text))
		}
	}
	return routes
}
