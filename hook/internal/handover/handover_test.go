package handover_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/handover"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/hook/internal/scenario"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
	"github.com/apphook/apphook/test/gateway"
)

var addresses = []route.Address{{Host: "a", Path: "/"}, {Host: "a", Path: "/api"}, {Host: "b", Path: "/"}, {Path: "/"}}

// The last address is a default backend.
var pathTypes = []v1alpha1.PathType{"", v1alpha1.PathExact, v1alpha1.PathRegularExpression, route.DefaultBackend}

// classes has the tiers whose Ingresses name a class.
var classes = map[string]string{"y": "internal"}

// wish gives each address an annotation, and all of them a Gateway or none.
type wish struct {
	gateway string
	tiers   []string
	port    int32
}

func (w wish) routes() []metacontroller.Object {
	var keys []string
	rules, tiers := map[string][]route.Rule{}, map[string]string{}
	for i, address := range addresses {
		key := w.tiers[i]
		if w.gateway != "" {
			key += address.Host
		}
		if rules[key] == nil {
			keys = append(keys, key)
		}
		rules[key], tiers[key] = append(rules[key], route.Rule{Address: address, PathType: pathTypes[i], Backend: route.Backend{Service: "shop", Port: w.port}}), w.tiers[i]
	}
	var routes []metacontroller.Object
	for i, key := range keys {
		meta := metav1.ObjectMeta{Name: fmt.Sprint("shop-", i), Annotations: map[string]string{"tier": tiers[key]}}
		if w.gateway == "" {
			routes = append(routes, route.Ingress(meta, classes[tiers[key]], rules[key]...))
		} else {
			routes = append(routes, route.HTTPRoute(meta, settings.Gateway{Name: w.gateway}, "", rules[key]...))
		}
	}
	return routes
}

// cluster applies steps as Metacontroller does: deletions first, then writes in any order.
type cluster struct {
	random *rand.Rand
	now    time.Time
	live   map[string]metacontroller.Object
	// refusesOverlap is ingress-nginx's admission.
	refusesOverlap bool
}

func (c *cluster) routes() []metacontroller.Object {
	var routes []metacontroller.Object
	for _, name := range slices.Sorted(maps.Keys(c.live)) {
		routes = append(routes, c.live[name])
	}
	return routes
}

// refuses has a policy against the tier "refused", and one against the tier
// "picky" on a real path, which no placeholder can reveal.
func (c *cluster) refuses(object metacontroller.Object) bool {
	tier := object.GetAnnotations()["tier"]
	return tier == "refused" || slices.ContainsFunc(addresses, func(address route.Address) bool {
		return route.Has(object, address) && (tier == "picky" || c.refusesOverlap && slices.ContainsFunc(c.routes(), func(other metacontroller.Object) bool {
			return kind.Of(object) == kind.Ingress && kind.Of(other) == kind.Ingress && other.GetName() != object.GetName() && route.Has(other, address)
		}))
	})
}

// sync calls check after every write.
func (c *cluster) sync(w wish, check func()) {
	step := handover.Next(handover.Place(w.routes(), c.routes(), "shop"), c.routes(), c.now)
	maps.DeleteFunc(c.live, func(_ string, live metacontroller.Object) bool { return !step.Mentions(live) })
	check()
	send := slices.Concat(step.Apply, step.Keep)
	c.random.Shuffle(len(send), func(i, j int) { send[i], send[j] = send[j], send[i] })
	for _, object := range send {
		if !c.refuses(object) {
			c.store(object)
			check()
		}
	}
	c.now = c.now.Add(time.Second)
}

func (c *cluster) store(object metacontroller.Object) {
	name := kind.RefOf(object).String()
	object.SetCreationTimestamp(metav1.NewTime(c.now))
	if before := c.live[name]; before != nil {
		object.SetCreationTimestamp(before.GetCreationTimestamp())
	}
	if httpRoute, ok := object.(*gatewayv1.HTTPRoute); ok {
		httpRoute.Status = gateway.Answer(httpRoute)
	}
	c.live[name] = object
}

func (c *cluster) serving(address route.Address) []metacontroller.Object {
	return slices.DeleteFunc(c.routes(), func(live metacontroller.Object) bool {
		return !route.Has(live, address) || !route.AcceptanceOf(live, route.ParentOf(live)).Accepted
	})
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func TestNoAddressIsLost(t *testing.T) {
	const enoughSyncs = 30
	// Seed 350 changes the wish while an Ingress has stepped aside.
	seeds := []uint64{350}
	for seed := range uint64(48) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 0))
		c := &cluster{random: random, now: scenario.Now, live: map[string]metacontroller.Object{}, refusesOverlap: seed%2 == 0}
		tiers := []string{"x", "x", "y", "z", "refused", "picky"}[:5+seed%3/2]
		// Only an Ingress that is refused for its very path makes another step aside.
		gapless := !c.refusesOverlap && !slices.Contains(tiers, "picky")
		allServed := func() {
			for _, address := range addresses {
				require.NotEmpty(t, c.serving(address), "seed %d: %v is not served", seed, address)
			}
		}
		run := func(w wish, syncs int) {
			for range syncs {
				c.sync(w, func() {
					if gapless {
						allServed()
					}
				})
			}
		}

		w := wish{tiers: []string{"x", "x", "x", "x"}, port: 80}
		c.sync(w, func() {})
		for range 6 {
			w.tiers[random.IntN(len(addresses))], w.port = pick(random, tiers...), w.port+1
			w.gateway = pick(random, w.gateway, w.gateway, w.gateway, "", "", "public", "edge", "closed", "absent")
			run(w, pick(random, 1, 2, 7, enoughSyncs))
		}
		run(w, enoughSyncs)
		allServed()

		// A wish that can be granted ends with each address in one route, and at rest.
		w = wish{pick(random, "", "public"), []string{"x", pick(random, "x", "y"), pick(random, "x", "y"), "x"}, 8080}
		run(w, enoughSyncs)
		for i, address := range addresses {
			serving := c.serving(address)
			require.Len(t, serving, 1, "seed %d: %v", seed, address)
			rule, _ := route.Find(serving[0], address)
			require.Equal(t, map[string]string{"tier": w.tiers[i]}, serving[0].GetAnnotations(), "seed %d: %v", seed, address)
			model := slices.IndexFunc(w.routes(), func(model metacontroller.Object) bool { return route.Has(model, address) })
			asked, _ := route.Find(w.routes()[model], address)
			require.Equal(t, asked, rule, "seed %d: %v", seed, address)
			require.Equal(t, route.ClassOf(w.routes()[model]), route.ClassOf(serving[0]), "seed %d: %v", seed, address)
			require.Equal(t, w.gateway, route.ParentOf(serving[0]).Name, "seed %d: %v", seed, address)
		}
		before, rules := c.routes(), 0
		for _, live := range before {
			rules += len(route.Rules(live))
		}
		require.Len(t, addresses, rules, "seed %d: a placeholder or a preflight is left", seed)
		run(w, 1)
		require.True(t, equality.Semantic.DeepEqual(before, c.routes()), "seed %d: not at rest", seed)
	}
}
