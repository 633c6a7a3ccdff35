package apply

import (
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/podspec"
	"github.com/apphook/apphook/metacontroller"
)

// claimedMarker is the spec hash of an adopted child that still has the spec that it came with.
const claimedMarker = "adopting"

// IsBeingAdopted reports whether a live child, which may be nil, still has the spec
// that somebody else gave it.
func IsBeingAdopted(live metacontroller.Object) bool {
	return live != nil && (isClaimed(live) || SpecHash(live) == "" && isUnclaimed(live))
}

// NeedsClaim reports whether a live child, which may be nil, has to be sent as [Claim]
// has it before it can be changed. Metacontroller removes only what it has sent
// before, so without that the child's old variables and containers would stay for ever.
//
// A restore from a backup can lose the record of what was sent. The desired child renews
// that record by itself, unless it differs from the one in the backup.
func NeedsClaim(desired, live metacontroller.Object) bool {
	if live == nil || isClaimed(live) {
		return false
	}
	differs := SpecHash(desired) != SpecHash(live)
	if desired, live, ok := both[*appsv1.Deployment](desired, live); ok {
		// To remove what `kubectl rollout restart` has added would otherwise roll the Pods.
		differs = changesTemplate(desired, live)
	}
	return (SpecHash(live) == "" || differs && live.GetAnnotations()[v1alpha1.RestoredAnnotation] != "") && isUnclaimed(live)
}

func isUnclaimed(live metacontroller.Object) bool {
	return kind.Of(live) != kind.Job && isNeverSent(live)
}

func isClaimed(live metav1.Object) bool {
	return strings.HasPrefix(SpecHash(live), claimedMarker)
}

func isNeverSent(live metacontroller.Object) bool {
	return !kind.Of(live).Passive && !ownedFieldsOf(live).spec
}

// Claim returns a live child with all of its spec that a later write may have to remove.
func Claim(live metacontroller.Object) metacontroller.Object {
	claimed, _ := repeat(live).DeepCopyObject().(metacontroller.Object)
	marker := claimedMarker
	if claimed, live, ok := both[*appsv1.Deployment](claimed, live); ok {
		// The template may not come out the same, and must not roll before the real one.
		if claimed.Spec.Paused = !IsPausedByUser(live); !claimed.Spec.Paused {
			marker += userPauseSuffix
		}
	}
	if template := podspec.TemplateOf(claimed); template != nil {
		template.ObjectMeta = podspec.TemplateOf(live).ObjectMeta
		dropRepeatedItems(&template.Spec)
	}
	if service, isService := claimed.(*corev1.Service); isService {
		dropAllocated(&service.Spec)
	}
	claimed.SetAnnotations(labels.Merge(claimed.GetAnnotations(), labels.Set{SpecHashAnnotation: marker}))
	return claimed
}

// dropRepeatedItems keeps the last of the items with one key. A Deployment may set a
// variable twice, and server-side apply refuses such a list.
func dropRepeatedItems(pod *corev1.PodSpec) {
	for container := range podspec.Containers(pod) {
		container.Env = lastOfEach(container.Env, func(v corev1.EnvVar) string { return v.Name })
		container.Ports = lastOfEach(container.Ports, func(p corev1.ContainerPort) corev1.ContainerPort {
			return corev1.ContainerPort{ContainerPort: p.ContainerPort, Protocol: p.Protocol}
		})
	}
	pod.ImagePullSecrets = lastOfEach(pod.ImagePullSecrets, func(s corev1.LocalObjectReference) string { return s.Name })
	pod.HostAliases = lastOfEach(pod.HostAliases, func(a corev1.HostAlias) string { return a.IP })
}

func lastOfEach[T any, K comparable](items []T, key func(T) K) []T {
	var kept []T
	for i, item := range items {
		if !slices.ContainsFunc(items[i+1:], func(later T) bool { return key(later) == key(item) }) {
			kept = append(kept, item)
		}
	}
	return kept
}

// dropAllocated leaves out what the cluster has chosen for a Service, so that it stays.
func dropAllocated(spec *corev1.ServiceSpec) {
	spec.ClusterIP, spec.ClusterIPs, spec.IPFamilies, spec.IPFamilyPolicy, spec.HealthCheckNodePort = "", nil, nil, nil, 0
	for i := range spec.Ports {
		spec.Ports[i].NodePort = 0
	}
}

// KeepSelector gives a desired Deployment the live one's selector, which cannot change,
// and gives its Pods the labels that this asks for.
func KeepSelector(desired, live *appsv1.Deployment) {
	selector := live.Spec.Selector
	if selector == nil || len(selector.MatchExpressions) == 0 && maps.Equal(selector.MatchLabels, desired.Spec.Selector.MatchLabels) {
		return
	}
	podLabels := labels.Merge(desired.Spec.Template.Labels, selector.MatchLabels)
	for _, requirement := range selector.MatchExpressions {
		if value, has := live.Spec.Template.Labels[requirement.Key]; has {
			podLabels[requirement.Key] = value
		} else {
			delete(podLabels, requirement.Key)
		}
	}
	desired.Spec.Selector, desired.Spec.Template.Labels = selector, podLabels
}
