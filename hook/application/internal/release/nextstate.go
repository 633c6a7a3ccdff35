package release

import (
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/health"
)

// maxStateBytes is room for two of the largest specs. Dynamic apply copies the
// state into another annotation, and a third such spec would not fit there.
const maxStateBytes = 2 * v1alpha1.MaxSpecBytesWithoutFiles

// releasesWithFiles is how many releases keep their inline files, the current one included.
const releasesWithFiles = 3

// nextState returns the state in which the chosen release runs.
func (d *decision) nextState(chosen *candidate) State {
	var next State
	switch {
	case d.State == nil:
		next = State{Current: chosen.release}
	case d.isCurrent(chosen):
		next = d.stateForSameTemplate(chosen)
	default:
		next = d.stateForNewTemplate(chosen)
	}
	next.SpentRollback = d.spentRollback()
	return next
}

func (d *decision) stateForSameTemplate(chosen *candidate) State {
	next := d.known
	next.Current, next.Failed = chosen.release, chosen.replaces
	resumed, resized := d.running.app.Suspend && !chosen.app.Suspend, !maps.Equal(d.running.sizes(), chosen.sizes())
	// A new size gives a healthy release new time. It does not for one that is in
	// trouble, or an outside scaler could keep it from ever stalling.
	if resumed || resized && next.WasReady && d.running.health.Worst().Ready {
		next.Since = d.startOfRollout()
	}
	return next
}

func (d *decision) stateForNewTemplate(chosen *candidate) State {
	last := &d.known
	next := State{Current: chosen.release, Failed: chosen.replaces, Since: d.startOfRollout(), LastReady: last.LastReady, Probation: last.Probation}
	if rollout := d.running.health.Rollout(); !rollout.Complete {
		next.EarlierDeadline = metav1.NewTime(rollout.LastProgress)
	}
	if last.WasReady && !last.CrashLooped {
		next.LastReady, next.Probation = &last.Current, nil
		if !last.ReadySince.IsZero() {
			next.Probation = &Probation{ReadySince: last.ReadySince, Templates: d.running.templateHashes(), Fallback: d.nextFallback()}
		}
	}
	if d.isRolledBackByHand() && identity(&last.Current.Spec, nil) != identity(&chosen.release.Spec, nil) {
		// Nothing may go back to the release that somebody has just turned down.
		next.LastReady, next.Probation = &chosen.release, nil
	}
	next.EarlierFiles = d.earlierFiles(chosen)
	if next.fallback() != nil && len(next.Encode()) > maxStateBytes {
		next.Probation = &Probation{ReadySince: next.Probation.ReadySince, Templates: next.Probation.Templates}
	}
	return next
}

// earlierFiles returns the next [State.EarlierFiles]. The last ready release is first in
// that list for as long as the main Deployment has other Pods. So new data, an edit of a
// worker and a release that was never ready push nothing out.
func (d *decision) earlierFiles(chosen *candidate) [][]string {
	last := &d.known
	files, ready := last.EarlierFiles, last.LastReady
	if last.WasReady {
		ready = &last.Current
	}
	if ready != nil {
		pods := d.mainDigest(*ready)
		if len(files) > 0 && slices.Equal(files[0], ready.Files) && d.mainDigest(last.Current) != pods {
			files = files[1:]
		}
		if d.mainDigest(chosen.release) != pods {
			files = slices.Concat([][]string{ready.Files}, files[:min(len(files), releasesWithFiles-2)])
		}
	}
	if len(slices.Concat(files...)) == 0 {
		return nil
	}
	return files
}

// nextFallback returns the release to go back to if the current one, which is being
// replaced during its probation, fails it. There is room for only one, so a release that
// was itself replaced that early gives way to the one before it.
func (d *decision) nextFallback() *Release {
	last := &d.known
	if last.fallback() != nil && last.Since.Sub(last.Probation.ReadySince.Time) < d.running.app.Deadline() {
		return last.fallback()
	}
	return last.LastReady
}

// startOfRollout dates a rollout that begins now. The time is later than anything
// that the Deployment has said so far, so that its earlier conditions can be told apart.
func (d *decision) startOfRollout() metav1.Time {
	return metav1.NewTime(health.Latest(d.ChangedAt, d.running.health.Rollout().LastProgress.Add(time.Second)))
}

// toStore returns the state to write. What [currentStatus] has added to it can usually wait
// for the next change, which saves a write for each plain update.
func (d *decision) toStore(next State) State {
	if d.State == nil || d.mustStore || !equality.Semantic.DeepEqual(&next, &d.known) {
		return next
	}
	// That comparison takes an empty list for none, but in a process it clears what is inherited.
	if d.running.app.HasProcesses() && next.Encode() != d.known.Encode() {
		return next
	}
	return *d.State
}
