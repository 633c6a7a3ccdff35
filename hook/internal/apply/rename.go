package apply

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/podspec"
)

// renamer visits the lists of a Pod that dynamic apply merges, each with the key
// that it merges them by. It gives a temporary name to each container and volume
// that is out of place or has a list that is. Dynamic apply takes that for a new
// item and appends it whole, and does so again when the real name returns.
//
// The options of dnsConfig stay in any order, because the kubelet keeps none.
type renamer struct {
	// appliedBefore is true when the live Deployment already had this template.
	// A complete list in another order is then an admission webhook's doing, and
	// would only come back.
	appliedBefore bool
	// misordered is true once some list has been found out of order.
	misordered bool
}

func (r *renamer) template(template *corev1.PodTemplateSpec, live *corev1.PodSpec) {
	desired := &template.Spec
	for _, lists := range [][2][]corev1.Container{{desired.InitContainers, live.InitContainers}, {desired.Containers, live.Containers}} {
		containers := lists[0]
		for i := inPlace(r, containers, lists[1], func(c corev1.Container) string { return c.Name }, r.containerIsInOrder); i < len(containers); i++ {
			renameContainer(template, &containers[i])
		}
	}
	for i := inPlace(r, desired.Volumes, live.Volumes, func(v corev1.Volume) string { return v.Name }, r.volumeIsInOrder); i < len(desired.Volumes); i++ {
		renameVolume(desired, &desired.Volumes[i])
	}
	if !isInOrder(r, desired.ImagePullSecrets, live.ImagePullSecrets, func(s corev1.LocalObjectReference) string { return s.Name }) {
		// An item without a name is valid here, and has the list replaced whole, now and by the next write.
		desired.ImagePullSecrets = append(desired.ImagePullSecrets, corev1.LocalObjectReference{})
	}
	// An address cannot be renamed, so these are cut short, but only if their order decides a lookup.
	if repeatsHostname(desired.HostAliases) {
		desired.HostAliases = desired.HostAliases[:inPlace(r, desired.HostAliases, live.HostAliases, func(a corev1.HostAlias) string { return a.IP }, nil)]
	}
}

func (r *renamer) containerIsInOrder(desired, live *corev1.Container) bool {
	inOrder := isInOrder(r, desired.Env, live.Env, func(e corev1.EnvVar) string { return e.Name }) &&
		isInOrder(r, desired.Ports, live.Ports, func(p corev1.ContainerPort) int32 { return p.ContainerPort }) &&
		isInOrder(r, desired.VolumeMounts, live.VolumeMounts, func(m corev1.VolumeMount) string { return m.MountPath })
	liveRequests := httpRequestsOf(live)
	for i, request := range httpRequestsOf(desired) {
		if request != nil && liveRequests[i] != nil {
			inOrder = inOrder && isInOrder(r, request.HTTPHeaders, liveRequests[i].HTTPHeaders, func(h corev1.HTTPHeader) string { return h.Name })
		}
	}
	return inOrder
}

func (r *renamer) volumeIsInOrder(desired, live *corev1.Volume) bool {
	path := func(item corev1.KeyToPath) string { return item.Path }
	return isInOrder(r, optional.Value(desired.ConfigMap).Items, optional.Value(live.ConfigMap).Items, path) &&
		isInOrder(r, optional.Value(desired.Secret).Items, optional.Value(live.Secret).Items, path)
}

func isInOrder[T any, K comparable](r *renamer, desired, live []T, key func(T) K) bool {
	return inPlace(r, desired, live, key, nil) == len(desired)
}

// inPlace returns the length of the longest prefix of a desired list that the live
// list has in the same order, and whose items are in order within. It returns the
// whole length if every later item is new, because dynamic apply will append those correctly.
func inPlace[T any, K comparable](r *renamer, desired, live []T, key func(T) K, isInOrderWithin func(desired, live *T) bool) int {
	inOrder := 0
	for _, item := range live {
		if inOrder < len(desired) && key(item) == key(desired[inOrder]) {
			inOrder++
		}
	}
	misplaced, firstBroken := 0, len(desired)
	for i := range desired {
		isSame := func(item T) bool { return key(item) == key(desired[i]) }
		has := slices.IndexFunc(live, isSame)
		// An adopted list may have an item twice, and dynamic apply would keep both.
		if has >= 0 && slices.ContainsFunc(live[has+1:], isSame) && !slices.ContainsFunc(slices.Concat(desired[:i], desired[i+1:]), isSame) {
			firstBroken = min(firstBroken, i)
		}
		if has >= 0 && i >= inOrder {
			misplaced++
		}
		if has >= 0 && isInOrderWithin != nil && !isInOrderWithin(&desired[i], &live[has]) {
			firstBroken = min(firstBroken, i)
		}
	}
	if firstBroken == len(desired) && (misplaced == 0 || r.appliedBefore && misplaced == len(desired)-inOrder) {
		return len(desired)
	}
	r.misordered = true
	return min(inOrder, firstBroken)
}

// temporaryName is a valid name for a container or a volume.
func temporaryName(name string) string {
	return fmt.Sprintf("%.40s-%s", name, digest.Bytes([]byte(name)))
}

func renameContainer(template *corev1.PodTemplateSpec, container *corev1.Container) {
	// The API server refuses this annotation for a container that does not exist.
	const appArmor = corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix
	if profile, found := template.Annotations[appArmor+container.Name]; found {
		delete(template.Annotations, appArmor+container.Name)
		template.Annotations[appArmor+temporaryName(container.Name)] = profile
	}
	container.Name = temporaryName(container.Name)
}

func renameVolume(pod *corev1.PodSpec, volume *corev1.Volume) {
	for container := range podspec.Containers(pod) {
		for i, mount := range container.VolumeMounts {
			if mount.Name == volume.Name {
				container.VolumeMounts[i].Name = temporaryName(volume.Name)
			}
		}
	}
	volume.Name = temporaryName(volume.Name)
}

func repeatsHostname(aliases []corev1.HostAlias) bool {
	var names []string
	for _, alias := range aliases {
		names = append(names, alias.Hostnames...)
	}
	slices.Sort(names)
	return len(slices.Compact(names)) < len(names)
}

func httpRequestsOf(container *corev1.Container) [5]*corev1.HTTPGetAction {
	lifecycle := optional.Value(container.Lifecycle)
	return [...]*corev1.HTTPGetAction{
		optional.Value(container.ReadinessProbe).HTTPGet,
		optional.Value(container.LivenessProbe).HTTPGet,
		optional.Value(container.StartupProbe).HTTPGet,
		optional.Value(lifecycle.PostStart).HTTPGet,
		optional.Value(lifecycle.PreStop).HTTPGet,
	}
}
