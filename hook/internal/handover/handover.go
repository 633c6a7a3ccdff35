// Package handover takes addresses from the live routes to the desired ones, so
// that none leaves a route that serves it for one that does not.
//
// Metacontroller deletes first, writes in any order, and carries on after a
// refusal. So each sync sends only the next [Step], which it works out from the
// live routes alone.
package handover

import (
	"maps"
	"slices"
	"time"

	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/metacontroller"
)

// Step is what to send now. Live routes that it does not mention may go.
type Step struct {
	// Apply are the desired routes, or stages on the way to them.
	Apply metacontroller.Desired
	// Keep are live routes with an address that has yet to arrive in its next one.
	Keep metacontroller.Desired
	// Unaccepted are the routes in Apply that exist, and that their Gateway does not serve.
	Unaccepted []Unaccepted
	// Recheck is when the next step is due even if nothing happens, or zero.
	Recheck time.Time

	desired, live []metacontroller.Object
	now           time.Time
}

// Unaccepted is a route and its Gateway's answer.
type Unaccepted struct {
	Route kind.Ref
	route.Acceptance
}

func (u Unaccepted) String() string {
	return u.Route.String() + " " + u.Acceptance.String()
}

// IsAnnotation reports whether a key is one with which a handover marks a route.
func IsAnnotation(key string) bool {
	return key == releasedAnnotation || key == attemptAnnotation || key == preflightAnnotation
}

// Next returns the next step from the live routes towards the desired ones.
func Next(desired, live []metacontroller.Object, now time.Time) Step {
	s := Step{desired: desired, live: live, now: now}
	for _, object := range desired {
		current, preflight := s.liveOf(object), s.preflightOf(object)
		if preflight != nil {
			s.apply(preflight)
		}
		if preflight != nil && !s.acceptance(preflight).Accepted || s.isStillNeeded(current) {
			s.Keep = append(s.Keep, s.keep(current))
		} else {
			s.apply(s.stage(object))
		}
	}
	for _, object := range live {
		if named(desired, object) == nil && named(s.Apply, object) == nil && s.isStillNeeded(object) && object.GetDeletionTimestamp() == nil {
			s.Keep = append(s.Keep, s.keep(object))
		}
	}
	return s
}

// Mentions reports whether the step applies or keeps a route.
func (s *Step) Mentions(live metacontroller.Object) bool {
	return named(s.Apply, live) != nil || named(s.Keep, live) != nil
}

// HasArrived reports whether an address is served by the route that is meant to.
func (s *Step) HasArrived(address route.Address) bool {
	destination, asked := s.destinationOf(address)
	if destination == nil {
		return false
	}
	live := s.liveOf(destination)
	rule, found := route.Find(live, address)
	return found && live.GetDeletionTimestamp() == nil && (asked.TLSSecret == "" || rule.TLSSecret != "") && s.acceptance(destination).Accepted
}

// MayBeServed reports whether some live route has an address, and has not been refused.
func (s *Step) MayBeServed(address route.Address) bool {
	return slices.ContainsFunc(s.live, func(live metacontroller.Object) bool {
		answer := route.AcceptanceOf(live, route.ParentOf(live))
		return route.Has(live, address) && answer.Attached && answer.Refusal == ""
	})
}

func (s *Step) apply(object metacontroller.Object) {
	s.Apply = append(s.Apply, object)
	if answer := s.acceptance(object); s.liveOf(object) != nil && !answer.Accepted {
		s.Unaccepted = append(s.Unaccepted, Unaccepted{kind.RefOf(object), answer})
	}
}

// isStillNeeded reports whether a live route, which may be nil, has an address that is
// desired in another route and has not arrived there.
func (s *Step) isStillNeeded(live metacontroller.Object) bool {
	return slices.ContainsFunc(s.desired, func(destination metacontroller.Object) bool {
		return live != nil && kind.RefOf(destination) != kind.RefOf(live) && slices.ContainsFunc(route.Rules(destination), func(rule route.Rule) bool {
			return holds(live, rule.Address) && !s.HasArrived(rule.Address)
		})
	})
}

// keep returns a live route with its own annotations, class and parent, which may
// be what protects its addresses. It may have to stay for long, so it does follow
// the desired backends, and loses the addresses that have arrived or are not desired.
func (s *Step) keep(live metacontroller.Object) metacontroller.Object {
	var rules []route.Rule
	var released time.Time
	for _, rule := range route.Rules(live) {
		rule.Address = s.original(rule.Address, live)
		destination, asked := s.destinationOf(rule.Address)
		if destination == nil || kind.RefOf(destination) != kind.RefOf(live) && s.HasArrived(rule.Address) {
			continue
		}
		if rule.Backend = asked.Backend; kind.Of(live) == kind.HTTPRoute {
			rule.Canary = asked.Canary
		}
		if since, stepsAside := s.stepsAside(live, destination); stepsAside {
			rule.Address, released = placeholder(rule.Address, live), since
		} else if !route.Has(live, rule.Address) && s.inAnotherIngress(rule.Address, live, route.Has) {
			rule.Address = placeholder(rule.Address, live) // To take it back would be refused as an overlap.
		}
		rules = append(rules, rule)
	}
	held := apply.Hold(live)
	if len(rules) == 0 || released.IsZero() && slices.Equal(rules, route.Rules(live)) {
		return held
	}
	held = route.WithRules(held, rules)
	// The route is no longer what its spec hash describes.
	delete(held.GetAnnotations(), apply.SpecHashAnnotation)
	if !released.IsZero() {
		annotate(held, releasedAnnotation, released.UTC().Format(time.RFC3339))
		annotate(held, attemptAnnotation, s.attempt())
	}
	return held
}

// destinationOf returns the desired route and rule for an address, or nil.
func (s *Step) destinationOf(address route.Address) (metacontroller.Object, route.Rule) {
	for _, object := range s.desired {
		if rule, found := route.Find(object, address); found {
			return object, rule
		}
	}
	return nil, route.Rule{}
}

// acceptance is the answer of a desired route's parent to the live route of its name.
func (s *Step) acceptance(desired metacontroller.Object) route.Acceptance {
	return route.AcceptanceOf(s.liveOf(desired), route.ParentOf(desired))
}

func (s *Step) liveOf(desired metacontroller.Object) metacontroller.Object {
	return named(s.live, desired)
}

// named returns the object that has another's kind and name, or nil.
func named(objects []metacontroller.Object, like metacontroller.Object) metacontroller.Object {
	for _, object := range objects {
		if kind.RefOf(object) == kind.RefOf(like) {
			return object
		}
	}
	return nil
}

// askedAnnotations returns those of a held route that a user asked for.
func askedAnnotations(held metacontroller.Object) map[string]string {
	annotations := held.GetAnnotations()
	for _, key := range []string{apply.SpecHashAnnotation, route.TrafficAnnotation, releasedAnnotation, attemptAnnotation, metacontroller.AttachmentAnnotation, metacontroller.LastAppliedAnnotation} {
		delete(annotations, key)
	}
	return annotations
}

func annotate(object metacontroller.Object, key, value string) {
	annotations := map[string]string{}
	maps.Copy(annotations, object.GetAnnotations())
	annotations[key] = value
	object.SetAnnotations(annotations)
}
