package release

import (
	"slices"
	"time"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/optional"
)

// maxRemembered is how many passed releases, and how many aborted ones, the journal keeps.
const maxRemembered = 10

// Canaries is what the journal knows about an Application's canaries. A [Trial] is
// the asked spec's way through its steps, and a [Canary] is the Pods and traffic
// that this takes. They are separate because a canary outlives its trial while it drains.
type Canaries struct {
	// Passed has the [Release.mainDigest] of the latest releases that were ready.
	Passed []string `json:"passed,omitempty"`
	Trial  *Trial   `json:"trial,omitempty"`
	Canary *Canary  `json:"canary,omitempty"`
	// Aborted lists the latest trials that failed, for `apphook history`. They never
	// reach the main Deployment, whose ReplicaSets have the other releases.
	Aborted []Aborted `json:"aborted,omitempty"`
}

// Aborted is what is remembered of a trial that failed.
type Aborted struct {
	At     Clock  `json:"at"`
	Image  string `json:"image"`
	Cause  string `json:"cause,omitempty"`
	Reason string `json:"reason"`
}

func (c *Canaries) startClocks(created time.Time) {
	if t := c.Trial; t != nil {
		for _, clock := range []*Clock{t.Waiting, t.Arrived, t.Checking} {
			clock.start(created)
		}
	}
	if c.Canary != nil {
		c.Canary.Began.start(created)
	}
	for i := range c.Aborted {
		c.Aborted[i].At.start(created)
	}
}

// noteCanaries sets d.canaries to the stored ones together with what has happened since.
func (d *decision) noteCanaries() {
	d.canaries = d.Entry.Canaries
	if !d.Asked.HasCanary() && d.canaries.Canary == nil {
		d.canaries = Canaries{Aborted: d.canaries.Aborted}
		return
	}
	d.live = d.observeCanary()
	d.canaries.Passed = d.passed()
	d.canaries.Trial = d.nextTrial()
	if trial, last := d.canaries.Trial, d.Entry.Trial; trial.isAborted() && !last.isAborted() {
		d.canaries.Aborted = appendCapped(d.canaries.Aborted, Aborted{Image: d.Asked.Image, Cause: d.asked.release.Cause, Reason: trial.Abort.Reason}, maxRemembered)
	}
}

// passed adds the running release once it has been ready, and takes it out again
// if it crash-loops or somebody rolls back from it.
func (d *decision) passed() []string {
	passed := d.Entry.Passed
	without := func(digest string) []string {
		return slices.DeleteFunc(slices.Clone(passed), func(other string) bool { return other == digest })
	}
	if d.State != nil {
		if running := d.mainDigest(d.known.Current); d.known.CrashLooped {
			passed = without(running)
		} else if d.known.WasReady && !slices.Contains(passed, running) {
			passed = appendCapped(passed, running, maxRemembered)
		}
	}
	if d.isRolledBackByHand() {
		passed = without(d.mainDigest(d.asked.release))
	}
	return passed
}

func (d *decision) mainDigest(release Release) string {
	return release.mainDigest(&d.Asked.Effective)
}

// isAskedOnMain reports whether the main Deployment has been given the asked Pods.
func (d *decision) isAskedOnMain() bool {
	return d.State != nil && d.mainDigest(d.known.Current) == d.mainDigest(d.asked.release)
}

// needsTrial reports whether the asked release has steps to go through.
func (d *decision) needsTrial() bool {
	return d.Asked.HasCanary() && d.hasStable() && !d.isAskedOnMain() && !slices.Contains(d.canaries.Passed, d.mainDigest(d.asked.release))
}

// hasStable reports whether there are Pods that a canary could run beside.
func (d *decision) hasStable() bool {
	if d.State == nil || d.running.app.Recreates() || d.running.app.ServiceName() == d.Asked.ChildName(v1alpha1.ProcessCanary) {
		return false
	}
	if d.known.WasReady || d.live != nil {
		return true
	}
	last, hasFailed := d.known.LastReady, d.trouble == MissedDeadline && !d.known.Paused
	if last == nil {
		// The Pods that an adopted Deployment came with have none of our labels.
		return !hasFailed && !d.Adopting && optional.Value(d.running.health.Main().Deployment).Status.AvailableReplicas > 0
	}
	// After a failed rollout the Pods of the last ready release serve, and a canary needs
	// them to have the track label. They have it already, or a rollback gives it to them.
	// If the rollout that failed was only to add that label, the release waits and stalls.
	return !hasFailed || d.mustGoBack() || d.oldPodsAreTracked() || d.mainDigest(*last) == d.mainDigest(d.known.Current)
}
