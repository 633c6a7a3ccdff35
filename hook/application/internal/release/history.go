package release

import "github.com/apphook/apphook/crds/v1alpha1"

// The functions in this file are for `apphook history`, which reads the copies of the
// [State] that Kubernetes has left on the main Deployment's ReplicaSets.

// SpecID is the same for releases that differ only in their size or their data.
func (r Release) SpecID() string {
	return identity(&r.Spec, nil)
}

// UnscaledSpec returns the release's spec without any size.
func (r Release) UnscaledSpec() v1alpha1.ApplicationSpec {
	return r.unscaled().Spec
}
