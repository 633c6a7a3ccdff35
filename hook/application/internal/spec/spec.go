// Package spec resolves an Application into its effective spec, which is the only
// spec that the later steps of a sync read.
package spec

import (
	"cmp"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/optional"
)

const defaultDeadlineSeconds = 600

// Effective is a spec as it runs: with its profile's defaults, under the platform's
// security profile, with only the routes that the platform allows, and with ConfigMaps in
// place of inline files. It is stored in that form, so fixed defaults are methods and are not filled in.
type Effective struct {
	// Name and Namespace are the Application's.
	Name, Namespace string
	v1alpha1.ApplicationSpec
	// PeersWithParts, Tracked and Pin are the release's fields of those names.
	PeersWithParts, Tracked bool
	Pin                     Pin
}

// Resolved is the effective spec of an Application, with what was taken out of it.
type Resolved struct {
	Effective
	// Written is the spec as the user wrote it.
	Written *v1alpha1.ApplicationSpec
	// Files are the inline files, for the ConfigMaps that the effective spec mounts.
	Files []Files
	// RefusedRoutes says which routes the platform does not allow.
	RefusedRoutes field.ErrorList
}

// Resolve works out the effective spec of a valid Application. An applied route
// keeps its place while the route that would replace it is refused.
func (s *Source) Resolve(defaults Defaults) *Resolved {
	filled, _ := s.Filled(defaults)
	r := &Resolved{Effective: Effective{Name: s.App.Name, Namespace: s.App.Namespace, ApplicationSpec: *filled, Pin: defaults.Pin}, Written: &s.App.Spec}
	RaiseToFloor(&r.ApplicationSpec, s.Floor(&r.Pin))
	r.Routes, r.RefusedRoutes = r.admitRoutes(s.Platform, s.Applied)
	r.Files = r.extractFiles()
	return r
}

// ServiceName is empty for an Application without a port.
func (e *Effective) ServiceName() string {
	if e.Port == nil {
		return ""
	}
	return cmp.Or(optional.Value(e.Service).Name, e.Name)
}

// ServiceAccountName is never empty, because the API server would fill an empty
// name from the deprecated serviceAccount field, which still holds the last one.
func (e *Effective) ServiceAccountName() string {
	account := optional.Value(e.ServiceAccount)
	if account.Create {
		return cmp.Or(account.Name, e.Name)
	}
	return cmp.Or(account.Name, "default")
}

// RollsBack reports whether a failed release is replaced by the last ready one.
func (e *Effective) RollsBack() bool {
	return optional.Value(e.Rollout).AutoRollback
}

// Recreates reports whether all old Pods stop before a new one starts.
func (e *Effective) Recreates() bool {
	return optional.Value(e.Rollout).Strategy == appsv1.RecreateDeploymentStrategyType
}

// CanarySteps is empty if a release goes to all Pods at once.
func (e *Effective) CanarySteps() []v1alpha1.CanaryStep {
	return optional.Value(optional.Value(e.Rollout).Canary).Steps
}

// HasCanary reports whether a release is first tried beside the one that runs.
func (e *Effective) HasCanary() bool {
	return len(e.CanarySteps()) > 0
}

// HasChecks reports whether one of the canary's steps has a check.
func (e *Effective) HasChecks() bool {
	return slices.ContainsFunc(e.CanarySteps(), func(step v1alpha1.CanaryStep) bool { return step.Check != nil })
}

// RestartsOnConfigChange reports whether changed configuration rolls the Pods.
func (e *Effective) RestartsOnConfigChange() bool {
	return ptr.Deref(optional.Value(e.Rollout).RestartOnConfigChange, true)
}

// Deadline is how long a rollout may go without progress.
func (e *Effective) Deadline() time.Duration {
	return time.Duration(ptr.Deref(optional.Value(e.Rollout).ProgressDeadlineSeconds, defaultDeadlineSeconds)) * time.Second
}

// Scale is the size of a workload. It is no part of a release: it follows the
// Application's spec whichever release runs.
type Scale struct {
	// MinReplicas is how many Pods are enough, unless the workload is suspended.
	MinReplicas int32
	Autoscaling *v1alpha1.Autoscaling
	// External is true when somebody else sets the size. MinReplicas is then only the first one.
	External  bool
	Suspended bool
	// Budget is nil for the default one.
	Budget *v1alpha1.DisruptionBudget
}

// Varies reports whether the size can change without a change to the Application.
func (s Scale) Varies() bool {
	return s.Autoscaling != nil || s.External
}

// Scale returns the size of the main workload.
func (e *Effective) Scale() Scale {
	scale := Scale{MinReplicas: ptr.Deref(e.Replicas, 1), Autoscaling: e.Autoscaling, External: e.ExternalScaling, Suspended: e.Suspend, Budget: e.DisruptionBudget}
	if e.Autoscaling != nil {
		scale.MinReplicas = ptr.Deref(e.Autoscaling.MinReplicas, 1)
	}
	return scale
}
