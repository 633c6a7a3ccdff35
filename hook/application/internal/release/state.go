package release

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/metacontroller"
)

// Annotation holds the [State] as JSON on the main Deployment. There it changes in
// the same write as the Pod template, whereas a stale sync could overwrite a status.
const Annotation = v1alpha1.Group + "/releases"

// State is what the hook stores about an Application's releases. Every later
// version of apphook must be able to read it, so the JSON names never change.
type State struct {
	// Current is the release in the Deployment's template.
	Current Release `json:"current"`
	// WasReady is true when Current has been rolled out and available.
	WasReady bool `json:"proven,omitempty"`
	// LastReady is the release to go back to until Current has been ready and has
	// come through its probation.
	LastReady *Release `json:"lastReady,omitempty"`
	// Failed is set while Current runs in place of a failed release.
	Failed *Failure `json:"failed,omitempty"`
	// EarlierDeadline is set when Current replaced a template in mid-rollout, to the
	// time of that rollout's last progress. Kubernetes may go on timing Current from then.
	EarlierDeadline metav1.Time `json:"earlierDeadline,omitzero"`
	// Since is when the Deployment was last given something to do: a new template,
	// a new size, or the end of a pause. Older versions set it only for a rollout from
	// zero Pods, hence its JSON name.
	Since metav1.Time `json:"untimedSince,omitzero"`
	// Paused is true while a user holds up Current's rollout, which stops its clock.
	Paused bool `json:"paused,omitempty"`
	// ReadySince is when Current was first ready. It is on probation for one
	// progress deadline from then, and fails if it crash-loops in that time.
	ReadySince metav1.Time `json:"readySince,omitzero"`
	// CrashLooped is true when Current has failed its probation.
	CrashLooped bool `json:"crashLooped,omitempty"`
	// Probation is set when LastReady was replaced before its probation was over.
	Probation *Probation `json:"probation,omitempty"`
	// EarlierFiles has the [Release.Files] of the latest ready releases before Current,
	// newest first. They are kept for `apphook rollback`.
	EarlierFiles [][]string `json:"earlierFiles,omitempty"`
	// SpentRollback is the digest of the Application's [Rollback] once an edit has ended it.
	SpentRollback string `json:"spentRollback,omitempty"`
}

// Probation lets a replaced release still fail, for as long as its Pods run.
type Probation struct {
	ReadySince metav1.Time `json:"readySince"`
	// Templates holds the hashes by which its Pods are recognised.
	Templates []string `json:"templates"`
	// Fallback is the release to go back to if it does fail.
	Fallback *Release `json:"fallback,omitempty"`
}

// Failure says which release failed, and why.
type Failure struct {
	// Release is a digest of the failed spec and of the data that it read.
	Release string `json:"release"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
	// Spec is a digest of the failed spec alone. Older versions did not store it.
	Spec string `json:"spec,omitempty"`
	// CrashLooped is true if the release had been ready, and false if it missed its deadline.
	CrashLooped bool `json:"crashLooped,omitempty"`
}

// Cause returns the failure's message. One that an older version stored is cut
// before its last words, which may hold a Secret, and its command for a deleted Pod.
func (f *Failure) Cause() string {
	message := f.Message
	if f.Spec == "" {
		for _, tail := range []string{". Its last words: ", ". See its log: ", ": kubectl describe pod "} {
			if head, _, found := strings.Cut(message, tail); found {
				message = head + "."
			}
		}
	}
	return message
}

// Decode returns the state on a Deployment. It returns nil if there is no
// Deployment or no readable state, and the next write then starts a new one.
func Decode(deployment *appsv1.Deployment) *State {
	if deployment == nil || deployment.Annotations[Annotation] == "" {
		return nil
	}
	var state State
	if metacontroller.DecodePart([]byte(deployment.Annotations[Annotation]), &state) != nil {
		return nil
	}
	return &state
}

// Encode returns the value of the [Annotation].
func (s *State) Encode() string {
	return string(digest.JSON(s))
}

// failedProbation is true from when Current fails its probation until it has recovered.
func (s *State) failedProbation() bool {
	return s.CrashLooped && !s.ReadySince.IsZero()
}

// fallback returns the release to go back to if LastReady fails too, or nil.
func (s *State) fallback() *Release {
	return optional.Value(s.Probation).Fallback
}

// earlier returns the releases that could replace the current one.
func (s *State) earlier(current *spec.Effective) []Release {
	if s.WasReady && !s.failedProbation() && !current.RollsBack() {
		return nil
	}
	earlier, _ := s.Fallbacks()
	return earlier
}

// Fallbacks returns the releases that were the ones to go back to, newest first. It
// reports false if Current's probation is over, and so they may have been forgotten.
func (s *State) Fallbacks() (fallbacks []Release, complete bool) {
	for _, release := range []*Release{s.LastReady, s.fallback()} {
		if release != nil {
			fallbacks = append(fallbacks, *release)
		}
	}
	return fallbacks, s.LastReady != nil || !s.WasReady
}
