package release

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/apphook/apphook/hook/application/internal/config"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/optional"
)

const (
	// settleTime is how long a change of data alone waits, in case the same apply
	// changes the spec too. It counts from a time that is rounded down to the second.
	settleTime = 2500 * time.Millisecond
	// longestSettleTime ends that wait for data that is written again and again.
	longestSettleTime = 10 * time.Second
)

// candidate is a release that a phase might run.
type candidate struct {
	release   Release
	app       *spec.Effective
	workloads []workload.Workload
	tasks     workload.Tasks
	health    health.Reports
	config    *config.Snapshot
	// settlesAt is set while changed data waits, to the time when it will roll the Pods.
	settlesAt time.Time
	// replaces is set when the release runs in place of a failed one.
	replaces *Failure
	// missing describes what an earlier release can no longer start Pods without.
	missing []string
}

func (d *decision) newCandidate(release Release, snapshot *config.Snapshot) *candidate {
	c := &candidate{release: release, app: release.Effective(&d.Asked.Effective), config: snapshot}
	c.workloads, c.tasks = workload.List(c.app, release.Digests), workload.ListTasks(c.app, release.Digests)
	wasReady := optional.Value(d.State).WasReady && (d.running == nil || slices.Equal(c.templateHashes(), d.running.templateHashes()))
	c.health = d.Health.Of(c.workloads, wasReady, c.knowsSecretsOf)
	return c
}

func (c *candidate) knowsSecretsOf(pod *corev1.Pod) bool {
	return c.config != nil && c.config.KnowsSecretsOf(pod, c.release.Record)
}

// isCurrent reports whether a candidate has the templates of the stored current
// release, so that running it begins no rollout. A state on the Deployment is only
// as good as the template that it was written with.
func (d *decision) isCurrent(c *candidate) bool {
	switch {
	case d.State == nil:
		return false
	case d.Entry.Number > 0:
		return slices.Equal(c.templateHashes(), d.running.templateHashes())
	default:
		return d.Health.HasTemplate(&c.workloads[0]) && slices.Equal(c.templateHashes()[1:], d.running.templateHashes()[1:])
	}
}

// askedCandidate keeps the stored digests of the configuration for as long as
// they make the live template and nothing that is read has changed.
func (d *decision) askedCandidate() *candidate {
	asked, last := New(d.Asked), optional.Value(d.State).Current.Record
	asked.Cause = d.Cause
	snapshot := d.Config.Read(asked.Reader(&d.Asked.Effective))
	if d.State != nil {
		if stored := &d.State.Current; asked.PeersWithParts && equality.Semantic.DeepEqual(&asked.Spec, &stored.Spec) {
			asked.PeersWithParts = stored.PeersWithParts
		}
		asked.Record = last
		if unchanged := d.newCandidate(asked, snapshot); d.isCurrent(unchanged) {
			if d.State.Current.Cause == "" && !d.WasJustEdited {
				// An older version stored no cause, and an upgrade changes no child.
				unchanged.release.Cause = ""
			}
			return d.withLatestData(unchanged)
		}
	}
	asked.Record = snapshot.Record(last)
	return d.newCandidate(asked, snapshot)
}

// withLatestData returns a candidate whose template changes if the data that it reads has.
func (d *decision) withLatestData(c *candidate) *candidate {
	release := c.release
	kept, changed := c.config.Since(release.Record)
	if !changed {
		c.release.Record = kept
		return c
	}
	settlesAt := c.config.WrittenAt().Add(settleTime)
	if !d.SettlingSince.IsZero() {
		settlesAt = health.Earliest(settlesAt, d.SettlingSince.Add(longestSettleTime))
	}
	if d.now.Before(settlesAt) && settlesAt.Sub(d.now) <= longestSettleTime && d.isCurrent(c) {
		c.settlesAt = settlesAt
		return c
	}
	release.Record = c.config.Record(release.Record)
	return d.newCandidate(release, c.config)
}

func (c *candidate) templateHashes() []string {
	var hashes []string
	for i := range c.workloads {
		hashes = append(hashes, c.workloads[i].TemplateHash())
	}
	slices.Sort(hashes[1:]) // The order of the workers means nothing.
	return hashes
}
