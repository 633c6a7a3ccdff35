package release

import (
	"reflect"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/workload"
)

// Trouble says what has gone wrong with the release that runs, if anything.
type Trouble int

const (
	// None means that the release is ready, or still has time.
	None Trouble = iota
	// MissedDeadline means that its rollout has stopped making progress.
	MissedDeadline
	// CrashLooped means that it failed its probation, and is still in that loop.
	CrashLooped
	// Unready means that it was ready once, and has not been for a whole deadline.
	Unready
)

// currentStatus is what the live Deployments and Pods show about the stored current release.
type currentStatus struct {
	// known is the stored state together with what has happened since it was written.
	known State
	// mustStore is true if some of that must be stored now. The rest can be worked out
	// again, and waits until the Deployment is written anyway.
	mustStore bool
	trouble   Trouble
	// unapplied names a Deployment that has not taken its template by the deadline.
	unapplied string
	// recheck is when time alone will change the status, or zero.
	recheck time.Time
}

// computeCurrentStatus works out how the stored current release is doing, by its own clock and by
// what its Pods do.
func (d *decision) computeCurrentStatus() currentStatus {
	s := currentStatus{known: *d.State}
	rollout := d.running.health.Rollout()
	d.noteLastReadyProbation(&s)
	if d.running.app.Suspend {
		return s
	}
	if !rollout.Observed {
		d.noteUnapplied(&s)
		return s
	}
	d.noteReadiness(&s, rollout)
	d.noteProbation(&s)
	if paused := rollout.Paused && !s.known.WasReady; paused != s.known.Paused {
		s.known.Paused, s.known.Since, s.mustStore = paused, d.startOfRollout(), true
	}

	worst := d.running.health.Worst()
	deadline := d.deadline(&s.known, rollout)
	switch {
	case worst.Ready:
	case s.known.failedProbation() && d.Health.CrashLoops(d.running.templateHashes()):
		s.trouble = CrashLooped
	case s.known.WasReady && worst.Degraded && !rollout.TimedOut:
	case d.now.Before(deadline):
		s.recheck = health.Earliest(s.recheck, deadline)
	case s.known.WasReady && !rollout.TimedOut:
		s.trouble = Unready
	default:
		s.trouble = MissedDeadline
	}
	return s
}

// noteUnapplied fails a release of which a Deployment stays refused, so that a rollback
// leaves no mix of two releases. Where there can be none, the status times that wait.
func (d *decision) noteUnapplied(s *currentStatus) {
	state, app := &s.known, d.running.app
	if !app.RollsBack() || state.WasReady || state.LastReady == nil || state.Since.IsZero() {
		return
	}
	i := slices.IndexFunc(d.running.workloads, func(w workload.Workload) bool { return !d.Health.HasTemplate(&w) })
	// Without a journal the state came with the main template, so that has been edited since.
	if i < 0 || i == 0 && d.Entry.Number == 0 {
		return
	}
	if deadline := state.Since.Add(app.Deadline()); d.now.Before(deadline) {
		s.recheck = deadline
	} else {
		s.trouble, s.unapplied = MissedDeadline, d.running.workloads[i].Name
	}
}

// began returns when the current release's rollout began, or zero if an older
// version of apphook began it.
func (s *State) began(rollout health.Rollout) time.Time {
	if s.Since.IsZero() && s.LastReady == nil {
		return rollout.Created
	}
	return s.Since.Time
}

// deadline returns when the running release has had its time, if it is not ready by then.
func (d *decision) deadline(state *State, rollout health.Rollout) time.Time {
	began := state.began(rollout)
	// Kubernetes' own ProgressDeadlineExceeded counts if its clock started with this rollout.
	isOwnClock := state.EarlierDeadline.IsZero() || began.IsZero() && !rollout.LastProgress.Equal(state.EarlierDeadline.Time)
	outdated := !rollout.LastProgress.IsZero() && rollout.LastProgress.Before(began)
	if rollout.TimedOut && isOwnClock && !outdated {
		return d.now
	}
	if began.IsZero() {
		began = health.Latest(d.NotReadySince, rollout.LastProgress)
	}
	// Only under autoRollback is readiness stored at once. Any other release may have
	// been ready long after it began, and be rolling again for somebody else's reason.
	if state.WasReady || !d.running.app.RollsBack() {
		began = health.Latest(began, d.NotReadySince)
	}
	return d.running.health.Deadline(began, d.running.app.Deadline())
}

// noteReadiness notes when the current release has first been ready.
func (d *decision) noteReadiness(s *currentStatus, rollout health.Rollout) {
	state, app := &s.known, d.running.app
	began := state.began(rollout)
	// The Deployment goes on saying that it completed a rollout, even after losing its Pods.
	// Without both times, only an available Pod shows that it means this rollout.
	completed := rollout.Complete && !rollout.LastProgress.Before(began)
	if began.IsZero() || rollout.LastProgress.IsZero() {
		completed = rollout.Complete && rollout.NewAvailable > 0
	}
	// Among several Deployments, the times do not tell whose rollout each one means.
	completed = completed && len(d.running.workloads) == 1
	if state.WasReady || !completed && !d.running.health.Worst().Ready {
		return
	}
	portsChanged := state.LastReady != nil && !reflect.DeepEqual(state.LastReady.Effective(app).ServicePorts(), app.ServicePorts())
	s.mustStore = s.mustStore || app.RollsBack() || app.Scale().Varies() || app.HasProcesses() || d.Entry.Number > 0 || portsChanged || rollout.Complete && !completed

	state.WasReady, state.EarlierDeadline, state.ReadySince = true, metav1.Time{}, metav1.NewTime(d.now.Truncate(time.Second))
	if completed && !rollout.LastProgress.IsZero() {
		state.ReadySince = metav1.NewTime(rollout.LastProgress)
	}
	if state.Failed != nil && state.LastReady != nil && identity(&state.LastReady.Spec, nil) == identity(&state.Current.Spec, nil) {
		// A restored release goes on probation again only if it never finished its first.
		if state.Probation == nil {
			state.ReadySince = metav1.Time{}
		}
		state.LastReady, state.Probation = state.fallback(), nil
	}
}

// noteProbation notes whether the current release has failed its probation, or has come through.
func (d *decision) noteProbation(s *currentStatus) {
	state, limit := &s.known, d.running.app.Deadline()
	if state.ReadySince.IsZero() {
		return
	}
	end := state.ReadySince.Add(limit)
	// A loop that begins at the very end shows only with its second crash.
	certain := end.Add(limit)
	switch {
	case state.CrashLooped:
		// A release that has recovered is still never gone back to, but its next
		// fault, perhaps months later, must not undo it.
		if !d.now.Before(certain) && d.running.health.Worst().Ready {
			state.ReadySince, s.mustStore = metav1.Time{}, true
		}
	case d.Health.CrashLoopedBetween(d.running.templateHashes(), state.ReadySince.Time, end):
		state.CrashLooped, s.mustStore = true, true
	case !d.now.Before(certain):
		state.ReadySince, state.LastReady, state.Probation = metav1.Time{}, nil, nil
	case d.running.app.RollsBack() && state.LastReady != nil:
		// What was kept for a rollback can go then.
		s.recheck = certain
	}
}

// noteLastReadyProbation gives up a last ready release whose remaining Pods fail its probation.
func (d *decision) noteLastReadyProbation(s *currentStatus) {
	state := &s.known
	if state.Probation == nil || state.LastReady == nil {
		return
	}
	since := state.Probation.ReadySince.Time
	if d.Health.CrashLoopedBetween(state.Probation.Templates, since, since.Add(state.LastReady.Effective(d.running.app).Deadline())) {
		state.LastReady, state.Probation, s.mustStore = state.fallback(), nil, true
	}
}
