package adoption

import (
	"maps"
	"slices"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/manifest"
)

// plainManifests returns children without what belongs to this cluster or to the hook.
// A Pod template stays whole, since any change to it would roll the Pods.
func plainManifests(children []*object) ([]byte, error) {
	var plain []*unstructured.Unstructured
	for _, o := range children {
		if o.GetKind() == jobKind || application.IsJournalEntry(o.GetLabels()) {
			continue
		}
		object := withPlainMetadata(o)
		if o.GetKind() == deploymentKind && isAutoscaled(o, children) {
			unstructured.RemoveNestedField(object.Object, "spec", "replicas")
		}
		if service := as[corev1.Service](o, serviceKind); service != nil && service.Spec.ClusterIP != corev1.ClusterIPNone {
			unstructured.RemoveNestedField(object.Object, "spec", "clusterIP")
			unstructured.RemoveNestedField(object.Object, "spec", "clusterIPs")
		}
		plain = append(plain, object)
	}
	return manifest.Marshal(plain)
}

func withPlainMetadata(o *object) *unstructured.Unstructured {
	labels, annotations := o.GetLabels(), o.GetAnnotations()
	maps.DeleteFunc(labels, func(key, _ string) bool { return slices.Contains(markLabels, key) })
	maps.DeleteFunc(annotations, func(key, _ string) bool {
		return isMarkAnnotation(key) || key == corev1.LastAppliedConfigAnnotation || key == "deployment.kubernetes.io/revision"
	})
	object := o.DeepCopy()
	delete(object.Object, "metadata")
	delete(object.Object, "status")
	object.SetName(o.GetName())
	object.SetNamespace(o.GetNamespace())
	object.SetLabels(labels)
	if len(annotations) > 0 {
		object.SetAnnotations(annotations)
	}
	return object
}

func isAutoscaled(deployment *object, children []*object) bool {
	return slices.ContainsFunc(children, func(o *object) bool {
		autoscaler := as[autoscalingv2.HorizontalPodAutoscaler](o, autoscalerKind)
		return autoscaler != nil && autoscaler.Spec.ScaleTargetRef.Name == deployment.GetName()
	})
}
