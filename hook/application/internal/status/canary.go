package status

import (
	"cmp"
	"fmt"
	"time"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/internal/optional"
)

func (c *checker) canaryAborted() *Result {
	if c.Plan.Phase != release.CanaryAborted || c.Plan.App.Suspend {
		return nil
	}
	p, traffic := c.Plan.Canary, "and the stable release serves"
	if p.RealWeight > 0 {
		traffic = fmt.Sprintf("but it still gets %d%% of the traffic", p.RealWeight)
	}
	message := fmt.Sprintf("The canary was aborted at step %d of %d, %s. Change the spec, or try it again with %s. The cause was %s: %s",
		p.Trial.Step+1, p.Steps, traffic, c.command("retry"), p.Trial.Abort.Reason, p.Trial.Abort.Message)
	if p.HasCheckLog && p.Trial.Abort.Reason == release.CheckFailed {
		message += fmt.Sprintf(" See its log: apphook logs %s -n %s --process %s", c.App.Name, c.App.Namespace, v1alpha1.ProcessCheck)
	}
	if p.IsOverdue {
		message += " " + c.cannotRemoveCanary()
	}
	return c.withStableTrouble(&Result{stalled, v1alpha1.ReasonCanaryAborted, message})
}

func (c *checker) canary() *Result {
	if c.Plan.Phase != release.Canarying || c.Plan.App.Suspend {
		return nil
	}
	return cmp.Or(c.drifted(), c.notApplied(), c.withStableTrouble(c.describeGate()))
}

func (c *checker) describeGate() *Result {
	p := c.Plan.Canary
	if p == nil || p.Trial == nil || p.Awaits == release.EarlierCanary {
		return c.describeEarlierCanary(optional.Value(p))
	}
	result := &Result{reconciling, v1alpha1.ReasonCanaryProgressing, fmt.Sprintf("The canary is at step %d of %d, with weight %d, and ", p.Trial.Step+1, p.Steps, p.Weight)}
	switch p.Awaits {
	case release.StablePods:
		return c.waitForStablePods("The canary starts once the stable Pods have rolled out with the label that tells them from its own.")
	case release.Arrival:
		result.message += "waits for its Pods and its traffic."
		if p.Obstacle.Reason != "" {
			result.message += " It reports " + p.Obstacle.Reason + ": " + p.Obstacle.Text()
		}
	case release.CheckResult:
		result.message += fmt.Sprintf("runs its check. Follow it: apphook logs %s -n %s --process %s", c.App.Name, c.App.Namespace, v1alpha1.ProcessCheck)
	case release.Approval:
		result.reason = v1alpha1.ReasonAwaitingPromotion
		result.message += fmt.Sprintf("waits for approval. Go on with %s, or stop with %s.", c.command("promote"), c.command("abort"))
	default:
		result.message += "pauses" + until(p.PausesUntil) + "."
	}
	return result
}

func (c *checker) describeEarlierCanary(p release.CanaryProgress) *Result {
	switch {
	case p.OnlyCanaryServes:
		return c.waitForStablePods("This spec waits, and an earlier spec's canary keeps all the traffic, because no stable Pod is available.")
	case p.Stage == release.Promoted:
		return c.whileDraining("This spec waits for an earlier spec's promotion to end, and for its canary to drain.")
	default:
		return c.whileDraining("This spec waits for an earlier spec's canary to drain.")
	}
}

// waitForStablePods stalls once those have had their time, and then names the way out.
func (c *checker) waitForStablePods(message string) *Result {
	if c.Plan.Trouble == release.None {
		return &Result{reconciling, v1alpha1.ReasonCanaryProgressing, message}
	}
	return &Result{stalled, v1alpha1.ReasonCanaryProgressing, message + " To release this spec without a canary, run " + c.command("promote --full") + "."}
}

func until(end time.Time) string {
	if end.IsZero() {
		return ""
	}
	return " until " + end.UTC().Format(time.RFC3339)
}

// canaryDrains returns nil until the Pods are ready.
func (c *checker) canaryDrains() *Result {
	if c.Plan.Canary == nil || c.Plan.Canary.Stage == "" || !c.worst.Ready {
		return nil
	}
	return c.whileDraining("This spec is rolled out. Waiting for the canary to drain.")
}

func (c *checker) whileDraining(message string) *Result {
	if p := c.Plan.Canary; p != nil && p.IsOverdue {
		return &Result{stalled, v1alpha1.ReasonNotApplied, c.cannotRemoveCanary()}
	}
	return &Result{reconciling, v1alpha1.ReasonCanaryProgressing, message}
}

func (c *checker) cannotRemoveCanary() string {
	return fmt.Sprintf("The canary cannot be removed, because a Service, a route or its Deployment does not take the change. See the SyncError event: kubectl events --for papp/%s -n %s",
		c.App.Name, c.App.Namespace)
}

func (c *checker) withStableTrouble(result *Result) *Result {
	if trouble := c.standInTrouble(); trouble != "" {
		result.message += " The stable release " + trouble
	}
	return result
}

func (c *checker) command(verb string) string {
	return fmt.Sprintf("`apphook %s %s -n %s`", verb, c.App.Name, c.App.Namespace)
}

// isTimedByCanary is true for a wait that has a clock in the journal, or is meant to last.
func isTimedByCanary(result *Result) bool {
	return result.reason == v1alpha1.ReasonCanaryProgressing || result.reason == v1alpha1.ReasonAwaitingPromotion
}
