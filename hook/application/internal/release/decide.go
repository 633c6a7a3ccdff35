package release

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/config"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/podspec"
)

// decision holds what the phases have in common.
type decision struct {
	Input
	// State is the entry's. It is nil until a release has gone to the Deployment.
	State *State
	now   time.Time
	asked *candidate
	// running and its currentStatus are zero until there is a stored state.
	running *candidate
	currentStatus
	// migrations are the entry's, together with what their Jobs have done since.
	migrations Migrations
	// canaries are the entry's, with the trial as it stands now. live is the entry's canary, or nil.
	canaries Canaries
	live     *liveCanary
	byHand   *ByHand
	// isJournaled is true if this sync sends the journal.
	isJournaled bool
	// wakeAt is when the first wait of a migration or a canary is over, or zero.
	wakeAt time.Time
}

// Decide finds the phase that an Application is in, and what follows from it.
func Decide(in Input, now time.Time) *Plan {
	d := &decision{Input: in, State: in.Entry.State, now: now}
	if d.State != nil {
		d.running = d.newCandidate(d.State.Current, nil)
		d.currentStatus = d.computeCurrentStatus()
	}
	d.asked, d.migrations = d.askedCandidate(), d.noteMigrations()
	d.noteRestore()
	d.noteCanaries()

	phase, chosen := d.choose()
	next := d.nextState(chosen)
	plan := d.planFor(chosen, &next)
	plan.Phase, plan.State = phase, d.toStore(next)
	if d.mustStore {
		plan.HeldState = &d.known
	}
	plan.WorkloadsBlocked = chosen == d.asked && (phase == Blocked || phase == Migrating)
	plan.MissingConfig, plan.StandInMissing, plan.ConfigSettles = d.asked.config.Missing, chosen.missing, !chosen.settlesAt.IsZero()
	plan.MigrationRuns = d.Health.IsMigrating()
	plan.Watched = d.watched(append([]Release{chosen.release}, plan.Earlier...))
	plan.Recheck = health.Earliest(chosen.settlesAt, chosen.health.Recheck())
	// The currentStatus is about the stored release, so it lapses when a new rollout begins.
	if next.Since.Equal(&d.known.Since) {
		plan.Trouble, plan.Recheck = d.trouble, health.Earliest(plan.Recheck, d.recheck)
	}
	if phase == RolledBackByHand {
		plan.ByHand = d.byHand
	}
	if next.LastReady != nil && !next.WasReady {
		plan.EarlierImage = next.LastReady.Spec.Image
	}
	if chosen == d.asked || phase == Migrating || d.canaries.Trial.isUnderWay() {
		plan.Files, plan.Upcoming = in.Asked.Files, d.asked.app
	}
	for _, schedule := range chosen.tasks.Schedules {
		status, recheck := d.Health.Schedule(schedule.Task, chosen.knowsSecretsOf)
		plan.ScheduleStatuses, plan.Recheck = append(plan.ScheduleStatuses, status), health.Earliest(plan.Recheck, recheck)
	}
	if d.isJournaled = d.keepsJournal(&plan.State); d.isJournaled {
		d.journal(plan, chosen, next)
	} else {
		_, plan.KeptJobs = d.planJobs(nil)
	}
	return plan
}

// Preview returns a plan with all that a new Application's first release sends, at once.
func Preview(asked *spec.Resolved) *Plan {
	d := &decision{Input: Input{Asked: asked, Health: health.Assess(health.Input{}, time.Time{})}}
	d.asked = d.askedCandidate()
	plan := d.planFor(d.asked, &State{})
	plan.Files = asked.Files
	for _, task := range d.asked.tasks.Migrations() {
		plan.NewJobs = append(plan.NewJobs, &Migration{Task: task})
	}
	return plan
}

// planFor returns the part of a plan that follows from the release that runs.
func (d *decision) planFor(c *candidate, state *State) *Plan {
	plan := &Plan{App: c.app, Upcoming: c.app, Workloads: c.workloads, Schedules: c.tasks.Schedules, Health: c.health, Earlier: state.earlier(c.app)}
	if c.app.Port != nil {
		var served *Release
		if !state.WasReady {
			served = state.LastReady
		}
		plan.Traffic.Ports = c.app.ServicePorts()
		if progress := c.health.Main().Progress; progress.OldPodsServe {
			plan.Traffic = planTraffic(plan.Traffic.Ports, d.LivePorts(c.app.ServiceName()), served, progress)
		}
	}
	return plan
}

// journal adds the migrations, the canary and the journal's entries to a plan.
func (d *decision) journal(plan *Plan, chosen *candidate, next State) {
	last := d.Entry
	task, due := d.nextMigration(plan.Phase, chosen)
	entry := Entry{Number: last.Number, State: last.State, Rollout: last.Rollout, Migrations: Migrations{d.migrations.Done, d.nextAttempt(task, due)}}
	entry.Canaries = d.canaries
	entry.Canary = d.nextCanary(plan.Phase, chosen)
	if attempt := entry.Attempt; attempt.isOpen() && attempt.isOf(d.asked.tasks.PostMigration) {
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

// earlier returns the releases that could replace the current one.
func (s *State) earlier(current *spec.Effective) []Release {
	var earlier []Release
	if s.WasReady && !s.failedProbation() && !current.RollsBack() {
		return nil
	}
	for _, release := range []*Release{s.LastReady, s.fallback()} {
		if release != nil {
			earlier = append(earlier, *release)
		}
	}
	return earlier
}

// watched lists what the asked release reads, and what was listed before and is
// still read by one of the given releases. The customize hook asks for this list,
// but only once for each generation, so nothing else may be added to it.
func (d *decision) watched(releases []Release) []v1alpha1.WatchedConfig {
	watched := d.asked.config.Watched(d.asked.release.Record)
	var read []podspec.Reference
	for _, before := range d.Config.Watched {
		ref, ok := config.RefOf(before)
		if !ok || d.asked.config.Reads(ref) {
			continue
		}
		for ; len(releases) > 0; releases = releases[1:] {
			read = append(read, releases[0].Reader(&d.Asked.Effective).References()...)
		}
		if slices.ContainsFunc(read, func(reference podspec.Reference) bool { return reference.Ref == ref }) {
			watched = append(watched, before)
		}
	}
	return watched
}
