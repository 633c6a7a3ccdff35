package release

import (
	"slices"
	"time"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/config"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/spec"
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
	d := newDecision(in, now)
	phase, chosen := d.choose()
	next := d.nextState(chosen)

	plan := d.planFor(chosen, &next)
	plan.Phase, plan.State = phase, d.toStore(next)
	if d.mustStore {
		plan.HeldState = &d.known
	}
	plan.WorkloadsBlocked = chosen == d.asked && (phase == Blocked || phase == Migrating)
	if chosen == d.asked || phase == Migrating || d.canaries.Trial.isUnderWay() {
		plan.Files, plan.Upcoming = in.Asked.Files, d.asked.app
	}
	d.describe(plan, chosen, &next)

	if d.isJournaled = d.keepsJournal(&plan.State); d.isJournaled {
		d.addJournal(plan, chosen, next)
	} else {
		_, plan.KeptJobs = d.planJobs(nil)
	}
	return plan
}

// newDecision brings what is stored up to date with what the cluster shows.
func newDecision(in Input, now time.Time) *decision {
	d := &decision{Input: in, State: in.Entry.State, now: now}
	if d.State != nil {
		d.running = d.newCandidate(d.State.Current, nil)
		d.currentStatus = d.computeCurrentStatus()
	}
	d.asked, d.migrations = d.askedCandidate(), d.noteMigrations()
	d.noteRestore()
	d.noteCanaries()
	return d
}

// describe adds the parts of a plan that only the status and the commands read.
func (d *decision) describe(plan *Plan, chosen *candidate, next *State) {
	plan.MissingConfig, plan.StandInMissing, plan.ConfigSettles = d.asked.config.Missing, chosen.missing, !chosen.settlesAt.IsZero()
	plan.MigrationRuns = d.Health.IsMigrating()
	plan.Watched = d.watched(append([]Release{chosen.release}, plan.Earlier...))
	plan.Recheck = health.Earliest(chosen.settlesAt, chosen.health.Recheck())
	// The currentStatus is about the stored release, so it lapses when a new rollout begins.
	if next.Since.Equal(&d.known.Since) {
		plan.Trouble, plan.Recheck = d.trouble, health.Earliest(plan.Recheck, d.recheck)
	}
	if plan.Phase == RolledBackByHand {
		plan.ByHand = d.byHand
	}
	if next.LastReady != nil && !next.WasReady {
		plan.EarlierImage = next.LastReady.Spec.Image
	}
	for _, schedule := range chosen.tasks.Schedules {
		status, recheck := d.Health.Schedule(schedule.Task, chosen.knowsSecretsOf)
		plan.ScheduleStatuses, plan.Recheck = append(plan.ScheduleStatuses, status), health.Earliest(plan.Recheck, recheck)
	}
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
