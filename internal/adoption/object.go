package adoption

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/kube"
	"github.com/apphook/apphook/metacontroller"
)

// fieldManager is not kubectl's, because Flux undoes what kubectl has written.
const fieldManager = "apphook"

// The kinds that need a treatment of their own.
const (
	deploymentKind = "Deployment"
	jobKind        = "Job"
	serviceKind    = "Service"
	autoscalerKind = "HorizontalPodAutoscaler"
	budgetKind     = "PodDisruptionBudget"
	ingressKind    = "Ingress"
	httpRouteKind  = "HTTPRoute"
)

var dryRun = []string{metav1.DryRunAll}

// object is a live object of a kind that an Application may own.
type object struct {
	*unstructured.Unstructured
	client dynamic.ResourceInterface
}

// applicationObject lets an Application be patched like one of its children.
func applicationObject(cluster *kube.Cluster, app *unstructured.Unstructured) *object {
	return &object{app, cluster.Dynamic.Resource(kube.Applications).Namespace(app.GetNamespace())}
}

// listObjects reads such objects in a namespace, or in all for "".
func listObjects(ctx context.Context, cluster *kube.Cluster, namespace, selector string) ([]*object, error) {
	var all []*object
	for _, resource := range application.ChildResources() {
		client := cluster.Dynamic.Resource(resource)
		list, err := client.Namespace(namespace).List(ctx, metav1.ListOptions{LabelSelector: selector})
		if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) && !isServed(ctx, cluster, resource) {
			continue
		}
		if err != nil {
			return nil, err
		}
		for i := range list.Items {
			all = append(all, &object{&list.Items[i], client.Namespace(list.Items[i].GetNamespace())})
		}
	}
	return all, nil
}

// isServed tells a kind that may not be read from one that the cluster does not have,
// for which the API server gives the same answer.
func isServed(ctx context.Context, cluster *kube.Cluster, resource schema.GroupVersionResource) bool {
	return !apierrors.IsNotFound(cluster.Discover(ctx, resource.GroupVersion()))
}

func (o *object) String() string {
	return nameOf(o.Unstructured)
}

func nameOf(object metacontroller.Object) string {
	return object.GetObjectKind().GroupVersionKind().Kind + "/" + object.GetName()
}

func (o *object) hasController() bool {
	return metav1.GetControllerOfNoCopy(o) != nil
}

func (o *object) isRunningJob() bool {
	job := as[batchv1.Job](o, jobKind)
	return job != nil && !slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Status == corev1.ConditionTrue && (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed)
	})
}

// isOrphanOf is true for a child of an earlier Application of that name. It is also true
// from when a command has labelled an object until Metacontroller has adopted it.
func (o *object) isOrphanOf(application string) bool {
	labels := o.GetLabels()
	return labels[v1alpha1.ApplicationLabel] == application && labels[metacontroller.ParentLabel] != "" && !o.hasController() && o.GetDeletionTimestamp() == nil
}

// metadata is a merge patch of an object's metadata. A nil value removes its key.
type metadata struct {
	UID             types.UID                   `json:"uid,omitempty"`
	ResourceVersion string                      `json:"resourceVersion,omitempty"`
	Labels          map[string]*string          `json:"labels,omitempty"`
	Annotations     map[string]*string          `json:"annotations,omitempty"`
	OwnerReferences []metav1.OwnerReference     `json:"ownerReferences,omitzero"`
	Finalizers      []string                    `json:"finalizers,omitzero"`
	ManagedFields   []metav1.ManagedFieldsEntry `json:"managedFields,omitempty"`
}

// patch fails if the object has been replaced by another of its name.
func (o *object) patch(ctx context.Context, change metadata, dryRun []string) error {
	change.UID = o.GetUID()
	body, err := json.Marshal(struct {
		Metadata metadata `json:"metadata"`
	}{change})
	if err != nil {
		return err
	}
	_, err = o.client.Patch(ctx, o.GetName(), types.MergePatchType, body, metav1.PatchOptions{FieldManager: fieldManager, DryRun: dryRun})
	if err != nil {
		return fmt.Errorf("%s: %w", o, err)
	}
	return nil
}

// as returns an object as its Go type, or nil if it is of another kind.
func as[T any](o *object, kind string) *T {
	typed := new(T)
	if o == nil || o.GetKind() != kind || runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, typed) != nil {
		return nil
	}
	return typed
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
