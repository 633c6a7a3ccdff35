package release

import (
	"slices"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/optional"
)

// Ask resolves a valid spec. It keeps the defaults of a known release whose main Pods it
// asks for, so that neither an edit of a profile nor an upgrade of apphook restarts a
// Pod. A spec that brings new Pods anyway takes the latest defaults, and so does one that
// the platform pushes them to. isCurrent is true if the current release is known to be the spec's.
func Ask(source *spec.Source, stored *Entry, isCurrent bool) *spec.Resolved {
	app := &spec.Effective{Name: source.App.Name, Namespace: source.App.Namespace}
	var before *spec.Effective
	if stored.State != nil {
		before = stored.State.Current.Effective(app)
	}
	for i, known := range stored.releases() {
		defaults := known.Defaults()
		if i > 0 || !isCurrent {
			defaults = source.Fit(defaults)
			if New(source.Resolve(defaults)).mainDigest(app) != known.mainDigest(app) {
				continue
			}
		}
		if source.IsPushed(&known.Pin) && !stored.holdsOffPush(known, &source.App.Spec) {
			pushed := source.Latest(before)
			pushed.Pushed = true
			// The platform's push must not make a running spec invalid.
			if len(spec.BelowFloor(&source.App.Spec, pushed.Floor))+len(spec.CheckProfile(source.Platform.ProfileFor(app.Namespace), "")) == 0 {
				defaults = pushed
			}
		}
		return source.Resolve(defaults)
	}
	return source.Resolve(source.Latest(before))
}

// releases returns those that run or are on their way, the current one first.
func (e *Entry) releases() []*Release {
	var current, canary, lastReady *Release
	if e.State != nil {
		current, lastReady = &e.State.Current, e.State.LastReady
	}
	if e.Canary != nil {
		canary = &e.Canary.Release
	}
	return slices.DeleteFunc([]*Release{current, e.Upcoming, canary, lastReady}, func(r *Release) bool { return r == nil })
}

// holdsOffPush reports whether a team's own release is on trial, has been aborted or has
// been rolled back. A push is a new attempt, so it would release that spec again unasked.
func (e *Entry) holdsOffPush(known *Release, written *v1alpha1.ApplicationSpec) bool {
	own, failed := attemptIdentity(written, nil, &known.Pin), optional.Value(e.State).Failed
	return e.Trial != nil && (known == e.Upcoming || e.Trial.Spec == own) || failed != nil && failed.Spec == own
}

// Defaults returns those that the release was made with.
func (r *Release) Defaults() spec.Defaults {
	return spec.Defaults{Pin: r.Pin, Values: &r.Spec}
}

func (d *decision) askedIdentity(data map[string]string) string {
	return attemptIdentity(d.Asked.Written, data, &d.Asked.Pin)
}

// attemptIdentity is the [identity] of a written spec. A push is an attempt of its own, so
// that its failure ends with the push, whereas an edit of a profile retries nothing.
func attemptIdentity(written *v1alpha1.ApplicationSpec, data map[string]string, pin *spec.Pin) string {
	if pin.Pushed {
		return identity(written, data) + pin.Revision
	}
	return identity(written, data)
}
