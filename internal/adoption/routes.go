package adoption

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"
)

func isRoute(o *object) bool {
	return o.GetKind() == ingressKind || o.GetKind() == httpRouteKind
}

// takeRoutes adopts the routes that serve the spec's addresses, whatever their names. A new
// route could not stand beside them, since an ingress controller may refuse it as a duplicate.
func (a *adopter) takeRoutes() {
	for _, o := range a.objects {
		if !isRoute(o) || !a.isForeign(o) {
			continue
		}
		live := liveRouting(o, a.portNumber)
		asked, isElsewhere := a.askedTargets(o, live)
		switch {
		case len(asked) > 0:
			a.takeRoute(o, live, asked)
		case isElsewhere && len(live.services) > 0:
			// One with no Service is a redirect, such as that from HTTP to HTTPS, and is still needed.
			a.note("%s stays, because the spec serves its addresses through another class, Gateway or listener. Delete it once DNS leads there.", o)
		}
	}
}

// askedTargets returns where the spec leads a live route's addresses through the same
// entrance, and whether it has any of them at another.
func (a *adopter) askedTargets(o *object, live routing) (asked map[string]target, isElsewhere bool) {
	asked = map[string]target{}
	for _, child := range a.desired {
		desired := routingOf(child, a.portNumber)
		sameEntrance := child.GetObjectKind().GroupVersionKind().Kind == o.GetKind() && desired.mayShareEntrance(live)
		for address, target := range desired.targets {
			if _, shared := live.targets[address]; shared && sameEntrance {
				asked[address] = target
			} else if shared {
				isElsewhere = true
			}
		}
	}
	return asked, isElsewhere
}

func (a *adopter) takeRoute(o *object, live routing, asked map[string]target) {
	const advice = "take `routes` out of the spec to leave it as it is"
	if !live.isSimple {
		a.refuse("%s has several hosts, parents, matches or backends together, or filters or timeouts, which a spec cannot have: split it, or %s", o, advice)
		return
	}
	for _, address := range slices.Sorted(maps.Keys(live.targets)) {
		if has := live.targets[address]; !has.isKeptBy(asked[address]) {
			a.refuse("%s leads %s to %s, and the spec to %s: give the spec that route, split the %s, or %s", o, address, has, asked[address], o.GetKind(), advice)
			return
		}
	}
	a.adopt(o, "adopted")
}

// portNumber returns the number of a Service's port, which an Ingress may give by its name.
func (a *adopter) portNumber(backend networkingv1.IngressServiceBackend) int32 {
	for _, port := range ptr.Deref(as[corev1.Service](a.live(serviceKind+"/"+backend.Name), serviceKind), corev1.Service{}).Spec.Ports {
		if backend.Port.Name != "" && port.Name == backend.Port.Name {
			return port.Port
		}
	}
	return backend.Port.Number
}
