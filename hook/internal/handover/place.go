package handover

import (
	"maps"
	"slices"

	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/metacontroller"
)

// Place sorts the rules of the desired routes into objects again, so that as few
// addresses as possible have to move. An address stays in the live object that has
// it, unless it can no longer share that object, and then it gets a new one. With
// no live routes, the result is the desired ones. New names start with prefix.
func Place(desired, live []metacontroller.Object, prefix string) []metacontroller.Object {
	p := &placement{desired: desired, prefix: prefix, destinations: map[route.Address]kind.Ref{}, models: map[kind.Ref]metacontroller.Object{}}
	p.live = slices.DeleteFunc(slices.Clone(live), isPreflight)
	for _, choose := range []chooser{p.unchanged, p.reserved, p.changedInPlace, p.movedOut, p.added} {
		p.assign(choose)
	}
	return p.build()
}

type placement struct {
	desired, live []metacontroller.Object
	prefix        string
	destinations  map[route.Address]kind.Ref
	// models holds the desired route that each destination takes everything but its rules from.
	models map[kind.Ref]metacontroller.Object
}

// A chooser returns the name of the destination for an address of a desired route, or "".
type chooser func(model metacontroller.Object, address route.Address) string

func (p *placement) assign(choose chooser) {
	for _, model := range p.desired {
		for _, rule := range route.Rules(model) {
			if _, placed := p.destinations[rule.Address]; placed {
				continue
			}
			if name := choose(model, rule.Address); name != "" {
				destination := kind.Of(model).Named(name)
				p.destinations[rule.Address], p.models[destination] = destination, model
			}
		}
	}
}

// unchanged finds a live object that has the address just as it is desired.
func (p *placement) unchanged(model metacontroller.Object, address route.Address) string {
	return p.find(model, func(live metacontroller.Object) bool { return route.Has(live, address) && isLike(live, model) })
}

// reserved finds the Ingress that the address is on its way to.
func (p *placement) reserved(model metacontroller.Object, address route.Address) string {
	return p.find(model, func(live metacontroller.Object) bool {
		return route.Has(live, placeholder(address, live)) && releasedAt(live).IsZero() && isLike(live, model)
	})
}

// changedInPlace finds a live object that has the address, and that no other
// address needs to stay as it is.
func (p *placement) changedInPlace(model metacontroller.Object, address route.Address) string {
	return p.find(model, func(live metacontroller.Object) bool { return route.Has(live, address) })
}

// movedOut makes a new object for an address that cannot stay where it is. Since a
// new object has nothing to hand over itself, no two objects wait for each other.
func (p *placement) movedOut(model metacontroller.Object, address route.Address) string {
	if !slices.ContainsFunc(p.live, func(live metacontroller.Object) bool { return kind.Of(live) == kind.Of(model) && holds(live, address) }) {
		return ""
	}
	for _, destination := range p.destinationsOf(model) {
		if !p.exists(destination) {
			return destination.Name
		}
	}
	return p.newName(model, address)
}

// added puts a new address with others of its desired route, or else in the place
// of addresses that are no longer wanted. If that write is refused, those stay.
func (p *placement) added(model metacontroller.Object, address route.Address) string {
	if destinations := p.destinationsOf(model); len(destinations) > 0 {
		return destinations[0].Name
	}
	if name := p.find(model, p.isVacated); name != "" {
		return name
	}
	return p.newName(model, address)
}

func (p *placement) isVacated(live metacontroller.Object) bool {
	return live.GetDeletionTimestamp() == nil && !slices.ContainsFunc(p.desired, func(model metacontroller.Object) bool {
		return slices.ContainsFunc(route.Rules(model), func(rule route.Rule) bool { return holds(live, rule.Address) })
	})
}

// find returns the name of the first live object that matches and is free for a model.
func (p *placement) find(model metacontroller.Object, matches func(live metacontroller.Object) bool) string {
	for _, live := range p.live {
		if user := p.models[kind.RefOf(live)]; kind.Of(live) == kind.Of(model) && (user == nil || user == model) && matches(live) && !losesClass(live, model) {
			return live.GetName()
		}
	}
	return ""
}

func (p *placement) newName(model metacontroller.Object, address route.Address) string {
	ref, seed := kind.RefOf(model), address.Host+address.Path
	for p.exists(ref) || p.models[ref] != nil {
		ref.Name = p.prefix + "-" + digest.Bytes([]byte(seed))
		seed = ref.Name
	}
	return ref.Name
}

func (p *placement) exists(ref kind.Ref) bool {
	return slices.ContainsFunc(p.live, func(live metacontroller.Object) bool { return kind.RefOf(live) == ref })
}

// destinationsOf returns the destinations that a model's addresses have so far, in their order.
func (p *placement) destinationsOf(model metacontroller.Object) []kind.Ref {
	var destinations []kind.Ref
	for _, rule := range route.Rules(model) {
		if destination, placed := p.destinations[rule.Address]; placed && !slices.Contains(destinations, destination) {
			destinations = append(destinations, destination)
		}
	}
	return destinations
}

func (p *placement) build() []metacontroller.Object {
	var routes []metacontroller.Object
	for _, model := range p.desired {
		for _, destination := range p.destinationsOf(model) {
			rules := slices.DeleteFunc(route.Rules(model), func(rule route.Rule) bool { return p.destinations[rule.Address] != destination })
			object := route.WithRules(model, rules)
			object.SetName(destination.Name)
			routes = append(routes, object)
		}
	}
	return routes
}

// isLike reports whether a live route has a desired one's annotations, and its parent or class.
func isLike(live, desired metacontroller.Object) bool {
	held := apply.Hold(live)
	return route.AttachesTo(live, route.ParentOf(desired)) && route.ClassOf(held) == route.ClassOf(desired) &&
		maps.Equal(askedAnnotations(held), desired.GetAnnotations())
}

// losesClass reports whether an Ingress would be left with no class, and so with no
// controller. The API server fills in the default class only on creation.
func losesClass(live, desired metacontroller.Object) bool {
	return route.ClassOf(desired) == "" && route.ClassOf(live) != "" && route.ClassOf(apply.Hold(live)) != ""
}
