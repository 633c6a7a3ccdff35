package application

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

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
	asked := &spec.Resolved{Effective: *seen.currentSpec(), Written: &b.running.Spec}
	if !b.isRefused {
		asked = seen.asked()
	}
	b.asked, b.routes, b.refusedRoutes = release.New(asked), routesOf(asked, &seen.platform), len(asked.RefusedRoutes)
	b.hasStandIn = !b.running.HasSamePods(b.asked, &asked.Effective)
	return b
}

func (b *baseline) compare(after *observed) Effect {
	if refusal := after.refusal(); refusal != nil {
		if b.isRefused {
			return Effect{}
		}
		return Effect{Refusal: errors.New(refusal.Message())}
	}
	asked := after.asked()
	next := release.New(asked)
	// The label that a canary needs rolls the Pods too.
	replaces := func(other release.Release) bool {
		return other.Tracked != next.Tracked || !other.HasSamePods(next, &asked.Effective)
	}
	effect, pin := Effect{Reroutes: !equality.Semantic.DeepEqual(b.routes, routesOf(asked, &after.platform))}, &b.running.Pin
	// While a stand-in runs, only a push brings other defaults.
	if !b.isRolledBack && (!b.hasStandIn || asked.Pin.Pushed) {
		effect.Rolls, pin = !asked.Suspend && replaces(b.running) && replaces(b.asked), &asked.Pin
	}
	if profile := after.platform.ProfileFor(asked.Namespace); profile != nil {
		effect.Behind = pin.IsBehind(profile.Revision())
		effect.Refusal = spec.BelowProfile(asked.Written, profile.Name, profile.SecurityProfile).ToAggregate()
	}
	if len(asked.RefusedRoutes) > b.refusedRoutes {
		effect.Refusal = asked.RefusedRoutes.ToAggregate()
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
