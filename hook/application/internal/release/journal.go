package release

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/metacontroller"
)

// A release with a migration or a canary has several steps, and the [Annotation] cannot hold
// those: a stale sync or `kubectl rollout undo` overwrites it, and a first release
// has no Deployment. So each state is an entry of a journal instead, an immutable
// ConfigMap with a rising number, of which only the first writer succeeds.
//
// The rest of a loser's answer is applied all the same. So a sync decides only by
// sending the next entry, and its other children follow from the observed one.
const (
	// EntryLabel holds an entry's number on its ConfigMap.
	EntryLabel = v1alpha1.Group + "/journal"
	// EntryKey is the ConfigMap's only key, which holds the [Entry] as JSON.
	EntryKey = "entry"
	// RolloutAnnotation holds [Entry.Rollout] on each Deployment. A cached Deployment
	// from an earlier rollout of the same template cannot then pass for this one.
	RolloutAnnotation = v1alpha1.Group + "/rollout"
)

// Entry is one state in the journal. As with [State], the JSON names never change.
type Entry struct {
	// Number is zero before the journal has begun.
	Number int `json:"number"`
	// State is nil until the first release has gone to the Deployment.
	State *State `json:"state,omitempty"`
	// Rollout is the number of the entry that began the current release's rollout.
	Rollout int `json:"rollout,omitempty"`
	// Upcoming is the asked release while it is not the current one. It is kept for its
	// defaults, so that an edit of a profile runs no migration again and restarts no canary.
	Upcoming *Release `json:"upcoming,omitempty"`
	Migrations
	Canaries

	// created, name and text are those of the live ConfigMap.
	created    time.Time
	name, text string
}

// IsEntry reports whether a child with these labels is an entry of the journal.
func IsEntry(labels map[string]string) bool {
	return labels[EntryLabel] != ""
}

// LastEntry returns the highest readable entry. Without one it returns entry zero,
// which has the state that the Deployment has.
func LastEntry(configMaps metacontroller.Objects[corev1.ConfigMap], annotated *State) Entry {
	last := Entry{State: annotated}
	for _, configMap := range configMaps.Sorted() {
		if !IsEntry(configMap.Labels) {
			continue
		}
		entry := Entry{created: configMap.CreationTimestamp.Time, name: configMap.Name, text: configMap.Data[EntryKey]}
		if metacontroller.DecodePart([]byte(entry.text), &entry) == nil && entry.Number > last.Number {
			last = entry
		}
	}
	last.startClocks(last.created)
	return last
}

// Name returns the name of the entry's ConfigMap. The Application's UID keeps it
// apart from the entries of a deleted Application of the same name. An observed
// entry keeps its name, which after a restore from a backup is that of another UID.
func (e *Entry) Name(application, uid string) string {
	if e.name != "" {
		return e.name
	}
	return fmt.Sprintf("%s-journal-%.6s-%d", application, digest.Bytes([]byte(uid)), e.Number)
}

// Encode returns the entry as JSON. An observed entry keeps its text, which is immutable.
func (e *Entry) Encode() string {
	if e.text != "" {
		return e.text
	}
	return string(digest.JSON(e))
}

// encodesAs compares two entries as this version encodes them, whichever wrote them.
func (e *Entry) encodesAs(other *Entry) bool {
	return bytes.Equal(digest.JSON(e), digest.JSON(other))
}

// RolloutID returns the value of the [RolloutAnnotation], or nothing if there is no journal.
func (e *Entry) RolloutID() string {
	if e.Number == 0 {
		return ""
	}
	return strconv.Itoa(e.Rollout)
}

// appendCapped returns a new list with one more item, and without the oldest if it is full.
func appendCapped[T any](list []T, item T, limit int) []T {
	return append(slices.Clone(list[max(0, len(list)-limit+1):]), item)
}
