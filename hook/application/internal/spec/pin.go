package spec

import (
	"cmp"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/settings"
)

// The versions of apphook's own defaults. A release keeps the one that it was made
// with, which is how a default can change without restarting anybody's Pods.
const (
	// schedulersSpread leaves the spread of Pods to the scheduler. Before it, each
	// template had constraints of its own.
	schedulersSpread = 1

	latestVersion = schedulersSpread
)

// Pin says which defaults a release was made with. It is stored, so the JSON names never change.
type Pin struct {
	// Version is that of apphook's own defaults.
	Version int `json:"version,omitempty"`
	// PlainPort is true if a main port without a name is not called http.
	PlainPort bool `json:"plainPort,omitempty"`

	// Profile, Revision and Floor are the profile's name, revision and security profile.
	Profile  string                   `json:"profile,omitempty"`
	Revision string                   `json:"revision,omitempty"`
	Floor    v1alpha1.SecurityProfile `json:"floor,omitempty"`
	// Given has the paths of the fields that the profile filled in. Their values are in the release's spec.
	Given []string `json:"given,omitempty"`
	// Pushed is true if the platform brought the release about, and no edit of the Application.
	Pushed bool `json:"pushed,omitempty"`
}

// SpreadsExplicitly reports whether Pods get topology spread constraints that nobody asked for.
func (p *Pin) SpreadsExplicitly() bool {
	return p.Version < schedulersSpread
}

// emptyRevision is that of a profile that pins nothing.
var emptyRevision = new(settings.Profile).Revision()

// IsBehind reports whether a profile's revision has other defaults than these. No profile counts as an empty one.
func (p *Pin) IsBehind(revision string) bool {
	return cmp.Or(p.Revision, emptyRevision) != cmp.Or(revision, emptyRevision)
}

// Defaults are a pin and the spec that has its values.
type Defaults struct {
	Pin
	Values *v1alpha1.ApplicationSpec
}
