package release

import (
	"fmt"
	"slices"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/health"
)

// rollback returns the last ready release in place of the asked one, which has just failed.
func (d *decision) rollback() *candidate {
	cause := health.Cause{Reason: v1alpha1.ReasonNotApplied, Message: fmt.Sprintf(
		"Deployment %s did not appear or take the change. Likely an admission policy or quota refused it, or its name belongs to something else.", d.unapplied)}
	if d.unapplied == "" {
		cause = d.asked.health.Worst().Cause(true)
	}
	return d.lastReady(&Failure{
		Release: d.askedIdentity(d.asked.config.Identity(d.asked.release.Record, false)),
		Spec:    d.askedIdentity(nil),
		// The cause's command is left out, because the rollback deletes the Pod that it names.
		Reason: cause.Reason, Message: cause.Message, CrashLooped: d.trouble == CrashLooped,
	})
}

// readsTheSameAs reports whether the asked release is a failed one, with the same data.
func (d *decision) readsTheSameAs(failed *Failure) bool {
	return failed.Release == d.askedIdentity(d.asked.config.Identity(d.known.Current.Record, failed.Spec == ""))
}

// noteRestore keeps a failed release failed after a restore from a backup. Its Secrets have
// other digests then, which would pass for new data that is worth another try.
func (d *decision) noteRestore() {
	failed, restoredAt := d.known.Failed, d.Config.RestoredAt
	if failed == nil || restoredAt.IsZero() || failed.Spec != d.askedIdentity(nil) || d.asked.config.WrittenAt().After(restoredAt) || d.readsTheSameAs(failed) {
		return
	}
	d.known.Failed, d.mustStore = new(*failed), true
	d.known.Failed.Release = d.askedIdentity(d.asked.config.Identity(d.known.Current.Record, false))
}

// standInUntilRetry returns nil when the failed spec should be tried again, which
// is when its data has changed and that could be the cure. The release that stands
// in gets the new data first, so that a rotated password does not wait for a deadline.
func (d *decision) standInUntilRetry() *candidate {
	standIn, failed := d.standIn(), d.known.Failed
	if standIn == nil || d.readsTheSameAs(failed) {
		return standIn
	}
	// If the two differ only in their data, a retry is the only way to the new data.
	if slices.Contains(notCuredByData, failed.Reason) && identity(&standIn.release.Spec, nil) != identity(&d.asked.release.Spec, nil) {
		return standIn
	}
	isUpToDate := standIn.health.RolledOut() && standIn.settlesAt.IsZero()
	isStuck := d.trouble != None && d.isCurrent(standIn)
	if isUpToDate || isStuck || len(standIn.missing) > 0 {
		return nil
	}
	return standIn
}

// notCuredByData are the causes of failure that no ConfigMap or Secret that a Pod reads can cure.
var notCuredByData = []string{v1alpha1.ReasonImagePullBackOff, v1alpha1.ReasonUnschedulable, v1alpha1.ReasonReplicaFailure, v1alpha1.ReasonNotApplied}
