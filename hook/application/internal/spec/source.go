package spec

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/validation"
)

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
	rest := defaults.Given
	// try adds the paths that fit. It halves a list that does not, because validation is slow.
	var try func(paths []string)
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
