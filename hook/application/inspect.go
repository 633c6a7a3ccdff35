package application

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/children"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/handover"
	"github.com/apphook/apphook/hook/internal/podspec"
	"github.com/apphook/apphook/hook/internal/route"
)

// The functions in this file let the commands read children as the hook does.

// ChildResources returns every resource that an Application may own.
func ChildResources() []schema.GroupVersionResource {
	var resources []schema.GroupVersionResource
	for _, child := range new(Children).index().Kinds {
		resources = append(resources, child.GroupVersionKind().GroupVersion().WithResource(child.Resource))
	}
	return resources
}

// StandsStill reports whether [Sync] would leave every child as it is, because it
// will not build the spec at all.
func StandsStill(request *Request) bool {
	seen, err := observe(request)
	return err != nil || seen.refusal() != nil
}

// Carries reports whether a live child has taken what a response asks of it.
func Carries(live, asked metav1.Object) bool {
	return apply.SpecHash(live) == apply.SpecHash(asked)
}

// IsOutdated reports whether a Pod is of an earlier template than its Deployment's.
// It may have read other Secrets than a request holds, or their earlier values.
func IsOutdated(pod metav1.Object, deployment *appsv1.Deployment) bool {
	return deployment != nil && pod.GetAnnotations()[podspec.HashAnnotation] != podspec.Hash(&deployment.Spec.Template)
}

// RunningSpec returns the spec that the main Deployment's template was built from,
// or nil. It is not the Application's while a change waits or has been rolled back.
func RunningSpec(deployment *appsv1.Deployment) *v1alpha1.ApplicationSpec {
	if state := release.Decode(deployment); state != nil {
		return &state.Current.Spec
	}
	return nil
}

// HasCanary reports whether a canary has been begun and is not yet wholly gone.
func HasCanary(request *Request) bool {
	seen, err := observe(request)
	return err == nil && seen.stored.Canary != nil
}

// IsCanaryChild reports whether an Application's child exists only for a canary or its check.
func IsCanaryChild(application string, child metav1.Object) bool {
	app := &spec.Effective{Name: application}
	return slices.ContainsFunc([]string{v1alpha1.ProcessCanary, v1alpha1.ProcessCheck}, func(process string) bool {
		return child.GetLabels()[v1alpha1.ProcessLabel] == process || child.GetName() == app.PolicyName(process)
	})
}

// GatewayAnswer says what its Gateway has made of a live HTTPRoute, in words that
// follow the route's name.
func GatewayAnswer(live *gatewayv1.HTTPRoute) string {
	return route.AcceptanceOf(live, route.ParentOf(live)).String()
}

// IsBookkeeping reports whether an annotation is one that the hook keeps for itself.
func IsBookkeeping(key string) bool {
	return handover.IsAnnotation(key) || slices.Contains([]string{
		apply.SpecHashAnnotation, apply.UndoneAnnotation, release.Annotation, release.RolloutAnnotation, route.TrafficAnnotation,
		podspec.HashAnnotation, workload.AttemptAnnotation, workload.WorkAnnotation, children.SuspendedAnnotation, children.UnnamedPortAnnotation,
	}, key)
}

// IsJournalEntry reports whether a child with these labels is a ConfigMap in which
// the hook keeps the state of a release, as JSON.
func IsJournalEntry(labels map[string]string) bool {
	return release.IsEntry(labels)
}
