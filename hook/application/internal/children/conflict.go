package children

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
)

// Conflicts are the objects that have a desired child's name, and are not the Application's.
type Conflicts struct {
	Names []kind.Ref
	// Orphans is true if an earlier Application of this name has left all of them behind.
	// Adoptable is true if none has a controller.
	Orphans, Adoptable bool
}

// ConflictsAmong returns the conflicts among the given names.
func (l *Live) ConflictsAmong(names ...kind.Ref) Conflicts {
	found := Conflicts{Orphans: true, Adoptable: true}
	for _, name := range names {
		if other := l.conflicting(name); other != nil && !l.isAboutToGo(other) {
			found.Names = append(found.Names, name)
			found.Orphans = found.Orphans && apply.IsOrphan(other) && other.Labels[v1alpha1.ApplicationLabel] == l.Parent.GetName()
			found.Adoptable = found.Adoptable && metav1.GetControllerOfNoCopy(other) == nil
		}
	}
	return found
}

// wouldMisuse reports whether a child would use or harm somebody else's object.
func (r *reconciler) wouldMisuse(child, conflict kind.Ref) bool {
	switch child.Kind {
	case kind.Deployment, kind.Job, kind.CronJob:
		return conflict.Kind == kind.ServiceAccount // Its Pods would take on that identity.
	case kind.Autoscaler:
		return conflict == kind.Deployment.Named(child.Name) // It would scale that Deployment.
	case kind.DisruptionBudget:
		return conflict == kind.Deployment.Named(child.Name) // That Deployment's own budget needs the name.
	case kind.Ingress, kind.HTTPRoute:
		return conflict.Kind == kind.Service && !r.belongsToCanary(conflict) // It would publish that Service.
	default:
		return false
	}
}

func (r *reconciler) isBlocked(child kind.Ref) bool {
	return r.conflicting(child) != nil || slices.Contains(r.Unmanaged, child) ||
		r.isBlockedByPlan(child) || r.awaitsPrerequisites(child) ||
		slices.ContainsFunc(r.Conflicts.Names, func(conflict kind.Ref) bool { return r.wouldMisuse(child, conflict) })
}

func (r *reconciler) isBlockedByPlan(child kind.Ref) bool {
	return r.plan.WorkloadsBlocked && (child.Kind == kind.Deployment || child.Kind == kind.CronJob)
}

// conflicting returns the object that has a child's name and is not ours, or nil.
func (l *Live) conflicting(child kind.Ref) *metav1.PartialObjectMetadata {
	if l.Children.Get(child) != nil {
		return nil
	}
	return apply.Conflicting(l.SameName[child.Kind.Key()], child.Name, l.Parent)
}

// isAboutToGo is true for an object that is being deleted, and for one that an
// earlier Application of this name left to the garbage collector.
func (l *Live) isAboutToGo(other *metav1.PartialObjectMetadata) bool {
	controller := optional.Value(metav1.GetControllerOfNoCopy(other))
	return other.DeletionTimestamp != nil ||
		controller.APIVersion == v1alpha1.APIVersion && controller.Kind == v1alpha1.ApplicationKind && controller.Name == l.Parent.GetName()
}
