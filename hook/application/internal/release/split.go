package release

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/optional"
)

// Split is what to send for a canary, and how to divide the traffic.
type Split struct {
	// App is the canary's spec. It is nil once its Service and policies may go.
	App *spec.Effective
	// Workload is nil while the canary should have no Deployment.
	Workload *workload.Workload
	// Track narrows the main Service to the Pods of one track. It is empty for both.
	Track string
	// Weight is the canary's percentage in the routes that have weights.
	Weight int32
	// Version goes on the Services and routes, to show that they have taken this split.
	Version string
	// Check is the Job to create, or nil.
	Check *Check
}

// addSplit adds the observed entry's canary to a plan. Taking traffic away from a
// canary is always safe, so a lower weight does not wait to be recorded.
func (d *decision) addSplit(plan *Plan, decided *Canary, check *Check) {
	live := d.live
	if live == nil {
		return
	}
	weight := min(live.weight(), optional.Value(decided).Weight)
	split := &Split{Track: v1alpha1.TrackStable, Weight: weight, Version: trafficVersion(live.TrafficEntry, weight), Check: check}
	plan.Split = split
	switch live.Stage {
	case Restoring:
		split.Track = ""
		return
	case Serving, Promoted:
		split.Workload = &live.workload
	case Draining, Drained:
		if live.report.Deployment != nil {
			split.Workload = &live.workload
		}
	case Isolating, Removing:
	}
	split.App = live.app
	if weight == 0 || weight < 100 && d.Network.hasWeights() {
		return
	}
	ports, hasAll := portsForBothTracks(plan.Traffic.Ports, live.app.ServicePorts())
	if plan.Traffic.Ports, split.Track = ports, ""; weight == 100 && hasAll {
		split.Track = v1alpha1.TrackCanary
	}
}

// portsForBothTracks returns a Service's ports so that they lead to the canary's Pods too.
// A port that the canary has renumbered or dropped is targeted by its name, which each
// Pod resolves for itself. hasAll is false if the canary lacks one of the ports.
func portsForBothTracks(ports, canary []corev1.ServicePort) (_ []corev1.ServicePort, hasAll bool) {
	ports, hasAll = slices.Clone(ports), true
	for i, port := range ports {
		own := spec.PortNamed(canary, port.Name)
		if own != nil && sameTargetAs(port)(*own) || own == nil && slices.ContainsFunc(canary, sameTargetAs(port)) {
			continue
		}
		ports[i].TargetPort, hasAll = intstr.FromString(port.Name), hasAll && own != nil && own.Protocol == port.Protocol
	}
	return ports, hasAll
}

// canarySize returns how many Pods a canary needs for a weight. The stable ones are
// never scaled down, so that they can take all the traffic back at any moment.
func (d *decision) canarySize(weight int32) int32 {
	scale := d.Asked.Scale()
	stable := int64(scale.MinReplicas)
	if main := d.Health.Deployments.Get(d.Asked.Name); main != nil && scale.Varies() {
		stable = int64(optional.Value(main.Spec.Replicas))
	}
	// stableShare is the percentage of the traffic that the stable Pods stand for. When the
	// ratio of Pods splits the traffic, that is only what the canary does not get.
	stableShare := int64(100)
	if !d.Network.hasWeights() {
		stableShare = max(1, 100-int64(weight))
	}
	return int32(max(1, min(stable, (stable*int64(weight)+stableShare-1)/stableShare)))
}

// realWeight returns the percentage of the traffic that the canary gets now.
func (d *decision) realWeight() int32 {
	switch {
	case d.live == nil:
		return 0
	case d.Network.selects(v1alpha1.TrackCanary):
		return 100
	case d.Network.selects(v1alpha1.TrackStable):
		return d.Network.routedWeight()
	}
	canary := optional.Value(d.live.report.Deployment).Status.ReadyReplicas
	all := canary + optional.Value(d.Health.Deployments.Get(d.Asked.Name)).Status.ReadyReplicas
	routed := d.Network.routedWeight()
	return routed + ((100-routed)*canary+all/2)/max(1, all)
}
