package application

import (
	"errors"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/children"
	"github.com/apphook/apphook/hook/application/internal/resources"
	"github.com/apphook/apphook/hook/application/internal/status"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/handover"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/podspec"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/metacontroller"
)

// restoreWindow is how long after `apphook adopt` a restored Secret counts as unchanged.
// The first sync stores its new digest, and later edits must roll the Pods again.
const restoreWindow = 15 * time.Minute

// Adopted returns the children of an Application once those in the request have been
// adopted and rolled out, or what is wrong with its spec. They are as [Render] has them.
func Adopted(request *Request) (metacontroller.Desired, error) {
	seen, err := observe(request)
	if err != nil {
		return nil, err
	}
	if refusal := seen.specRefusal(); refusal != nil {
		return nil, errors.New(refusal.Message())
	}
	asked := seen.asked()
	if len(asked.RefusedRoutes) > 0 {
		return nil, asked.RefusedRoutes.ToAggregate()
	}
	desired := buildForEmptyCluster(asked, &seen.platform)
	routes := handover.Place(route.Among(desired), route.Among(seen.owned.All), seen.app.Name)
	desired = append(slices.DeleteFunc(desired, route.Is), routes...)
	for _, child := range desired {
		children.KeepAdopted(child, seen.owned.Get(kind.RefOf(child)))
	}
	return desired, nil
}

// awaitsAdoption returns a result while the main Deployment is somebody else's. Nothing
// may start beside it: these very workers and schedules may be running already, and after
// a restore the record of which migrations have run has yet to come back.
func (o *observed) awaitsAdoption() *status.Result {
	if o.Children.Deployments.Get(o.app.Name) != nil {
		return nil
	}
	live := o.forChildren(time.Time{})
	if len(live.ConflictsAmong(kind.Deployment.Named(o.app.Name)).Names) == 0 {
		return nil
	}
	return status.NameConflict(o.app, live.ConflictsAmong(childNames(o.asked(), &o.platform)...))
}

// restoredAt returns when the children were given back, if that was a moment ago, and otherwise zero.
func (o *observed) restoredAt(now time.Time) time.Time {
	main := o.Children.Deployments.Get(o.app.Name)
	if main == nil || main.Annotations[v1alpha1.RestoredAnnotation] == "" {
		return time.Time{}
	}
	at, err := time.Parse(time.RFC3339, main.Annotations[v1alpha1.RestoredAnnotation])
	if err != nil || now.Sub(at) > restoreWindow {
		return time.Time{}
	}
	return at
}

// PodTemplate returns the template of a Deployment, a Job or a CronJob, and nil for any other child.
func PodTemplate(child metacontroller.Object) *corev1.PodTemplateSpec {
	return podspec.TemplateOf(child)
}

// Dependencies returns the Kind/name of each object that a child cannot work without.
func Dependencies(child metacontroller.Object) []string {
	var names []string
	for _, rule := range route.Rules(child) {
		names = append(names, kind.Secret.Named(rule.TLSSecret).String())
	}
	pod := new(optional.Value(podspec.TemplateOf(child)).Spec)
	names = append(names, kind.ServiceAccount.Named(pod.ServiceAccountName).String())
	for _, reference := range podspec.References(pod) {
		names = append(names, reference.String())
	}
	for _, secret := range pod.ImagePullSecrets {
		names = append(names, kind.Secret.Named(secret.Name).String())
	}
	for _, volume := range pod.Volumes {
		names = append(names, "PersistentVolumeClaim/"+optional.Value(volume.PersistentVolumeClaim).ClaimName)
	}
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "/") })
}

// HasWritten reports whether an object with these labels has had a spec from the hook.
func HasWritten(labels map[string]string) bool {
	return resources.IsMarked(labels) || IsJournalEntry(labels)
}

// IsHalfApplied reports whether a child is between two writes that belong together.
func IsHalfApplied(child metav1.Object) bool {
	return apply.IsHalfApplied(child)
}
