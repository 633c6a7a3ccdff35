package release

import (
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/optional"
)

// keepsJournal is true from the first migration or canary in a spec until nothing is left
// that only the journal knows. It ends in a sync that has nothing new to store, because
// the cache goes on showing the last entry for a while, and that would undo the new state.
func (d *decision) keepsJournal(next *State) bool {
	if needed := d.Asked.HasMigrations() || d.Asked.HasCanary(); needed || d.Entry.Number == 0 {
		return needed
	}
	if d.State == nil || d.running.app.HasMigrations() || d.Entry.Attempt != nil || d.Entry.Canary != nil {
		return true
	}
	main := d.running.health.Main().Deployment
	return main == nil || main.Annotations[Annotation] != d.State.Encode() || next.Encode() != d.State.Encode()
}

// addJournal adds the migrations, the canary and the journal's entries to a plan.
func (d *decision) addJournal(plan *Plan, chosen *candidate, next State) {
	last := d.Entry
	task, due := d.nextMigration(plan.Phase, chosen)
	entry := d.nextEntry(plan, chosen, next, d.nextAttempt(task, due))

	plan.Migration = d.describeMigration(task, entry.Attempt)
	plan.NewJobs, plan.KeptJobs = d.planJobs(plan.Migration)
	plan.EarlierMigrationRuns = d.earlierMigrationRuns(plan.Migration)
	check, keptCheck := d.planCheck()
	plan.KeptJobs, plan.Canary = append(plan.KeptJobs, keptCheck...), d.describeCanary(entry.Canary)
	plan.Recheck = health.Earliest(plan.Recheck, d.wakeAt)
	if d.live != nil {
		plan.Recheck = health.Earliest(plan.Recheck, health.Reports{d.live.report}.Recheck())
	}
	for _, job := range d.Health.Migrations() {
		plan.Recheck = health.Earliest(plan.Recheck, job.Recheck)
	}

	plan.Journal = &Journal{}
	if last.Number > 0 {
		plan.Journal.Last = &last
	}
	if last.Number == 0 || !entry.encodesAs(&last) {
		entry.Number++
		plan.Journal.Next = &entry
	}
	if !plan.WorkloadsBlocked {
		plan.recorded = d.recordedPlan(plan, chosen)
	}
	d.addSplit(plan.Recorded(), entry.Canary, check)
	plan.Journal.Awaited = plan.recorded != nil ||
		!equality.Semantic.DeepEqual([]any{entry.Attempt, entry.Trial, entry.Canary}, []any{last.Attempt, last.Trial, last.Canary})
}

// nextEntry returns what the journal should say now, under the observed entry's number.
func (d *decision) nextEntry(plan *Plan, chosen *candidate, next State, attempt *Attempt) Entry {
	last := &d.Entry
	entry := Entry{Number: last.Number, State: last.State, Rollout: last.Rollout, Migrations: Migrations{d.migrations.Done, attempt}}
	entry.Canaries = d.canaries
	entry.Canary = d.nextCanary(plan.Phase, chosen)
	if attempt.isOpen() && attempt.isOf(d.asked.tasks.PostMigration) {
		// A postMigration may remove what earlier releases need, so there is no way back from here.
		next.LastReady, next.Probation = nil, nil
	}
	if chosen != d.asked || plan.WorkloadsBlocked {
		entry.Upcoming = new(Release{Spec: d.asked.release.Spec, Pin: d.Asked.Pin}.unscaled())
	}
	if !plan.WorkloadsBlocked {
		entry.State = new(d.toStore(next))
		if !d.isCurrent(chosen) {
			entry.Rollout = last.Number + 1
		}
	}
	return entry
}

// recordedPlan returns the plan that the observed entry calls for, or nil if that
// is the decided one. Scaling needs no record.
func (d *decision) recordedPlan(decided *Plan, chosen *candidate) *Plan {
	stored := optional.Value(d.State)
	release := stored.Current.scaledAs(d.Asked.Written)
	if d.State != nil && equality.Semantic.DeepEqual(&release, &chosen.release) && d.isCurrent(chosen) {
		decided.State = stored
		return nil
	}
	runs, blocked := chosen, true
	if d.State != nil && d.isValid(release) && len(spec.BelowFloor(&release.Spec, d.Floor)) == 0 {
		runs, blocked = d.newCandidate(release, nil), false
	}
	plan := d.planFor(runs, &stored)
	plan.Phase, plan.State, plan.WorkloadsBlocked, plan.Journal = decided.Phase, stored, blocked, decided.Journal
	plan.Files, plan.Upcoming, plan.NewJobs, plan.KeptJobs = decided.Files, decided.Upcoming, decided.NewJobs, decided.KeptJobs
	plan.EarlierMigrationRuns = decided.EarlierMigrationRuns
	// Whichever entry wins, what its release needs must still be there.
	plan.Earlier = append(append(plan.Earlier, chosen.release), decided.Earlier...)
	return plan
}
