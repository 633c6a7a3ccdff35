package release

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/podspec"
)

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
