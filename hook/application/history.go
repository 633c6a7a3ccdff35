package application

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/optional"
)

// Release is a spec as it runs, for `apphook history` and `apphook rollback`.
type Release struct {
	// Spec has no size, and mounts the ConfigMaps in Files in place of inline files.
	Spec v1alpha1.ApplicationSpec
	// SpecID is the same for releases that differ only in their size or their data.
	SpecID string
	Files  []string
	Cause  string
	// Data has a digest of each ConfigMap and Secret that the Pods started with, by Kind/name.
	Data map[string]string

	stored release.Release
}

func newRelease(stored release.Release) Release {
	return Release{Spec: stored.UnscaledSpec(), SpecID: stored.SpecID(), Files: stored.Files, Cause: stored.Cause, Data: stored.Digests, stored: stored}
}

// StoredRelease is what the hook had stored when a ReplicaSet was last the newest one.
type StoredRelease struct {
	Release
	// Since is when it was last rolled out or resized, or zero.
	Since time.Time
	// WasReady may be false for a release that was, unless StoresReadiness is true.
	WasReady, StoresReadiness bool
	CrashLooped               bool
	// Fallbacks has the SpecID of the ready releases that it could have gone back to,
	// newest first. They are forgotten in time, and then KnowsFallbacks is false.
	Fallbacks      []string
	KnowsFallbacks bool
	// Replaces is the reason why a release failed, if autoRollback ran this one in its place.
	Replaces string
}

// ReleaseOf returns nil for a ReplicaSet that holds no release.
func ReleaseOf(replicaSet *appsv1.ReplicaSet) *StoredRelease {
	state := release.Decode(&appsv1.Deployment{ObjectMeta: replicaSet.ObjectMeta})
	if state == nil {
		return nil
	}
	stored := &StoredRelease{
		Release: newRelease(state.Current), Since: state.Since.Time, WasReady: state.WasReady, CrashLooped: state.CrashLooped,
		StoresReadiness: state.Current.Effective(&spec.Effective{}).RollsBack() || replicaSet.Annotations[release.RolloutAnnotation] != "",
		Replaces:        optional.Value(state.Failed).Reason,
	}
	var fallbacks []release.Release
	fallbacks, stored.KnowsFallbacks = state.Fallbacks()
	for _, fallback := range fallbacks {
		stored.Fallbacks = append(stored.Fallbacks, fallback.SpecID())
	}
	return stored
}

// ReleaseState is what a request says about releases, beyond what the ReplicaSets do.
type ReleaseState struct {
	// Asked is the release of the Application's spec, and AskedFiles its inline files by ConfigMap.
	Asked      Release
	AskedFiles map[string]map[string]string
	// Rollback is the release that `apphook rollback` has put in its place, or nil.
	Rollback *Release
	// Aborted lists the latest canaries that failed, oldest first.
	Aborted []AbortedCanary
}

// AbortedCanary is what is remembered of a canary that failed.
type AbortedCanary struct {
	At                   time.Time
	Image, Cause, Reason string
}

// ReadReleaseState takes settingsAssumed to be true if the request lacks the platform's settings.
func ReadReleaseState(request *Request, settingsAssumed bool) (*ReleaseState, error) {
	seen, err := observe(request)
	if err != nil {
		return nil, err
	}
	if settingsAssumed {
		seen = seen.under(new(InferSettings(request)))
	}
	resolved := seen.asked()
	if settingsAssumed {
		resolved.Routes = seen.app.Spec.Routes
	}
	state := &ReleaseState{Asked: newRelease(release.New(resolved)), AskedFiles: map[string]map[string]string{}}
	state.Asked.Cause = seen.app.Annotations[v1alpha1.ChangeCauseAnnotation]
	for _, files := range resolved.Files {
		state.AskedFiles[files.ConfigMap] = files.Data
	}
	if seen.rollback.IsInForce(&seen.app.Spec, seen.stored.State) {
		state.Rollback = new(newRelease(seen.rollback.Release))
	}
	for _, aborted := range seen.stored.Aborted {
		state.Aborted = append(state.Aborted, AbortedCanary{aborted.At.Since.Time, aborted.Image, aborted.Cause, aborted.Reason})
	}
	return state, nil
}
