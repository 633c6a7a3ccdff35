package resources

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/settings"
)

// addCanary adds the children that exist only while a canary does.
func (d *Desired) addCanary(stable *spec.Effective, split *release.Split, proxies []string, platform *settings.Settings) {
	canary := split.App
	if split.Workload != nil {
		add(d, newDeployment(canary, split.Workload))
	}
	if split.Check != nil {
		add(d, newAttemptJob(canary, split.Check.Task, split.Check.Attempt))
	}
	add(d, newCanaryService(canary))

	var routed []intstr.IntOrString
	for _, asked := range stable.Routes {
		if port := canaryPort(stable, canary, asked); port != nil && !stable.IsWithdrawn(asked, platform) && !slices.Contains(routed, port.TargetPort) {
			routed = append(routed, port.TargetPort)
		}
	}
	withAccess := canaryAccess(stable, canary)
	add(d, newCanaryPolicy(stable, withAccess, routed, proxies, platform))
	if policy := newAuthorizationPolicy(withAccess, routed, proxies, platform); policy != nil {
		policy.Name, policy.Spec.Selector.MatchLabels = canary.PolicyName(v1alpha1.ProcessCanary), canarySelector(canary)
		add(d, policy)
	}
	if canary.HasChecks() {
		add(d, newCheckPolicy(canary, platform))
	}
}

func canarySelector(app *spec.Effective) map[string]string {
	return spec.TrackSelector(app.Name, v1alpha1.TrackCanary)
}

// newCanaryService has none of spec.service, whose annotations or type could publish it.
func newCanaryService(canary *spec.Effective) *corev1.Service {
	ports := canary.ServicePorts()
	if len(ports) == 0 {
		return nil
	}
	for i := range ports {
		ports[i].NodePort = 0
	}
	meta := processMeta(canary, canary.ChildName(v1alpha1.ProcessCanary), v1alpha1.ProcessCanary)
	delete(meta.Labels, "expose") // The expose controller would give the canary a public host.
	return &corev1.Service{
		TypeMeta:   kind.Service.TypeMeta(),
		ObjectMeta: meta,
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeClusterIP, Selector: canarySelector(canary), Ports: ports},
	}
}

// canaryPort returns the port of the canary's Service that stands for a stable route's, or nil.
func canaryPort(stable, canary *spec.Effective, asked v1alpha1.Route) *corev1.ServicePort {
	ports := canary.ServicePorts()
	port := spec.PortNamed(ports, asked.Port)
	if port == nil && len(ports) > 0 && (asked.Port == "" || asked.Port == stable.MainPorts()[0].Name) {
		port = &ports[0]
	}
	if port == nil || port.Protocol != corev1.ProtocolTCP {
		return nil
	}
	return port
}

// canaryAccess returns the canary's spec with the checks among those who may connect.
func canaryAccess(stable, canary *spec.Effective) *spec.Effective {
	app, access := *canary, optional.Value(canary.Access)
	if inbound := cmp.Or(access.Inbound, optional.Value(stable.Access).Inbound); inbound != nil {
		access.Inbound = inbound.DeepCopy()
		if canary.HasChecks() {
			checks := &metav1.LabelSelector{MatchLabels: spec.ProcessSelector(app.Name, v1alpha1.ProcessCheck)}
			access.Inbound.From = append(access.Inbound.From, v1alpha1.Peer{PodSelector: checks})
		}
	}
	app.Access = &access
	return &app
}

// newCanaryPolicy adds the canary's own access to what the main policy gives its
// Pods. The new version may need a peer or a port that the stable one does not have.
func newCanaryPolicy(stable, canary *spec.Effective, routed []intstr.IntOrString, proxies []string, platform *settings.Settings) *networkingv1.NetworkPolicy {
	liftsOutbound := canary.Access.Outbound == nil && optional.Value(stable.Access).Outbound != nil
	if liftsOutbound {
		lifted := *canary
		lifted.Access = &v1alpha1.Access{Inbound: canary.Access.Inbound, Outbound: &v1alpha1.Outbound{}}
		canary = &lifted
	}
	policy := newNetworkPolicy(canary, routed, proxies, platform)
	if policy == nil {
		return nil
	}
	policy.Name, policy.Spec.PodSelector.MatchLabels = canary.PolicyName(v1alpha1.ProcessCanary), canarySelector(canary)
	if liftsOutbound {
		policy.Spec.Egress = []networkingv1.NetworkPolicyEgressRule{{}}
	}
	return policy
}

// newCheckPolicy gives a check the access of the canary's spec, and a way to the canary.
func newCheckPolicy(canary *spec.Effective, platform *settings.Settings) *networkingv1.NetworkPolicy {
	policy := newTaskPolicy(canary, v1alpha1.ProcessCheck, platform)
	if policy != nil && canary.Access.Outbound != nil {
		pods := networkingv1.NetworkPolicyPeer{PodSelector: &metav1.LabelSelector{MatchLabels: canarySelector(canary)}}
		policy.Spec.Egress = append(policy.Spec.Egress, networkingv1.NetworkPolicyEgressRule{To: []networkingv1.NetworkPolicyPeer{pods}})
	}
	return policy
}
