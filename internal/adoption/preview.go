package adoption

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/apphook/apphook/internal/diff"
	"github.com/apphook/apphook/metacontroller"
)

// preview has the API server try each adopted object's final spec. That finds what
// it would refuse, and fills in its defaults so that the diff has only real changes.
func (a *adopter) preview(ctx context.Context) error {
	if len(a.taken) == 0 {
		return nil
	}
	var created []string
	for _, child := range a.desired {
		switch o := a.live(nameOf(child)); {
		case o == nil:
			created = append(created, nameOf(child))
		case slices.Contains(a.taken, o) && o.Object["spec"] != nil && o.GetKind() != jobKind:
			if err := a.previewSpec(ctx, o, a.withKeptFields(child, o)); err != nil {
				return fmt.Errorf("%s cannot take the spec: %w", o, err)
			}
			a.noteAnnotations(o, child)
			a.noteLabels(o, child)
		}
	}
	if len(created) > 0 {
		a.Diff += "Created: " + strings.Join(created, ", ") + "\n"
	}
	return nil
}

func (a *adopter) previewSpec(ctx context.Context, o *object, child metacontroller.Object) error {
	var desired struct {
		Spec json.RawMessage `json:"spec"`
	}
	text, err := metacontroller.EncodeSparse(child)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, &desired); err != nil {
		return err
	}
	patch := fmt.Appendf(nil, `[{"op": "replace", "path": "/spec", "value": %s}]`, desired.Spec)
	after, err := o.client.Patch(ctx, o.GetName(), types.JSONPatchType, patch, metav1.PatchOptions{DryRun: dryRun})
	if err != nil {
		return err
	}
	changes, err := diff.Objects(o.String(), map[string]any{"spec": o.Object["spec"]}, map[string]any{"spec": after.Object["spec"]})
	a.Diff += changes
	return err
}

// withKeptFields returns a desired child with the values that the hook leaves as it finds them.
func (a *adopter) withKeptFields(child metacontroller.Object, o *object) metacontroller.Object {
	kept, _ := child.DeepCopyObject().(metacontroller.Object)
	switch kept := kept.(type) {
	case *appsv1.Deployment:
		if a.scalesExternally(kept.Name) || wanted[*autoscalingv2.HorizontalPodAutoscaler](a, kept.Name) != nil {
			kept.Spec.Replicas = as[appsv1.Deployment](o, deploymentKind).Spec.Replicas
		}
	case *networkingv1.Ingress:
		kept.Spec.IngressClassName = cmp.Or(kept.Spec.IngressClassName, as[networkingv1.Ingress](o, ingressKind).Spec.IngressClassName)
	case *corev1.Service:
		live := as[corev1.Service](o, serviceKind).Spec
		kept.Spec.IPFamilyPolicy = cmp.Or(kept.Spec.IPFamilyPolicy, live.IPFamilyPolicy)
	}
	return kept
}

// noteLabels warns of a label that gets another value, since a ServiceMonitor or a policy may select by it.
func (a *adopter) noteLabels(o *object, child metacontroller.Object) {
	for _, key := range slices.Sorted(maps.Keys(child.GetLabels())) {
		if before, after := o.GetLabels()[key], child.GetLabels()[key]; before != "" && before != after && key != managedByLabel {
			a.note("The adopted objects' label %s changes from %s to %s. Update whatever selects them by it, such as a ServiceMonitor.", key, before, after)
		}
	}
}

// noteAnnotations warns of a route's annotations that only the live object has, since one may be what protects it.
func (a *adopter) noteAnnotations(o *object, child metacontroller.Object) {
	if !isRoute(o) {
		return
	}
	dropped := releaseFromTools(o)
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(o.GetAnnotations())), func(key string) bool {
		_, isDropped := dropped.Annotations[key]
		_, isAsked := child.GetAnnotations()[key]
		return isDropped || isAsked
	})
	if len(keys) > 0 {
		a.note("%s keeps annotations that the spec does not have, and that a new route would lack: %s.", o, strings.Join(keys, ", "))
	}
}
