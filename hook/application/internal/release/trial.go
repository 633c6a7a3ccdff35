package release

import (
	"cmp"
	"fmt"
	"time"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/internal/optional"
)

// Trial is one attempt of a spec at its canary steps.
type Trial struct {
	// ID is what `apphook promote`, `abort` and `retry` refer to. A spec that is
	// tried again gets another, so that no approval counts twice.
	ID string `json:"id"`
	// Spec is the [identity] of the written spec.
	Spec string `json:"spec"`
	// Step is an index into the spec's steps.
	Step int `json:"step,omitempty"`
	// Waiting runs while the canary's Pods or the traffic are not as the step asks.
	Waiting *Clock `json:"waiting,omitzero"`
	// Arrived runs from when they first were, and times the pause.
	Arrived *Clock `json:"arrived,omitzero"`
	// Checking runs until the step's check has succeeded, which sets Checked.
	Checking *Clock `json:"checking,omitzero"`
	Checked  bool   `json:"checked,omitempty"`
	// Passed is true once the release may go to the main Deployment.
	Passed bool   `json:"passed,omitempty"`
	Abort  *Abort `json:"abort,omitempty"`
}

// Abort says why a trial has failed.
type Abort struct {
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

// The reasons for an abort that are no fault of a Pod.
const (
	AbortedByHand = "AbortedByHand"
	CheckFailed   = "CheckFailed"
)

func (t *Trial) isAborted() bool {
	return t != nil && t.Abort != nil
}

func (t *Trial) isUnderWay() bool {
	return t != nil && t.ID != "" && t.Abort == nil && !t.Passed
}

// fits reports whether the trial's step exists among the steps. An entry that somebody
// else has written may say anything.
func (t *Trial) fits(steps []v1alpha1.CanaryStep) bool {
	return t.Step >= 0 && t.Step < len(steps) && (t.Checking == nil || steps[t.Step].Check != nil)
}

// checkAttempt tells the Job of the step's check from those of other steps.
func (t *Trial) checkAttempt() string {
	return fmt.Sprintf("%s/%d", t.ID, t.Step+1)
}

// abort leaves out the cause's command, because it names a Pod that is about to go.
func (t *Trial) abort(cause health.Cause) {
	*t = Trial{ID: t.ID, Spec: t.Spec, Step: t.Step, Abort: &Abort{cause.Reason, cause.Message}}
}

// nextTrial returns the asked spec's trial as it stands now, or nil if it needs none.
func (d *decision) nextTrial() *Trial {
	written := d.askedIdentity(nil)
	trial := optional.Value(d.Entry.Trial)
	if trial.Spec != written || !trial.fits(d.Asked.CanarySteps()) {
		trial = Trial{}
	}
	switch {
	case d.isRolledBackByHand():
		return nil
	case trial.isAborted() && d.Commands.Retry != trial.ID:
		return &trial
	case trial.Passed && d.live.isOf(&trial) && d.live.Stage == Promoted:
		if d.Commands.Abort == trial.ID && !d.known.WasReady && d.lastReady(nil) != nil {
			trial.abort(abortedByHand)
		}
		return &trial
	case !d.needsTrial() || d.Asked.Suspend || d.awaitsMigration() || d.failedBefore() && d.standInUntilRetry() != nil:
		return nil
	case !trial.isUnderWay():
		return &Trial{ID: fmt.Sprintf("%.6s-%d-%d", written, d.Generation, d.Entry.Number+1), Spec: written}
	default:
		d.advance(&trial)
		return &trial
	}
}

var abortedByHand = health.Cause{Reason: AbortedByHand, Message: "Somebody ran `apphook abort`."}

// advance aborts a trial, or takes it as far as the cluster allows.
func (d *decision) advance(trial *Trial) {
	if cause, failed := d.failureOf(trial); failed {
		trial.abort(cause)
		return
	}
	if job := d.checkOf(trial); job != nil && job.Succeeded && trial.Checking != nil {
		trial.Checking, trial.Checked = nil, true
	}
	switch {
	case d.Commands.Promote == trial.ID+"/"+v1alpha1.PromoteFull && !d.lacksConfig():
		trial.Passed = true
	case !d.live.isOf(trial):
	case d.obstacle(trial) != nil:
		trial.Waiting = cmp.Or(trial.Waiting, &Clock{})
	default:
		trial.Waiting, trial.Arrived = nil, cmp.Or(trial.Arrived, &Clock{})
		if !d.lacksConfig() {
			d.passGates(trial)
		}
	}
}

// passGates goes through a step whose traffic has moved. An approval ends the pause,
// but does not stand in for the check.
func (d *decision) passGates(trial *Trial) {
	steps := d.Asked.CanarySteps()
	step, approved := steps[trial.Step], d.isApproved(trial)
	switch {
	case !approved && !d.hasRun(trial.Arrived, pauseOf(step)):
	case step.Check != nil && !trial.Checked:
		trial.Checking = cmp.Or(trial.Checking, &Clock{})
	case step.Manual && !approved:
	case trial.Step == len(steps)-1:
		trial.Passed = true
	default:
		*trial = Trial{ID: trial.ID, Spec: trial.Spec, Step: trial.Step + 1, Waiting: &Clock{}}
	}
}

func (d *decision) isApproved(trial *Trial) bool {
	return d.Commands.Promote == fmt.Sprintf("%s/%d", trial.ID, trial.Step+1)
}

func pauseOf(step v1alpha1.CanaryStep) time.Duration {
	return time.Duration(step.PauseSeconds) * time.Second
}

// failureOf says why a trial must be aborted. A crash loop or an OOM kill aborts it at
// once, and any other fault only if it lasts for the progress deadline.
func (d *decision) failureOf(trial *Trial) (_ health.Cause, failed bool) {
	if d.Commands.Abort == trial.ID {
		return abortedByHand, true
	}
	if !d.live.isOf(trial) {
		return health.Cause{}, false
	}
	if cause, found := d.Health.FatalFault(&d.live.report, d.live.workload.TemplateHash()); found {
		return cause, true
	}
	if obstacle := d.obstacle(trial); obstacle != nil && d.hasRun(trial.Waiting, d.Asked.Deadline()) {
		return obstacle(true), true
	}
	return d.failureOfCheck(trial)
}

// obstacle returns nil if the canary's Pods and the traffic are as the step asks.
// Otherwise it returns a function that says why not, before or after the deadline.
func (d *decision) obstacle(trial *Trial) func(overdue bool) health.Cause {
	live, weight := d.live, d.Asked.Rollout.Canary.WeightAt(trial.Step)
	switch {
	case live.Stage != Serving || live.report.Deployment == nil:
		return notApplied("The canary's Deployment or Service did not appear, or the main Service did not take its change.")
	case !live.report.Ready:
		return live.report.Cause
	case !live.canServe:
		return notApplied("The canary's Service did not appear.")
	case live.weight() != weight || !d.Network.allHave(live.trafficVersion()):
		return notApplied("A Service or a route did not take the step's weight.")
	}
	if refusal := d.Network.unaccepted(); refusal != "" {
		return func(bool) health.Cause {
			return health.Cause{Reason: v1alpha1.ReasonRouteNotAccepted, Message: refusal + "."}
		}
	}
	return nil
}

func notApplied(what string) func(overdue bool) health.Cause {
	return func(overdue bool) health.Cause {
		if !overdue {
			return health.Cause{Reason: v1alpha1.ReasonDeploymentProgressing}
		}
		return health.Cause{Reason: v1alpha1.ReasonNotApplied, Message: what + " Likely an admission policy or quota refused it, or a name belongs to something else."}
	}
}
