package application_test

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/scenario"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

const (
	web                = "{image: 'shop:1', port: {containerPort: 8080}}"
	releasesAnnotation = "platform.shubforge.dev/releases"
)

// world carries one Application from sync to sync, through the wire format and
// the public Sync alone. What the hook answers is what it observes next. The
// Deployment's status and the Pods change only when a test says so.
type world struct {
	tb       testing.TB
	now      time.Time
	app      *v1alpha1.Application
	settings string
	// children and related hold the objects by Kind/name.
	children, related map[string]metacontroller.Object
	// unsent names the kinds of related objects that requests say nothing about.
	unsent []string
}

func newWorld(tb testing.TB, spec string) *world {
	tb.Helper()
	w := &world{
		tb: tb, now: scenario.Now,
		app:      &v1alpha1.Application{ObjectMeta: metav1.ObjectMeta{Name: "shop", Namespace: "demo", UID: "app-uid"}},
		children: map[string]metacontroller.Object{}, related: map[string]metacontroller.Object{},
	}
	w.edit(spec)
	return w
}

// running returns a world in which the spec is Ready.
func running(tb testing.TB, spec string) *world {
	tb.Helper()
	w := newWorld(tb, spec)
	w.converge()
	return w
}

// clone returns a copy for another test.
func (w *world) clone(tb testing.TB) *world {
	tb.Helper()
	other := *w
	other.tb = tb
	copyAll := func(objects map[string]metacontroller.Object) map[string]metacontroller.Object {
		copies := map[string]metacontroller.Object{}
		for name, object := range objects {
			copies[name] = reflect.New(reflect.TypeOf(object).Elem()).Interface().(metacontroller.Object)
			require.NoError(tb, metacontroller.Decode(other.encode(object), copies[name]))
		}
		return copies
	}
	other.app, other.children, other.related = w.app.DeepCopy(), copyAll(w.children), copyAll(w.related)
	return &other
}

// edit changes the spec as `kubectl patch --type merge` does.
func (w *world) edit(patch string) {
	w.tb.Helper()
	patched, err := jsonpatch.MergePatch(w.encode(w.app.Spec), w.fromYAML(patch))
	require.NoError(w.tb, err)
	var spec v1alpha1.ApplicationSpec
	require.NoError(w.tb, metacontroller.DecodeStrict(patched, &spec))
	w.replace(spec)
}

func (w *world) replace(spec v1alpha1.ApplicationSpec) {
	w.app.Spec = spec
	w.app.Generation++
}

// body returns the request that Metacontroller would send now.
func (w *world) body() []byte {
	w.tb.Helper()
	byKind := func(objects map[string]metacontroller.Object, keys ...string) map[string]map[string]any {
		grouped := map[string]map[string]any{}
		for _, key := range keys {
			grouped[key] = map[string]any{}
		}
		for _, object := range objects {
			apiVersion, kindName := object.GetObjectKind().GroupVersionKind().ToAPIVersionAndKind()
			key := kindName + "." + apiVersion
			if grouped[key] == nil {
				grouped[key] = map[string]any{}
			}
			grouped[key][object.GetName()] = object
		}
		return grouped
	}
	var childKinds []string
	for field := range reflect.TypeFor[application.Children]().Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
			childKinds = append(childKinds, key)
		}
	}
	related := byKind(w.related, "Pod.v1", "ConfigMap.v1", "Secret.v1")
	for _, key := range w.unsent {
		delete(related, key)
	}
	return w.encode(map[string]any{
		"controller": metacontroller.Controller{Metadata: metacontroller.ControllerMetadata{Annotations: map[string]string{settings.Annotation: w.settings}}},
		"parent":     w.app, "children": byKind(w.children, childKinds...), "related": related,
	})
}

// ask calls the hook and changes nothing.
func (w *world) ask() *application.Response {
	w.tb.Helper()
	var request application.Request
	require.NoError(w.tb, metacontroller.Decode(w.body(), &request))
	response, err := application.Sync(&request, w.now)
	require.NoError(w.tb, err)
	return response
}

// sync applies one answer, and returns it.
func (w *world) sync() *application.Response {
	w.tb.Helper()
	response := w.syncRefused()
	before := w.children
	w.children = map[string]metacontroller.Object{}
	for _, child := range response.Children {
		// Jobs and the journal's entries are timed from their creation, and never updated.
		if kind.Of(child) == kind.Job || child.GetLabels()[v1alpha1.Group+"/journal"] != "" {
			child.SetCreationTimestamp(metav1.NewTime(w.now))
			child = cmp.Or(before[nameOf(child)], child)
		}
		w.children[nameOf(child)] = child
		w.storeRoute(child, before[nameOf(child)])
		if after, ok := child.(*appsv1.Deployment); ok {
			live, _ := before[nameOf(child)].(*appsv1.Deployment)
			after.Generation, after.Status = optional.Value(live).Generation, optional.Value(live).Status
			if live == nil || !bytes.Equal(digest.JSON(live), digest.JSON(after)) {
				after.Generation++
			}
		}
	}
	return response
}

// settle syncs until an answer repeats the one before it, and returns that.
func (w *world) settle() *application.Response {
	w.tb.Helper()
	var last []byte
	for range 10 {
		answer := w.encode(w.ask())
		if response := w.sync(); bytes.Equal(answer, last) {
			return response
		}
		last = answer
	}
	require.FailNow(w.tb, "the answers never come to rest")
	return nil
}

// syncRefused writes only the status, as when the API server refuses the children.
func (w *world) syncRefused() *application.Response {
	w.tb.Helper()
	response := w.ask()
	w.app.Status = response.Status
	return response
}

func (w *world) condition(conditionType string) metav1.Condition {
	return *meta.FindStatusCondition(w.app.Status.Conditions, conditionType)
}

// converge plays a healthy cluster until the Application is Ready.
func (w *world) converge() {
	w.tb.Helper()
	for range 6 {
		w.sync()
		w.answerRoutes()
		w.finishRollout()
	}
	w.sync()
	ready := w.condition(v1alpha1.ConditionReady)
	require.Equal(w.tb, v1alpha1.ReasonDeploymentReady, ready.Reason, ready.Message)
}

// playHealthy plays a healthy cluster for as long as anything happens without time passing.
func (w *world) playHealthy() {
	w.tb.Helper()
	for range 20 {
		before := w.body()
		w.sync()
		w.answerRoutes()
		if w.finishRollout(); bytes.Equal(before, w.body()) {
			return
		}
	}
	require.FailNow(w.tb, "the cluster never comes to rest")
}

func (w *world) deployment() *appsv1.Deployment {
	deployment, _ := w.children["Deployment/"+w.app.Name].(*appsv1.Deployment)
	return deployment
}

// report sets the Deployment's status, as its controller would on seeing it.
func (w *world) report(status appsv1.DeploymentStatus) {
	status.ObservedGeneration, status.ReadyReplicas = w.deployment().Generation, status.AvailableReplicas
	w.deployment().Status = status
}

func (w *world) finishRollout() {
	if w.deployment() == nil {
		return
	}
	count := *w.deployment().Spec.Replicas
	w.report(appsv1.DeploymentStatus{Replicas: count, UpdatedReplicas: count, AvailableReplicas: count})
	maps.DeleteFunc(w.related, func(name string, _ metacontroller.Object) bool { return strings.HasPrefix(name, "Pod/") })
	for range count {
		w.addPod(readyPod)
	}
	for _, worker := range all[*appsv1.Deployment](w.children)[1:] {
		count := *worker.Spec.Replicas
		worker.Status = appsv1.DeploymentStatus{ObservedGeneration: worker.Generation, Replicas: count, UpdatedReplicas: count, ReadyReplicas: count, AvailableReplicas: count}
		for i := range count {
			w.addPodOf(worker, int(i), readyPod)
		}
	}
}

// complete is finishRollout with the condition by which Kubernetes says so.
func (w *world) complete() {
	w.finishRollout()
	w.deployment().Status.Conditions = []appsv1.DeploymentCondition{
		{Type: appsv1.DeploymentProgressing, Status: corev1.ConditionTrue, Reason: "NewReplicaSetAvailable", LastUpdateTime: metav1.NewTime(w.now)},
	}
}

// surge has one new Pod wait beside one old Pod that serves.
func (w *world) surge() {
	w.report(appsv1.DeploymentStatus{Replicas: 2, UpdatedReplicas: 1, AvailableReplicas: 1})
}

func (w *world) missDeadline() {
	w.now = w.now.Add(10 * time.Minute)
	w.surge()
	w.deployment().Status.Conditions = []appsv1.DeploymentCondition{
		{Type: appsv1.DeploymentProgressing, Status: corev1.ConditionFalse, Reason: "ProgressDeadlineExceeded", LastUpdateTime: metav1.NewTime(w.now)},
	}
}

// addPod starts a Pod from the live template. Pods are named shop-0, shop-1 and so on.
func (w *world) addPod(status corev1.PodStatus) {
	w.addPodOf(w.deployment(), len(all[*corev1.Pod](w.related)), status)
}

func (w *world) addPodOf(deployment *appsv1.Deployment, number int, status corev1.PodStatus) {
	template := deployment.Spec.Template.DeepCopy()
	pod := &corev1.Pod{TypeMeta: kind.Pod.TypeMeta(), ObjectMeta: template.ObjectMeta, Spec: template.Spec, Status: status}
	pod.Name, pod.Namespace, pod.CreationTimestamp = fmt.Sprint(deployment.Name, "-", number), w.app.Namespace, metav1.NewTime(w.now)
	w.related[nameOf(pod)] = pod
}

func (w *world) addJobPod(status corev1.PodStatus) {
	job := all[*batchv1.Job](w.children)[0]
	template := job.Spec.Template.DeepCopy()
	pod := &corev1.Pod{TypeMeta: kind.Pod.TypeMeta(), ObjectMeta: template.ObjectMeta, Spec: template.Spec, Status: status}
	pod.Name, pod.Namespace = job.Name+"-0", w.app.Namespace
	pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(job, kind.Job.GroupVersionKind())}
	w.related[nameOf(pod)] = pod
}

var readyPod = corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}}

var crashed = corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{
	{Name: "application", State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1}}},
}}

func (w *world) encode(value any) []byte {
	w.tb.Helper()
	encoded, err := metacontroller.Encode(value)
	require.NoError(w.tb, err)
	return encoded
}

func (w *world) fromYAML(text string) []byte {
	w.tb.Helper()
	encoded, err := yaml.YAMLToJSON([]byte(text))
	require.NoError(w.tb, err)
	return encoded
}

func nameOf(object metacontroller.Object) string {
	return object.GetObjectKind().GroupVersionKind().Kind + "/" + object.GetName()
}

// all returns the objects of one type, by name.
func all[T metacontroller.Object](objects map[string]metacontroller.Object) []T {
	var found []T
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		if object, ok := objects[name].(T); ok {
			found = append(found, object)
		}
	}
	return found
}
