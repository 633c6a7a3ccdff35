package handover

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/metacontroller"
)

// An address moves between two Ingresses in stages. A policy may refuse the new
// Ingress, so the old one must not let go first. But ingress-nginx refuses an
// Ingress with another's host and path, so it cannot always let go last. A hook
// sees neither refusal, only that its write has not arrived.
//
//  1. The new Ingress is created with a placeholder path. That shows that its host,
//     annotations and certificate are admitted.
//  2. It asks for the real path. If it gets it, the old Ingress lets go.
//  3. If not, the old Ingress steps aside, by taking a placeholder path itself.
//  4. If that does not help either, the old Ingress takes the path back. It does not
//     step aside again until the desired routes change or the new Ingress is deleted.
const (
	overlapPatience = 5 * time.Second
	releasePatience = 15 * time.Second
	// releaseRetry is short because the address is not served meanwhile, and
	// Metacontroller is backing off after the refusals.
	releaseRetry = time.Second

	// releasedAnnotation holds the time at which an Ingress stepped aside.
	releasedAnnotation = v1alpha1.Group + "/released-at"
	// attemptAnnotation holds a digest of the routes that it did so for.
	attemptAnnotation = v1alpha1.Group + "/released-for"

	placeholderPrefix = "/apphook-moving-"
)

// placeholder stands for an address in one Ingress. It lies below the address, so
// it publishes nothing new and passes the same policies.
func placeholder(address route.Address, ingress metacontroller.Object) route.Address {
	address.Path = strings.TrimSuffix(address.Path, "/") + placeholderPrefix + digest.Bytes([]byte(ingress.GetName()+address.Path))
	return address
}

// IsPlaceholder reports whether a live route has nothing but placeholders.
func IsPlaceholder(live metacontroller.Object) bool {
	return !slices.ContainsFunc(route.Rules(live), func(rule route.Rule) bool { return !strings.Contains(rule.Path, placeholderPrefix) })
}

// original returns the desired address that an Ingress has stepped aside from, if
// it is given that address's placeholder. It returns any other address as it is.
func (s *Step) original(address route.Address, live metacontroller.Object) route.Address {
	for _, destination := range s.desired {
		for _, rule := range route.Rules(destination) {
			if hasReleased(live, rule.Address) && placeholder(rule.Address, live) == address {
				return rule.Address
			}
		}
	}
	return address
}

// holds reports whether a live route has an address, or can take it back.
func holds(live metacontroller.Object, address route.Address) bool {
	return route.Has(live, address) || hasReleased(live, address)
}

func hasReleased(live metacontroller.Object, address route.Address) bool {
	return !releasedAt(live).IsZero() && route.Has(live, placeholder(address, live))
}

func releasedAt(live metacontroller.Object) time.Time {
	// An Ingress without a readable time has not stepped aside.
	at, _ := time.Parse(time.RFC3339, live.GetAnnotations()[releasedAnnotation])
	return at
}

// stage returns a desired route, or its form with placeholders until that exists.
func (s *Step) stage(desired metacontroller.Object) metacontroller.Object {
	if rules, needed := s.reservation(desired); needed && !s.isReserved(desired) {
		return route.WithRules(desired, rules)
	}
	return desired
}

// reservation returns a desired route's rules with placeholders for the addresses
// that it lacks, and whether another Ingress has one of those.
func (s *Step) reservation(desired metacontroller.Object) (rules []route.Rule, needed bool) {
	if kind.Of(desired) != kind.Ingress {
		return nil, false
	}
	current := s.liveOf(desired)
	for _, rule := range route.Rules(desired) {
		if !route.Has(current, rule.Address) {
			needed = needed || s.inAnotherIngress(rule.Address, current, holds)
			rule.Address = placeholder(rule.Address, desired)
		}
		rules = append(rules, rule)
	}
	return rules, needed
}

func (s *Step) inAnotherIngress(address route.Address, than metacontroller.Object, has func(metacontroller.Object, route.Address) bool) bool {
	return slices.ContainsFunc(s.live, func(other metacontroller.Object) bool {
		return other != than && kind.Of(other) == kind.Ingress && has(other, address)
	})
}

// isReserved reports whether a desired Ingress has been admitted in all but its paths.
func (s *Step) isReserved(desired metacontroller.Object) bool {
	rules, needed := s.reservation(desired)
	live := s.liveOf(desired)
	return needed && live != nil && live.GetDeletionTimestamp() == nil && isLike(live, desired) &&
		slices.EqualFunc(rules, route.Rules(live), func(a, b route.Rule) bool { return a.Address == b.Address && a.TLSSecret == b.TLSSecret })
}

// stepsAside reports whether a live Ingress should do without an address now so
// that its next destination can have it, and since when.
func (s *Step) stepsAside(live, destination metacontroller.Object) (since time.Time, _ bool) {
	if kind.Of(live) != kind.Ingress || kind.RefOf(live) == kind.RefOf(destination) || !s.isReserved(destination) {
		return time.Time{}, false
	}
	reserved := s.liveOf(destination).GetCreationTimestamp().Time
	if since = releasedAt(live); since.IsZero() || since.Before(reserved) || live.GetAnnotations()[attemptAnnotation] != s.attempt() {
		if due := reserved.Add(overlapPatience); s.now.Before(due) {
			s.recheckAt(due)
			return time.Time{}, false
		}
		since = s.now.Truncate(time.Second)
	}
	if !s.now.Before(since.Add(releasePatience)) {
		return time.Time{}, false
	}
	s.recheckAt(s.now.Add(releaseRetry))
	return since, true
}

// attempt leaves out the backends, which change in the course of a rollout.
func (s *Step) attempt() string {
	var asked []byte
	for _, destination := range s.desired {
		for _, rule := range route.Rules(destination) {
			asked = fmt.Appendln(asked, destination.GetName(), destination.GetAnnotations(), rule.Address, rule.TLSSecret)
		}
	}
	return digest.Bytes(asked)
}

func (s *Step) recheckAt(due time.Time) {
	if s.Recheck.IsZero() || due.Before(s.Recheck) {
		s.Recheck = due
	}
}
