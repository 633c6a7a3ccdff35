package apply

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/metacontroller"
)

// Immutable is a field of a Service's spec that cannot take the desired value.
type Immutable struct {
	Field string
	// Value is the one that it keeps, or "unset".
	Value string
}

// KeepImmutable gives a desired Service the live values of the fields that the API server
// lets no update change, and lists those that differed. It would otherwise refuse every
// update, those of the ports and the selector too. Any other child is left as it is.
//
// A value that the spec leaves out counts only if it was sent before. Admission may
// have set it, as the AWS Load Balancer Controller does with the class.
func KeepImmutable(desiredChild, liveChild metacontroller.Object) []Immutable {
	desired, live, ok := both[*corev1.Service](desiredChild, liveChild)
	if !ok || live.DeletionTimestamp != nil {
		return nil
	}
	var kept []Immutable
	keep := func(field, value string) { kept = append(kept, Immutable{field, cmp.Or(value, "unset")}) }
	want, has := &desired.Spec, &live.Spec

	staysLoadBalancer := want.Type == corev1.ServiceTypeLoadBalancer && has.Type == want.Type
	if class := optional.Value(has.LoadBalancerClass); staysLoadBalancer && optional.Value(want.LoadBalancerClass) != class &&
		(want.LoadBalancerClass != nil || wasSent(live, "loadBalancerClass")) {
		want.LoadBalancerClass = has.LoadBalancerClass
		keep("loadBalancerClass", class)
	}

	switch isHeadless := has.ClusterIP == corev1.ClusterIPNone; {
	case want.ClusterIP != "" && has.ClusterIP != "" && !isHeadless:
		want.ClusterIP = ""
		keep("clusterIP", has.ClusterIP)
	case want.ClusterIP == "" && isHeadless && wasSent(live, "clusterIP"):
		want.ClusterIP = has.ClusterIP
		keep("clusterIP", has.ClusterIP)
	}

	switch {
	case len(want.IPFamilies) == 0 || len(has.IPFamilies) == 0:
	case want.IPFamilies[0] != has.IPFamilies[0]:
		want.IPFamilies, want.IPFamilyPolicy = has.IPFamilies, has.IPFamilyPolicy
		keep("ipFamilies[0]", string(has.IPFamilies[0]))
	case len(want.IPFamilies) < len(has.IPFamilies) && optional.Value(want.IPFamilyPolicy) != corev1.IPFamilyPolicySingleStack:
		// The policy has added a second family, and only SingleStack may take it away.
		want.IPFamilies = has.IPFamilies
	}
	return kept
}

// leaveImmutableToOthers keeps a held Service from claiming what [KeepImmutable] would then take for the spec's.
func leaveImmutableToOthers(held, live *corev1.Service) {
	if held.Spec.LoadBalancerClass != nil && !wasSent(live, "loadBalancerClass") {
		held.Spec.LoadBalancerClass = nil
	}
	if held.Spec.ClusterIP == corev1.ClusterIPNone && !wasSent(live, "clusterIP") {
		held.Spec.ClusterIP, held.Spec.ClusterIPs = "", nil
	}
}

// wasSent reports whether Metacontroller last sent a field of a child's spec.
func wasSent(live metacontroller.Object, field string) bool {
	path := fieldPath{"f:spec", "f:" + field}
	if usesDynamicApply(live) {
		return path.in(parseObject([]byte(live.GetAnnotations()[metacontroller.LastAppliedAnnotation]))) != nil
	}
	return appliedFields(live).at(path) != nil
}
