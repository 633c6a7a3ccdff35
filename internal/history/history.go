// Package history lists an Application's releases. Kubernetes copies the hook's state
// to each ReplicaSet of the main Deployment, so those are the record, with their numbers.
package history

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
)

// The Deployment controller's annotations. It gives a ReplicaSet whose template comes
// back a new number, and lists the former ones.
const (
	revisionAnnotation        = "deployment.kubernetes.io/revision"
	formerRevisionsAnnotation = "deployment.kubernetes.io/revision-history"
)

// Spec stands for the Application's own spec wherever a number is taken.
const Spec = "spec"

// Entry is a line of the history.
type Entry struct {
	// Number is zero for a spec that has not reached the main Deployment.
	Number        int64     `json:"number,omitempty"`
	FormerNumbers []int64   `json:"formerNumbers,omitempty"`
	Time          time.Time `json:"time,omitzero"`
	Image         string    `json:"image"`
	Outcome       Outcome   `json:"outcome"`
	// Reason is that of a failure or a wait, as in a status.
	Reason string `json:"reason,omitempty"`
	Cause  string `json:"changeCause,omitempty"`
	// Rolled says why the Pods were replaced, if the spec is that of the release before.
	Rolled string `json:"rolled,omitempty"`
	// IsAsked is true if the spec is the Application's present one.
	IsAsked bool `json:"isPresentSpec,omitempty"`

	// Release is nil where the spec is not known.
	Release *application.Release `json:"-"`

	replicaSet *appsv1.ReplicaSet
	stored     *application.StoredRelease
	wasReady   readiness
}

// History is what is known of an Application's releases.
type History struct {
	App *v1alpha1.Application
	// Request is what the hook would get now.
	Request *application.Request
	// Releases are those with a number, oldest first. The last is the main Deployment's.
	Releases []*Entry

	state *application.ReleaseState
}

// New takes the ReplicaSets of the request's main Deployment.
func New(request *application.Request, replicaSets []*appsv1.ReplicaSet, settingsAssumed bool) (*History, error) {
	state, err := application.ReadReleaseState(request, settingsAssumed)
	if err != nil {
		return nil, err
	}
	h := &History{App: &request.Parent.Application, Request: request, state: state}
	for _, replicaSet := range replicaSets {
		if entry := newEntry(replicaSet); entry.Number > 0 {
			entry.IsAsked = entry.HasSpecOf(&state.Asked)
			h.Releases = append(h.Releases, entry)
		}
	}
	slices.SortFunc(h.Releases, func(a, b *Entry) int { return cmp.Compare(a.Number, b.Number) })
	h.addOutcomes()
	return h, nil
}

func newEntry(replicaSet *appsv1.ReplicaSet) *Entry {
	entry := &Entry{
		Time: replicaSet.CreationTimestamp.Time, Image: imageOf(&replicaSet.Spec.Template), Cause: replicaSet.Annotations[v1alpha1.ChangeCauseAnnotation],
		replicaSet: replicaSet, stored: application.ReleaseOf(replicaSet),
	}
	entry.Number, _ = strconv.ParseInt(replicaSet.Annotations[revisionAnnotation], 10, 64)
	for text := range strings.SplitSeq(replicaSet.Annotations[formerRevisionsAnnotation], ",") {
		if number, err := strconv.ParseInt(text, 10, 64); err == nil && number > 0 {
			entry.FormerNumbers = append(entry.FormerNumbers, number)
		}
	}
	if stored := entry.stored; stored != nil {
		// Kubernetes never takes an annotation off a ReplicaSet, so its own cause may be a former one.
		entry.Release, entry.Image, entry.Cause = &stored.Release, stored.Spec.Image, stored.Cause
		if len(entry.FormerNumbers) > 0 && stored.Since.After(entry.Time) {
			entry.Time = stored.Since
		}
	}
	entry.Time = entry.Time.UTC()
	return entry
}

// HasSpecOf is false if either spec is not known.
func (e *Entry) HasSpecOf(release *application.Release) bool {
	return e != nil && e.Release != nil && release != nil && e.Release.SpecID == release.SpecID
}

func (e *Entry) String() string {
	if e.Number == 0 {
		return fmt.Sprintf("the spec (%s)", e.Image)
	}
	return fmt.Sprintf("release %d (%s)", e.Number, e.Image)
}

// Present returns the main Deployment's release, or nil.
func (h *History) Present() *Entry {
	if len(h.Releases) == 0 {
		return nil
	}
	return h.Releases[len(h.Releases)-1]
}

// Rollback returns the release that `apphook rollback` keeps in place of the spec, or nil.
func (h *History) Rollback() *application.Release {
	return h.state.Rollback
}

// Entries returns the releases together with the specs that have no number, oldest first.
func (h *History) Entries() []*Entry {
	entries := append([]*Entry{}, h.Releases...)
	isAborted := h.App.Status.Release != nil && h.App.Status.Release.Aborted && len(h.state.Aborted) > 0
	for i, canary := range h.state.Aborted {
		entry := &Entry{
			Time: canary.At.UTC(), Image: canary.Image, Outcome: Aborted, Reason: canary.Reason, Cause: canary.Cause,
			IsAsked: isAborted && i == len(h.state.Aborted)-1,
		}
		at := len(entries)
		for !entry.IsAsked && at > 0 && !entries[at-1].Time.Before(entry.Time) && entries[at-1].Number > 0 {
			at--
		}
		entries = slices.Insert(entries, at, entry)
	}
	if !isAborted && h.isAskedHeldBack() {
		entries = append(entries, h.asked())
	}
	return entries
}

// isAskedHeldBack is true if the spec is neither the present release nor one that was gone back from.
func (h *History) isAskedHeldBack() bool {
	if h.Rollback() != nil || h.readyReason() == v1alpha1.ReasonRolledBack {
		return !slices.ContainsFunc(h.Releases, func(e *Entry) bool { return e.IsAsked })
	}
	return h.Present() == nil || !h.Present().IsAsked
}

func (h *History) asked() *Entry {
	asked := &h.state.Asked
	entry := &Entry{Image: asked.Spec.Image, Cause: asked.Cause, IsAsked: true, Release: asked}
	entry.Outcome, entry.Reason = h.outcomeOfAsked()
	return entry
}

// Find returns the release with a number, which may be a former one, or the [Spec].
func (h *History) Find(name string) (*Entry, error) {
	if name == Spec {
		return h.asked(), nil
	}
	number, _ := strconv.ParseInt(name, 10, 64)
	var known []string
	for _, entry := range h.Releases {
		if entry.Number != number && !slices.Contains(entry.FormerNumbers, number) {
			known = append(known, strconv.FormatInt(entry.Number, 10))
			continue
		}
		if entry.Release == nil {
			return nil, fmt.Errorf("the spec of %s is not known, because apphook did not make it", entry)
		}
		return entry, nil
	}
	return nil, fmt.Errorf("%s has no release %q: use one of %s", h.App.Name, name, strings.Join(append(known, Spec), ", "))
}
