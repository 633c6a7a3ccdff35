package release

import (
	"time"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/optional"
)

// drainTime is for the proxies to learn that the canary gets no more traffic.
const drainTime = 10 * time.Second

// Stage is a part of a canary's life. Each ends only when the one thing that it
// changes has been observed, so the order of a sync's writes does not matter.
type Stage string

const (
	// Isolating makes the Service select only the stable Pods, before there are others.
	Isolating Stage = "Isolating"
	// Serving goes through the steps.
	Serving Stage = "Serving"
	// Promoted keeps the last step's weight while the main Deployment rolls.
	Promoted Stage = "Promoted"
	// Draining sends all traffic to the main Deployment.
	Draining Stage = "Draining"
	// Drained keeps the canary's Pods for the [drainTime].
	Drained Stage = "Drained"
	// Removing deletes them.
	Removing Stage = "Removing"
	// Restoring makes the Service select all Pods again, since the next may have no track.
	Restoring Stage = "Restoring"
)

// nextStage returns nothing after the last stage.
func (d *decision) nextStage(chosen *candidate) Stage {
	trial, live := d.canaries.Trial, d.live
	isWanted := live.isOf(trial) && !trial.isAborted()
	for _, row := range []struct {
		from, to Stage
		when     func() bool
	}{
		{Isolating, Restoring, func() bool { return !isWanted || trial.Passed }},
		{Isolating, Serving, func() bool { return d.Network.servicesHave(live.trafficVersion(), d.running.app.ServiceName()) }},
		{Serving, Draining, func() bool { return !isWanted && !d.onlyCanaryServes() }},
		{Serving, Promoted, func() bool { return isWanted && trial.Passed }},
		{Promoted, Draining, func() bool { return d.promotionHasEnded(chosen) && !d.onlyCanaryServes() }},
		{Draining, Drained, d.trafficHasLeft},
		{Drained, Removing, d.hasDrained},
		{Removing, Restoring, d.canaryIsGone},
		{Restoring, "", d.servicesAreRestored},
	} {
		if row.from == live.Stage && row.when() {
			return row.to
		}
	}
	return live.Stage
}

// onlyCanaryServes is true while draining would cause an outage: the canary has all
// the traffic, and the main Deployment has none of the Pods that it wants. An abort,
// a rollback by hand and removing the canary from the spec drain it all the same.
func (d *decision) onlyCanaryServes() bool {
	if d.canaryFailed() || d.isRolledBackByHand() || !d.Asked.HasCanary() {
		return false
	}
	main := optional.Value(d.Health.Deployments.Get(d.Asked.Name))
	return d.live.weight() > 0 && d.realWeight() == 100 && main.Status.AvailableReplicas == 0 && optional.Value(main.Spec.Replicas) > 0
}

// promotionHasEnded is true once the main Deployment has rolled out, or will not with this release.
func (d *decision) promotionHasEnded(chosen *candidate) bool {
	if d.Asked.Suspend || d.trouble != None && d.isCurrent(chosen) || d.mainDigest(chosen.release) != d.mainDigest(d.live.Release) {
		return true
	}
	// A release that loses a Pod right after its rollout has no deadline left to miss.
	main := d.running.health.Main()
	return d.isCurrent(chosen) && (main.Ready || main.Degraded && d.known.WasReady) && d.mainIsOfThisRollout()
}

// trafficHasLeft is true once the Services and routes show the stage's traffic version. A refused
// write or a silent Gateway can prevent that, so after the deadline it is enough that no
// route has a weight for the canary and no Service selects only its Pods.
func (d *decision) trafficHasLeft() bool {
	if d.Network.allHave(d.live.trafficVersion()) && d.Network.unaccepted() == "" {
		return true
	}
	return d.stageIsOverdue() && d.Network.routedWeight() == 0 && !d.Network.selects(v1alpha1.TrackCanary)
}

// hasDrained also waits for a Deployment that was sent and that the cache has yet to
// show. Otherwise it would pass for deleted, and the Service would select its Pods.
func (d *decision) hasDrained() bool {
	if d.live.report.Deployment == nil {
		return d.hasRun(&d.live.Began, cacheLag)
	}
	return d.hasRun(&d.live.Began, drainTime)
}

func (d *decision) canaryIsGone() bool {
	if d.live.report.Deployment != nil {
		return false
	}
	if !d.SeesPods {
		// The garbage collector has yet to delete the Pods.
		return d.hasRun(&d.live.Began, drainTime)
	}
	return !d.Health.HasPodOf(v1alpha1.ProcessCanary)
}

func (d *decision) servicesAreRestored() bool {
	return d.Network.servicesHave(d.live.trafficVersion(), "") || d.stageIsOverdue() && !d.Network.selects(v1alpha1.TrackStable)
}

// stageIsOverdue is true only once the caches must have shown what the stage has sent.
func (d *decision) stageIsOverdue() bool {
	return d.hasRun(&d.live.Began, max(d.Asked.Deadline(), cacheLag))
}
