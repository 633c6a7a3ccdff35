package server

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/apphook/apphook/crds/v1alpha1"
)

const (
	// maxHeld bounds the series. Those beyond it share one without names, for each reason.
	maxHeld = 500
	// heldFor is how long one sync counts. No sync says that an Application has been
	// deleted, and its next one may go to another replica.
	heldFor = 5 * time.Minute
)

// heldReasons are those of a release that goes no further until a person acts.
var heldReasons = []string{v1alpha1.ReasonAwaitingPromotion, v1alpha1.ReasonCanaryAborted, v1alpha1.ReasonMigrationFailed, v1alpha1.ReasonRolledBack}

var heldMetric = prometheus.NewDesc("apphook_release_held",
	"1 for each Application whose release waits for approval or has failed, as of its last sync.",
	[]string{"application_namespace", "application", "reason"}, nil)

// heldReleases is a collector that names those Applications. No hook reads it, and
// the next periodic resync fills it again after a restart.
type heldReleases struct {
	lock     sync.Mutex
	lastSeen map[heldRelease]time.Time
}

type heldRelease struct {
	namespace, name, reason string
}

// note takes in the reason of an Application's sync.
func (h *heldReleases) note(about subject, reason string, now time.Time) {
	h.lock.Lock()
	defer h.lock.Unlock()
	before := len(h.lastSeen)
	for _, earlier := range heldReasons {
		delete(h.lastSeen, heldRelease{about.Namespace, about.Name, earlier})
	}
	wasNamed := len(h.lastSeen) < before
	if !slices.Contains(heldReasons, reason) {
		return
	}
	if len(h.lastSeen) >= maxHeld {
		h.expire(now)
	}
	held := heldRelease{about.Namespace, about.Name, reason}
	isValid := len(validation.IsDNS1123Label(about.Namespace))+len(validation.IsDNS1123Subdomain(about.Name)) == 0
	if !isValid || !wasNamed && len(h.lastSeen) >= maxHeld {
		held = heldRelease{reason: reason}
	}
	h.lastSeen[held] = now
}

func (h *heldReleases) expire(now time.Time) {
	maps.DeleteFunc(h.lastSeen, func(_ heldRelease, seen time.Time) bool { return now.Sub(seen) >= heldFor })
}

// at returns the releases that are held at a time.
func (h *heldReleases) at(now time.Time) []heldRelease {
	h.lock.Lock()
	defer h.lock.Unlock()
	h.expire(now)
	return slices.Collect(maps.Keys(h.lastSeen))
}

func (*heldReleases) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- heldMetric
}

func (h *heldReleases) Collect(samples chan<- prometheus.Metric) {
	for _, held := range h.at(time.Now()) {
		samples <- prometheus.MustNewConstMetric(heldMetric, prometheus.GaugeValue, 1, held.namespace, held.name, held.reason)
	}
}
