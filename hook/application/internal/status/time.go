package status

import (
	"time"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// A sync may be sent a parent that lacks the status of the sync before it. If both
// read the clock, they would date one change differently and write it twice. So a
// change is dated by its cause, provided that the cause is this recent.
const recent = 2 * time.Second

// justEdited is long enough for the hook to have seen an edit, even after a short outage.
const justEdited = 5 * time.Minute

// editedAt dates what follows from a change to the Application.
func editedAt(app *v1alpha1.Application, now time.Time) time.Time {
	return recentOr(lastEdit(app), now)
}

// lastEdit returns when the Application was last changed, or zero if it does not say.
func lastEdit(app *v1alpha1.Application) time.Time {
	var edited time.Time
	for _, entry := range app.ManagedFields {
		if entry.Subresource != "status" && entry.Time != nil && entry.Time.After(edited) {
			edited = entry.Time.Time
		}
	}
	return edited
}

// recentOr returns the time of a cause if that is recent, and otherwise the present.
func recentOr(cause, now time.Time) time.Time {
	if isRecent(cause, now) {
		return cause
	}
	return now.Truncate(time.Second)
}

func isRecent(cause, now time.Time) bool {
	return !cause.After(now) && now.Sub(cause) < recent
}
