package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/validation"
	"github.com/apphook/apphook/metacontroller"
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

// Source is what an effective spec is resolved from, apart from its defaults.
type Source struct {
	App *v1alpha1.Application
	// Zeroes has the paths of the fields that were written as false or 0, which the
	// Go type cannot tell from those that were left out.
	Zeroes   []string
	Platform *settings.Settings
	// Applied are the routes of the release that runs.
	Applied []v1alpha1.Route
	// LivePorts are those of the live Service. They count only when no release is stored.
	LivePorts []corev1.ServicePort
}

// Latest returns the defaults that a valid spec takes in a new release. before is the
// release that it follows, or nil.
func (s *Source) Latest(before *Effective) Defaults {
	latest := Defaults{Pin: Pin{Version: latestVersion, PlainPort: s.hasPlainPort(before)}}
	profile := s.Platform.ProfileFor(s.App.Namespace)
	if profile == nil {
		return latest
	}
	latest.Profile, latest.Revision, latest.Floor = profile.Name, profile.Revision(), profile.SecurityProfile
	latest.Values = convert[v1alpha1.ApplicationSpec](&profile.Defaults)
	latest.Given = fill(s.App.Spec.DeepCopy(), latest.Values, func(path string) bool { return !slices.Contains(s.Zeroes, path) }).paths()
	return s.Fit(latest)
}

// Fit leaves out the defaults that contradict a valid spec, such as a limit below
// its request or a canary beside its Recreate, because its own fields win.
func (s *Source) Fit(defaults Defaults) Defaults {
	var fitting []string
	var try func(paths []string)
	rest := defaults.Given
	try = func(paths []string) {
		defaults.Given = slices.Concat(fitting, paths)
		filled, given := s.Filled(defaults)
		if s.canRun(filled, &defaults.Pin) {
			fitting = given.paths()
		} else if half := len(paths) / 2; half > 0 {
			try(paths[:half])
			try(paths[half:])
		}
	}
	// A default may fit only once a later one is in, as maxSurge 0 needs maxUnavailable.
	for tried := 0; len(rest) > 0 && len(rest) != tried; {
		tried = len(rest)
		try(rest)
		rest = slices.DeleteFunc(slices.Clone(rest), func(path string) bool { return slices.Contains(fitting, path) })
	}
	defaults.Given = fitting
	return defaults
}

func (s *Source) canRun(filled *v1alpha1.ApplicationSpec, pin *Pin) bool {
	return (!forbidsOwnRoot(filled) || forbidsOwnRoot(&s.App.Spec)) &&
		len(validation.Application(&v1alpha1.Application{ObjectMeta: s.App.ObjectMeta, Spec: *filled})) == 0 &&
		len(BelowFloor(filled, s.Floor(pin))) == 0
}

// forbidsOwnRoot reports whether a container has both runAsUser 0 and runAsNonRoot. The
// API server takes that, and the kubelet then refuses to start it.
func forbidsOwnRoot(spec *v1alpha1.ApplicationSpec) bool {
	pod := optional.Value(spec.Security).Identity
	forbids := func(container *v1alpha1.ContainerSecurity) bool {
		own := optional.Value(container)
		user := cmp.Or(own.RunAsUser, pod.RunAsUser)
		return user != nil && *user == 0 && optional.Value(cmp.Or(own.RunAsNonRoot, pod.RunAsNonRoot))
	}
	return forbids(nil) ||
		slices.ContainsFunc(spec.InitContainers, func(c v1alpha1.InitContainer) bool { return forbids(c.Security) }) ||
		slices.ContainsFunc(spec.Sidecars, func(c v1alpha1.Sidecar) bool { return forbids(c.Security) })
}

// Filled returns a copy of the spec with its defaults, and what those were. It is
// safe to call on a spec that has not been validated.
func (s *Source) Filled(defaults Defaults) (*v1alpha1.ApplicationSpec, Given) {
	filled := s.App.Spec.DeepCopy()
	if defaults.PlainPort {
		namePlainPort(filled)
	}
	if len(defaults.Given) == 0 {
		return filled, nil
	}
	return filled, fill(filled, defaults.Values, func(path string) bool {
		return slices.Contains(defaults.Given, path) && !slices.Contains(s.Zeroes, path)
	})
}

// Floor returns the stricter of the platform's security profile and a pinned one.
func (s *Source) Floor(pin *Pin) v1alpha1.SecurityProfile {
	return Stricter(s.Platform.SecurityProfile, pin.Floor)
}

// IsPushed reports whether the platform wants a release with this pin replaced now.
func (s *Source) IsPushed(pin *Pin) bool {
	profile := s.Platform.ProfileFor(s.App.Namespace)
	return profile != nil && profile.Push.Revision != pin.Revision && profile.Pushes(s.App.Namespace, s.App.Name)
}

// Given returns what a profile gave the release.
func (e *Effective) Given() Given {
	_, given := e.onlyGiven()
	return given
}

// PinnedProfile returns as much of the release's profile as the release shows, or nil if it has none.
func (e *Effective) PinnedProfile() *settings.Profile {
	if e.Pin.Profile == "" {
		return nil
	}
	values, _ := e.onlyGiven()
	return &settings.Profile{Name: e.Pin.Profile, Namespaces: []string{"*"}, SecurityProfile: e.Pin.Floor, Defaults: *convert[settings.Defaults](values)}
}

func (e *Effective) onlyGiven() (*v1alpha1.ApplicationSpec, Given) {
	return (&Source{App: &v1alpha1.Application{}}).Filled(Defaults{Pin{Given: e.Pin.Given}, &e.ApplicationSpec})
}

// CheckProfile returns the defaults of a profile that no Application could have under
// its security profile and a floor, which may be empty.
func CheckProfile(profile *settings.Profile, floor v1alpha1.SecurityProfile) field.ErrorList {
	app := &v1alpha1.Application{Spec: *convert[v1alpha1.ApplicationSpec](&profile.Defaults)}
	app.Name, app.Spec.Image = "any", "any"
	errs := validation.Application(app)
	if len(errs) == 0 {
		errs = BelowProfile(&app.Spec, profile.Name, profile.SecurityProfile)
	}
	if len(errs) == 0 {
		errs = BelowFloor(&app.Spec, floor)
	}
	for _, err := range errs {
		err.Field = fmt.Sprintf("settings.profiles[%s].defaults%s", profile.Name, strings.TrimPrefix(err.Field, "spec"))
	}
	return errs
}

// convert goes between a spec and a profile's defaults, which have the same JSON.
func convert[T any](from any) *T {
	to := new(T)
	if err := metacontroller.Decode(digest.JSON(from), to); err != nil {
		panic(err) // It was encoded just now, from fields of the same types.
	}
	return to
}
