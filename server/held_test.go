package server

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/apphook/apphook/crds/v1alpha1"
)

func TestAHeldReleaseIsNamedUntilItGoesOn(t *testing.T) {
	s, _ := newToyServer(Options{})
	scrape := func() string { return record(s, http.MethodGet, "/metrics", "").Body.String() }
	post(s, toyRequestTo("held"))
	assert.Contains(t, scrape(), `apphook_release_held{application="cart",application_namespace="shop",reason="CanaryAborted"} 1`+"\n")
	post(s, toyRequest)
	assert.NotContains(t, scrape(), "apphook_release_held")
}

func TestAHeldReleaseHasOneReasonAndLapses(t *testing.T) {
	held, cart := heldReleases{lastSeen: map[heldRelease]time.Time{}}, subject{Namespace: "shop", Name: "cart"}
	held.note(cart, v1alpha1.ReasonAwaitingPromotion, fixedTime)
	held.note(cart, v1alpha1.ReasonCanaryAborted, fixedTime)
	held.note(cart, v1alpha1.ReasonCanaryAborted, fixedTime.Add(time.Minute))
	assert.Equal(t, []heldRelease{{"shop", "cart", v1alpha1.ReasonCanaryAborted}}, held.at(fixedTime.Add(heldFor)))
	assert.Empty(t, held.at(fixedTime.Add(time.Minute+heldFor)))
}

func TestHeldReleasesAreBounded(t *testing.T) {
	const reason = v1alpha1.ReasonRolledBack
	held, unnamed := heldReleases{lastSeen: map[heldRelease]time.Time{}}, heldRelease{reason: reason}
	held.note(subject{Namespace: "shop", Name: "not a name\xff"}, reason, fixedTime)
	assert.Equal(t, []heldRelease{unnamed}, held.at(fixedTime))

	later := fixedTime.Add(heldFor)
	for i := range 2 * maxHeld {
		held.note(subject{Namespace: "shop", Name: fmt.Sprint("cart-", i)}, reason, later)
	}
	held.note(subject{Namespace: "shop", Name: "cart-0"}, reason, later)
	assert.Len(t, held.at(later), maxHeld+1)
	assert.Contains(t, held.at(later), unnamed, "the rest still raise an alert")
	assert.Contains(t, held.at(later), heldRelease{"shop", "cart-0", reason}, "one that is named stays named")
}
