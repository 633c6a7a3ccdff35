package release

import (
	"fmt"
	"slices"
	"time"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/optional"
)

const (
	// maxDone is room for both migrations of the last ten releases.
	maxDone = 20
	// cacheLag is how long a new Job or Pod may take to show in a request.
	cacheLag = 30 * time.Second
)

// Migrations is what the journal knows about an Application's migrations.
type Migrations struct {
	// Done lists the [workload.Task.Work] of the latest ones that succeeded.
	Done []string `json:"done,omitempty"`
	// Attempt is the only one whose Job may be created, or the last one if it failed.
	Attempt *Attempt `json:"attempt,omitempty"`
}

// Attempt is one run of a migration. A Job's fixed name keeps two runs of the same
// migration apart, and this record keeps a migration and a postMigration apart.
type Attempt struct {
	// ID is on the attempt's Job, and is what `apphook retry` refers to.
	ID      string `json:"id"`
	Process string `json:"process"`
	// Settings is the task's [workload.Task.Settings].
	Settings string `json:"settings"`
	Failed   bool   `json:"failed,omitempty"`
	// Withdrawn is true when the spec has moved on or has to wait, but the Job may exist.
	Withdrawn bool `json:"withdrawn,omitempty"`
}

func (a *Attempt) isOf(task *workload.Task) bool {
	return a != nil && task != nil && !a.Withdrawn && a.Process == task.Process && a.Settings == task.Settings()
}

// isOpen is true for as long as the attempt's Job may be running.
func (a *Attempt) isOpen() bool {
	return a != nil && !a.Failed
}

// noteMigrations returns the stored migrations together with what their Jobs have done since.
func (d *decision) noteMigrations() Migrations {
	known := d.Entry.Migrations
	for _, job := range d.Health.Migrations() {
		if job.Succeeded && job.Work != "" && !slices.Contains(known.Done, job.Work) {
			known.Done = appendCapped(known.Done, job.Work, maxDone)
		}
		if !known.Attempt.isOpen() || job.Attempt != known.Attempt.ID {
			continue
		}
		switch attempt := *known.Attempt; {
		case job.Succeeded:
			known.Attempt = nil
		case job.Failed:
			attempt.Failed, attempt.Withdrawn = true, false
			known.Attempt = &attempt
		}
	}
	return known
}

// unlessDone returns a migration if it has yet to succeed, and otherwise nil.
func (d *decision) unlessDone(task *workload.Task) *workload.Task {
	if task == nil || slices.Contains(d.migrations.Done, task.Work()) {
		return nil
	}
	return task
}

// awaitsMigration also holds a new template back if its migration was taken out of
// the spec while it ran.
func (d *decision) awaitsMigration() bool {
	if task := d.asked.tasks.Migration; task != nil {
		return d.unlessDone(task) != nil
	}
	attempt := d.migrations.Attempt
	return attempt.isOpen() && attempt.Process == v1alpha1.ProcessMigration && !d.isCurrent(d.asked)
}

// nextMigration returns the migration that the asked release needs next, or nil.
// due is false while it has to wait for something other than an earlier one.
func (d *decision) nextMigration(phase Phase, chosen *candidate) (task *workload.Task, due bool) {
	if d.isRolledBackByHand() {
		return nil, false
	}
	mayStart := !d.Asked.Suspend && !d.lacksConfig()
	if task := d.unlessDone(d.asked.tasks.Migration); task != nil {
		return task, mayStart
	}
	task = d.unlessDone(d.asked.tasks.PostMigration)
	// Once it has been decided on, a Pod that crashes does not take it back.
	isNext := chosen == d.asked && phase == Idle && (d.migrations.Attempt.isOf(task) || d.hasOnlyNewPods())
	return task, task != nil && mayStart && isNext
}

// nextAttempt returns the attempt to record.
func (d *decision) nextAttempt(task *workload.Task, due bool) *Attempt {
	last := d.migrations.Attempt
	if due && last.isOpen() {
		// One that is wanted again is still the same run, so that its failure counts.
		resumed := *last
		if resumed.Withdrawn = false; resumed.isOf(task) {
			return &resumed
		}
	}
	switch {
	case last.isOf(task) && last.Failed && (!due || d.Commands.Retry != last.ID):
		// A failure stands until somebody asks for a retry.
		return last
	case last.isOpen() && (!due || last.Process != task.Process) && !d.isOver(last):
		// Its Job may be running, and only a successor of the same name would be kept out by that.
		withdrawn := *last
		withdrawn.Withdrawn = true
		return &withdrawn
	case due:
		settings := task.Settings()
		return &Attempt{ID: fmt.Sprintf("%.8s-%d", settings, d.Entry.Number+1), Process: task.Process, Settings: settings}
	default:
		return nil
	}
}

// isOver reports whether a withdrawn attempt's Job is gone, or was never created.
func (d *decision) isOver(attempt *Attempt) bool {
	if !attempt.Withdrawn || d.Health.IsMigrating() {
		return false
	}
	return d.waitUntil(d.Entry.created.Add(cacheLag))
}

// hasOnlyNewPods is the gate before a postMigration.
func (d *decision) hasOnlyNewPods() bool {
	if !d.asked.health.Worst().Ready || !d.Health.HasOnly(d.asked.workloads, d.asked.tasks, RolloutAnnotation, d.Entry.RolloutID()) {
		return false
	}
	if d.Health.StillRunning(d.asked.workloads, d.asked.tasks) != "" {
		return false
	}
	began, lastProgress := d.known.Since.Time, d.asked.health.Rollout().LastProgress
	if d.SeesPods {
		// The Pods' cache may be behind the Deployments', and so lack old Pods. It is in order, so
		// it has them all once it shows a Pod of this rollout, whose start may be dated a second late.
		return d.Health.HasPodSince(d.asked.templateHashes(), began.Add(-time.Second)) || d.waitUntil(health.Latest(began, lastProgress).Add(cacheLag))
	}
	// A Deployment stops counting a Pod as soon as it begins to shut down.
	var grace int64
	for i := range d.asked.workloads {
		grace = max(grace, optional.Value(d.asked.workloads[i].Template.Spec.TerminationGracePeriodSeconds))
	}
	return d.waitUntil(lastProgress.Add(time.Duration(grace) * time.Second))
}
