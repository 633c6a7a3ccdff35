package apply

import (
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/metacontroller"
)

// Hold returns what to send to keep a live child as it is.
//
// A child that is left out is deleted, its name alone would strip every field,
// and the whole object would be written again for ever. Other writers' labels and
// annotations are left out, or they would be removed when the hold ends.
func Hold(live metacontroller.Object) metacontroller.Object {
	held := repeat(live)
	if !isNeverSent(live) {
		return held
	}
	// Nothing can be stripped from a child that has just been adopted, and to repeat its spec might change it.
	stub := kind.Of(live).New()
	stub.GetObjectKind().SetGroupVersionKind(kind.Of(live).GroupVersionKind())
	stub.SetName(held.GetName())
	stub.SetNamespace(held.GetNamespace())
	stub.SetLabels(held.GetLabels())
	stub.SetAnnotations(held.GetAnnotations())
	return stub
}

// repeat returns a live child's spec, with the labels and annotations that the hook has set.
func repeat(live metacontroller.Object) metacontroller.Object {
	owned, held := ownedFieldsOf(live), kind.DesiredState(live)
	held.SetName(live.GetName())
	held.SetNamespace(live.GetNamespace())
	held.SetLabels(filter(live.GetLabels(), owned.label))
	held.SetAnnotations(filter(live.GetAnnotations(), owned.annotation))
	if held, live, ok := both[*appsv1.Deployment](held, live); ok {
		template := &held.Spec.Template
		template.Labels = labels.Merge(filter(template.Labels, owned.podLabel), optional.Value(held.Spec.Selector).MatchLabels)
		template.Annotations = filter(template.Annotations, owned.podAnnotation)
		held.Spec.Paused = isPausedBetweenSteps(live)
	}
	if held, isIngress := held.(*networkingv1.Ingress); isIngress && !owned.ingressClass {
		// The API server fills in the default class only on creation, so it would be lost for good.
		held.Spec.IngressClassName = nil
	}
	if held, live, ok := both[*corev1.Service](held, live); ok {
		leaveImmutableToOthers(held, live)
	}
	return held
}

// HoldAll returns what to send to keep every child as it is.
func (o *Observed) HoldAll() metacontroller.Desired {
	var held metacontroller.Desired
	for _, live := range o.All {
		held = append(held, Hold(live))
	}
	return held
}

func filter(entries map[string]string, keep func(key string) bool) map[string]string {
	kept := maps.Clone(entries)
	maps.DeleteFunc(kept, func(key, _ string) bool { return !keep(key) })
	return kept
}
