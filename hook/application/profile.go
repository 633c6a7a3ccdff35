package application

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

// The functions in this file let the commands say what a profile does.

// ValidateProfiles returns the defaults that no Application could have.
func ValidateProfiles(platform *settings.Settings) field.ErrorList {
	var errs field.ErrorList
	for _, profile := range platform.Profiles {
		// A sync only leaves out a default that is below the platform's floor, so this is where it shows.
		errs = append(errs, spec.CheckProfile(&profile, platform.SecurityProfile)...)
	}
	return errs
}

// Origin is a value that an Application has and did not write.
type Origin struct {
	// Field is a path such as spec.resources.requests.cpu, and Value is JSON.
	Field, Value string
	// From names a profile, a setting or apphook.
	From string
}

// OriginsOf returns those of the release that runs. A request that has none gets those of its first.
func OriginsOf(request *Request) []Origin {
	seen, err := observe(request)
	switch {
	case err != nil:
		return nil
	case seen.stored.State != nil:
		return origins(seen.current().Effective(&spec.Effective{Name: seen.app.Name, Namespace: seen.app.Namespace}), &seen.app.Spec, &seen.platform)
	case seen.refusal() != nil:
		return nil
	default:
		return origins(&seen.asked().Effective, &seen.app.Spec, &seen.platform)
	}
}

func origins(app *spec.Effective, written *v1alpha1.ApplicationSpec, platform *settings.Settings) []Origin {
	var all []Origin
	add := func(path string, value any, from string) {
		all = append(all, Origin{"spec." + path, string(digest.JSON(value)), from})
	}
	pinned := fmt.Sprintf("profile %s, revision %s", app.Pin.Profile, app.Pin.Revision)
	for _, given := range app.Given() {
		add(given.Path, given.Value, pinned)
	}
	if security := optional.Value(app.Security).Profile; security != optional.Value(written.Security).Profile && !slices.Contains(app.Pin.Given, "security.profile") {
		switch security {
		case app.Pin.Floor:
			add("security.profile", security, pinned)
		case platform.SecurityProfile:
			add("security.profile", security, "settings.securityProfile")
		}
	}
	if app.Pin.PlainPort && app.Port != nil && app.Port.Name != "" {
		add("port.name", app.Port.Name, "apphook, since nothing suggests HTTP")
	}
	profile := platform.ProfileFor(app.Namespace)
	if profile == nil {
		return all
	}
	for i, route := range app.WithRouteDefaults(platform).Routes {
		path, own, from := fmt.Sprintf("routes[%d].", i), app.Routes[i], "profile "+profile.Name
		if own.Host == "" && !own.DefaultBackend && profile.Domain != "" {
			add(path+"host", app.Host(own, platform), from)
		}
		if !equality.Semantic.DeepEqual(route.TLS, own.TLS) {
			add(path+"tls", route.TLS, from)
		}
		if len(route.Annotations) > len(own.Annotations) {
			add(path+"annotations", route.Annotations, from)
		}
	}
	return all
}

// InferSettings returns as much of the platform's settings as shows in the release
// that runs, for somebody who may not read them.
func InferSettings(request *Request) settings.Settings {
	var inferred settings.Settings
	seen, err := observe(request)
	if err != nil {
		return inferred
	}
	running := seen.current().Effective(&spec.Effective{})
	if profile := running.PinnedProfile(); profile != nil {
		inferred.Profiles = []settings.Profile{*profile}
	}
	if optional.Value(running.Security).Profile == v1alpha1.ProfileRestricted && optional.Value(seen.app.Spec.Security).Profile != v1alpha1.ProfileRestricted {
		inferred.SecurityProfile = v1alpha1.ProfileRestricted
	}
	return inferred
}

// Effect is what other settings would do to an Application at once.
type Effect struct {
	// Rolls is true if its Pods would be replaced, and Reroutes if an Ingress or HTTPRoute would change.
	Rolls, Reroutes bool
	// Behind is true if it would still have other defaults than its profile's.
	Behind bool
	// Refusal says what would newly be refused, now or in its next release.
	Refusal error
}

// EffectsOf compares the request's settings with each of some others. Of the children, it
// reads only the main Deployment and the ConfigMaps.
func EffectsOf(request *Request, others ...*settings.Settings) ([]Effect, error) {
	seen, err := observe(request)
	if err != nil {
		return nil, err
	}
	effects := make([]Effect, len(others))
	if seen.stored.State != nil {
		before := newBaseline(seen)
		for i, other := range others {
			effects[i] = before.compare(seen.under(other))
		}
	}
	return effects, nil
}

// baseline is what an Application has under the present settings.
type baseline struct {
	running, asked release.Release
	routes         metacontroller.Desired
	refusedRoutes  int
	// hasStandIn is true while an earlier release runs in place of the asked one.
	isRefused, hasStandIn, isRolledBack bool
}

func newBaseline(seen *observed) *baseline {
	b := &baseline{running: seen.current(), isRefused: seen.refusal() != nil, isRolledBack: seen.rollback.IsInForce(&seen.app.Spec, seen.stored.State)}
	// A spec that is refused leaves what runs as it is.
	asked := &spec.Resolved{Effective: *b.running.Effective(&spec.Effective{Name: seen.app.Name, Namespace: seen.app.Namespace}), Written: &b.running.Spec}
	if !b.isRefused {
		asked = seen.asked()
	}
	b.asked, b.routes, b.refusedRoutes = release.New(asked), routesOf(asked, &seen.platform), len(asked.RefusedRoutes)
	b.hasStandIn = !b.running.HasSamePods(b.asked, &asked.Effective)
	return b
}

func (b *baseline) compare(after *observed) Effect {
	if refusal := after.refusal(); refusal != nil && b.isRefused {
		return Effect{}
	} else if refusal != nil {
		return Effect{Refusal: errors.New(refusal.Message())}
	}
	is := after.asked()
	next := release.New(is)
	// The label that a canary needs rolls the Pods too.
	replaces := func(other release.Release) bool {
		return other.Tracked != next.Tracked || !other.HasSamePods(next, &is.Effective)
	}
	effect, pin := Effect{Reroutes: !equality.Semantic.DeepEqual(b.routes, routesOf(is, &after.platform))}, &b.running.Pin
	// Only a push gets other defaults past a stand-in.
	if !b.isRolledBack && (!b.hasStandIn || is.Pin.Pushed) {
		effect.Rolls, pin = !is.Suspend && replaces(b.running) && replaces(b.asked), &is.Pin
	}
	if profile := after.platform.ProfileFor(is.Namespace); profile != nil {
		effect.Behind = pin.IsBehind(profile.Revision())
		effect.Refusal = spec.BelowProfile(is.Written, profile.Name, profile.SecurityProfile).ToAggregate()
	}
	if len(is.RefusedRoutes) > b.refusedRoutes {
		effect.Refusal = is.RefusedRoutes.ToAggregate()
	}
	return effect
}

func routesOf(asked *spec.Resolved, platform *settings.Settings) metacontroller.Desired {
	if len(asked.Routes) == 0 {
		return nil
	}
	return slices.DeleteFunc(buildForEmptyCluster(asked, platform), func(child metacontroller.Object) bool {
		return kind.RefOf(child).Kind != kind.Ingress && kind.RefOf(child).Kind != kind.HTTPRoute
	})
}
