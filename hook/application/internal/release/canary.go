package release

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/podspec"
)

// drainTime is for the proxies to learn that the canary gets no more traffic.
const drainTime = 10 * time.Second

// Canary is a release that runs beside the stable one.
type Canary struct {
	// Trial is the ID of the trial that it was made for.
	Trial   string  `json:"trial"`
	Release Release `json:"release"`
	Stage   Stage   `json:"stage"`
	// Began is the start of the stage.
	Began Clock `json:"began"`
	// Weight is the percentage of the traffic that it should get.
	Weight int32 `json:"weight,omitempty"`
	// SizedFor is the weight that it has Pods for. It rises before Weight does, and falls after.
	SizedFor int32 `json:"sizedFor,omitempty"`
	// TrafficEntry is the number of the entry that last changed where the traffic should go.
	TrafficEntry int `json:"stamp"`
}

// HasPod reports whether a Pod has the canary's template, or that of one of its checks.
func (c *Canary) HasPod(of *spec.Effective, pod *corev1.Pod) bool {
	hash, pods := pod.Annotations[podspec.HashAnnotation], workload.Canary(c.Release.Effective(of), c.Trial, 0, c.Release.Digests)
	return hash == pods.TemplateHash() || c.Release.HasTemplate(of, hash)
}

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

// liveCanary is the observed entry's canary, which the children follow, and how it is doing.
type liveCanary struct {
	Canary
	*candidate
	workload workload.Workload
	report   health.Report
	// canServe is false while traffic that was sent to it would fail.
	canServe bool
}

func (c *liveCanary) isOf(trial *Trial) bool {
	return c != nil && trial != nil && c.Trial == trial.ID
}

// weight is the recorded one for as long as the canary can take it.
func (c *liveCanary) weight() int32 {
	if !c.canServe {
		return 0
	}
	return c.Weight
}

func (c *liveCanary) trafficVersion() string {
	return trafficVersion(c.TrafficEntry, c.weight())
}

// trafficVersion returns the value of the traffic annotation on Services and routes.
func trafficVersion(entry int, weight int32) string {
	return fmt.Sprintf("%d/%d", entry, weight)
}

// observeCanary returns nil if the observed entry has no canary that can be built.
func (d *decision) observeCanary() *liveCanary {
	if d.Entry.Canary == nil || d.State == nil || !d.isValid(d.Entry.Canary.Release) {
		return nil
	}
	c := &liveCanary{Canary: *d.Entry.Canary}
	c.candidate = d.newCandidate(c.Release.scaledAs(d.Asked.Written), d.asked.config)
	c.workload = workload.Canary(c.app, c.Trial, d.canarySize(c.SizedFor), c.Release.Digests)
	c.report = d.Health.Of([]workload.Workload{c.workload}, false, c.knowsSecretsOf)[0]
	deployment := optional.Value(c.report.Deployment)
	c.canServe = deployment.Status.AvailableReplicas > 0 && deployment.DeletionTimestamp == nil && !d.Asked.Suspend &&
		(c.app.Port == nil || d.Network.has(c.workload.Name))
	return c
}

// nextCanary returns the canary to record, or nil if there is none.
func (d *decision) nextCanary(phase Phase, chosen *candidate) *Canary {
	trial, live := d.canaries.Trial, d.live
	if live == nil {
		if phase != Canarying || !trial.isUnderWay() || !d.stableIsTracked(chosen) {
			return nil
		}
		return &Canary{Trial: trial.ID, Release: d.asked.release, Stage: Isolating, TrafficEntry: d.Entry.Number + 1}
	}

	next := live.Canary
	if stage := d.nextStage(chosen); stage == "" {
		return nil
	} else if stage != next.Stage {
		next.Stage, next.Began = stage, Clock{}
	}
	switch next.Stage {
	case Serving:
		if live.isOf(trial) {
			d.followStep(&next, trial)
		}
	case Isolating, Promoted:
	default:
		next.Weight = 0
	}
	if live.isOf(trial) && (next.Stage == Serving || next.Stage == Promoted) && !d.lacksConfig() {
		next.Release = d.askedAsCanary()
	}
	if next.Weight != live.Weight || next.Stage != live.Stage && (next.Stage == Draining || next.Stage == Restoring) {
		next.TrafficEntry = d.Entry.Number + 1
	}
	return &next
}

// stableIsTracked reports whether a Service that selects by track would keep all the Pods that serve.
func (d *decision) stableIsTracked(chosen *candidate) bool {
	main, state := d.running.health.Main(), &d.known
	if !d.isCurrent(chosen) || !d.mainIsOfThisRollout() {
		return false
	}
	if state.WasReady {
		return !main.OldPodsServe || d.trouble != None
	}
	return d.trouble != None && d.oldPodsAreTracked()
}

// oldPodsAreTracked looks at the Pods too, since they may be those of a release that was never seen to be ready.
func (d *decision) oldPodsAreTracked() bool {
	return optional.Value(d.known.LastReady).Tracked && !d.Health.ServesWithoutTrack()
}

// mainIsOfThisRollout is false for a cached Deployment from an earlier rollout of the same template.
func (d *decision) mainIsOfThisRollout() bool {
	return d.Health.HasTemplate(&d.running.workloads[0]) && d.running.health.Main().Deployment.Annotations[RolloutAnnotation] == d.Entry.RolloutID()
}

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

// followStep gives the canary the Pods for its step, and the step's weight once those are ready.
func (d *decision) followStep(next *Canary, trial *Trial) {
	live, steps := d.live, d.Asked.Rollout.Canary
	weight := steps.WeightAt(trial.Step)
	if next.SizedFor = weight; trial.Arrived == nil {
		next.SizedFor = max(weight, steps.WeightAt(trial.Step-1))
	}
	if live.Stage == Serving && live.report.Ready && live.workload.Scale.MinReplicas >= d.canarySize(next.SizedFor) {
		next.Weight = weight
	}
}

// askedAsCanary returns the asked release with the latest data, which rolls the canary as it does the stable Pods.
func (d *decision) askedAsCanary() Release {
	release := d.asked.release
	if kept, changed := d.asked.config.Since(d.live.Release.Record); !changed {
		release.Record = kept
	}
	return release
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
