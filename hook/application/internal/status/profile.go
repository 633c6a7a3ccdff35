package status

import (
	"fmt"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/settings"
)

// profileStatus compares the profile that the running release pinned with the namespace's, which may be nil.
func profileStatus(pinned *spec.Pin, latest *settings.Profile) *v1alpha1.ProfileStatus {
	if pinned.Profile == "" && latest == nil {
		return nil
	}
	status := &v1alpha1.ProfileStatus{Name: pinned.Profile, Revision: pinned.Revision}
	if latest != nil {
		status.Name, status.LatestRevision = latest.Name, latest.Revision()
	}
	status.Behind = pinned.IsBehind(status.LatestRevision)
	return status
}

// notePush tells a team that has edited nothing where its unfinished release has come from.
func notePush(result *Result, asked *spec.Pin, plan *release.Plan) {
	// Once the revision has been ready, any trouble is that of an edit or of new data.
	wasReady := plan.App.Pin.Revision == asked.Revision && (plan.State.WasReady || optional.Value(plan.State.LastReady).Pin.Revision == asked.Revision)
	if asked.Pushed && result.state != ready && !wasReady {
		result.message = fmt.Sprintf("The platform has pushed revision %s of profile %s. %s", asked.Revision, asked.Profile, result.message)
	}
}
