package children

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/hook/internal/handover"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/metacontroller"
)

// stepRoutes returns the desired children with the next step of their routes'
// handover in the place of those routes.
func (r *reconciler) stepRoutes(desired metacontroller.Desired) metacontroller.Desired {
	first := slices.IndexFunc(desired, route.Is)
	if first < 0 {
		return desired
	}
	routes, live := route.Among(desired), route.Among(r.Children.All)
	for i, object := range routes {
		rules := route.Rules(object)
		for j, rule := range rules {
			rules[j].Backend = r.backendFor(rule, live)
		}
		routes[i] = route.WithRules(object, rules)
	}
	r.Routes = handover.Next(handover.Place(routes, live, r.Parent.GetName()), live, r.Now)
	return slices.Concat(desired[:first], r.Routes.Apply, slices.DeleteFunc(slices.Clone(desired[first:]), route.Is))
}

// backendFor returns a rule's own backend once that Service and port exist. Until
// then it returns what the address leads to now, or the same port of the Service
// that the routes still use.
func (r *reconciler) backendFor(rule route.Rule, live []metacontroller.Object) route.Backend {
	if r.exists(rule.Backend) {
		return rule.Backend
	}
	backend := rule.Backend
	for _, object := range live {
		for _, old := range route.Rules(object) {
			switch {
			case !r.exists(old.Backend):
			case old.Address == rule.Address:
				return old.Backend
			case old.Port == rule.Port:
				backend = old.Backend
			}
		}
	}
	return backend
}

func (r *reconciler) exists(backend route.Backend) bool {
	service, found := r.Children.Get(kind.Service.Named(backend.Service)).(*corev1.Service)
	return found && service.DeletionTimestamp == nil &&
		slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return port.Port == backend.Port })
}

// keptRoute returns what to send for a live route that the handover keeps, or nil.
func (r *reconciler) keptRoute(live kind.Ref) metacontroller.Object {
	for _, kept := range r.Routes.Keep {
		// While the Service's name is somebody else's, no route may be rewritten.
		if kind.RefOf(kept) == live && !slices.Contains(r.Conflicts.Names, kind.Service.Named(r.plan.App.ServiceName())) {
			return kept
		}
	}
	return nil
}

// needsRoute holds a route that cannot be written now.
func (r *reconciler) needsRoute(live kind.Ref) bool {
	return r.Routes.Mentions(r.Children.Get(live))
}

// isRouted keeps a renamed Service until the routes lead to its successor.
func (r *reconciler) isRouted(old kind.Ref) bool {
	successor := r.Children.Get(kind.Service.Named(r.plan.App.ServiceName()))
	return successor != nil && slices.ContainsFunc(route.Among(r.Children.All), func(live metacontroller.Object) bool {
		return slices.ContainsFunc(route.Rules(live), func(rule route.Rule) bool { return rule.Service == old.Name })
	})
}
