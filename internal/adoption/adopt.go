package adoption

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/kube"
	"github.com/apphook/apphook/internal/snapshot"
	"github.com/apphook/apphook/metacontroller"
)

// adopter works out the plan for one Application.
type adopter struct {
	Plan
	cluster  *kube.Cluster
	snapshot *snapshot.Snapshot
	app      *v1alpha1.Application
	// objects and pods are all those of the namespace.
	objects []*object
	pods    []*corev1.Pod
	// desired are the children once the taken objects are among them.
	desired metacontroller.Desired
	// taken are somebody else's objects that the Application gets.
	taken []*object
	// begun are those that an earlier run has labelled, before it was cut off.
	begun []*object
	// obstacles say why the command refuses.
	obstacles []string
}

// Adopt returns the plan that gives an Application the objects that it needs the
// names of or replaces, or all the reasons why that would do harm.
func Adopt(ctx context.Context, reader snapshot.Reader, name string) (*Plan, error) {
	a := &adopter{cluster: reader.Cluster}
	if err := a.read(ctx, reader, name); err != nil {
		return nil, err
	}
	a.takeOwn()
	// Routes keep their names and Deployments their selectors, so each choice changes what is desired.
	for _, choose := range []func(){a.takeRoutes, a.takeConflicting, a.takeReplaced} {
		if err := a.render(); err != nil {
			return nil, err
		}
		choose()
	}
	a.checkKept()
	a.checkDeployments()
	a.checkServices()
	if len(a.obstacles) > 0 {
		return nil, fmt.Errorf("%s. Nothing was changed", strings.Join(a.obstacles, ". "))
	}
	if err := errors.Join(a.preview(ctx), a.releaseFromHelm(ctx)); err != nil {
		return nil, fmt.Errorf("%w; nothing was changed", err)
	}
	a.noteGitOps()
	return &a.Plan, a.rehearse(ctx)
}

func (a *adopter) read(ctx context.Context, reader snapshot.Reader, name string) error {
	stored, err := reader.Application(ctx, a.cluster.Namespace, name)
	if errors.Is(err, snapshot.ErrNotFound) {
		return fmt.Errorf("%w: apply it first, which changes nothing that runs", err)
	}
	if err != nil {
		return err
	}
	if a.snapshot, err = reader.Take(ctx, stored); err != nil {
		return err
	}
	request, err := a.snapshot.Request()
	if err != nil {
		return err
	}
	switch a.app = &request.Parent.Application; {
	case a.app.DeletionTimestamp != nil:
		return fmt.Errorf("%s is being deleted", name)
	case a.snapshot.SettingsAssumed && len(a.app.Spec.Routes) > 0:
		// The hook deletes an adopted route that it has no use for.
		return errors.New("the routes depend on the platform's settings, which could not be read: pass its chart values with --settings")
	}
	if a.objects, err = listObjects(ctx, a.cluster, a.app.Namespace, ""); err != nil {
		return err
	}
	a.pods, err = kube.For[corev1.Pod](a.cluster, kube.Pods, a.app.Namespace).List(ctx, metav1.ListOptions{FieldSelector: "status.phase!=Succeeded,status.phase!=Failed"})
	return err
}

func (a *adopter) render() error {
	request, err := a.snapshot.Request()
	if err == nil {
		a.desired, err = application.Adopted(request)
	}
	return err
}

func (a *adopter) refuse(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(a.obstacles, text) {
		a.obstacles = append(a.obstacles, text)
	}
}

// takeOwn gives the Application its orphans back. What an earlier run has labelled goes
// through every check again instead, because the spec may have been edited since.
func (a *adopter) takeOwn() {
	main := a.live(deploymentKind + "/" + a.app.Name)
	hasStarted := main == nil || metav1.IsControlledBy(main, a.app)
	for _, o := range a.objects {
		switch {
		case !hasStarted && a.isOwn(o) && !application.HasWritten(o.GetLabels()):
			a.begun = append(a.begun, o)
			delete(a.snapshot.Children[snapshot.Key(o.GroupVersionKind())], o.GetName())
		case o.isOrphanOf(a.app.Name):
			a.restore(o, a.app, o.String()+": taken back")
			a.snapshot.Children.Put(o.Unstructured)
		}
	}
}

func (a *adopter) isOwn(o *object) bool {
	return metav1.IsControlledBy(o, a.app) || o.isOrphanOf(a.app.Name)
}

// isForeign is true for an object that the hook has not written and that this plan has not taken.
func (a *adopter) isForeign(o *object) bool {
	return (!a.isOwn(o) || slices.Contains(a.begun, o)) && !slices.Contains(a.taken, o)
}

// adopt takes a foreign object, unless something else would fight over it.
func (a *adopter) adopt(o *object, what string) {
	if owner := metav1.GetControllerOf(o); owner != nil && owner.UID != a.app.UID {
		a.refuse("%s belongs to %s %s", o, owner.Kind, owner.Name)
		return
	}
	if o.GetDeletionTimestamp() != nil {
		a.refuse("%s is being deleted", o)
		return
	}
	a.taken = append(a.taken, o)
	a.snapshot.Children.Put(o.Unstructured)
	a.take(o, a.app, o.String()+": "+what)
}

// takeConflicting adopts the foreign objects that have the kind and name of a desired child.
func (a *adopter) takeConflicting() {
	for _, child := range a.desired {
		switch o := a.live(nameOf(child)); {
		case o == nil || !a.isForeign(o):
		case isRoute(o):
			a.refuse("%s has the name of a route of the spec, and cannot become that route: rename it, or take `routes` out of the spec", o)
		case o.isRunningJob():
			a.refuse("%s is running, and the spec's own Job would stop it: wait until it has finished", o)
		default:
			a.adopt(o, "adopted")
		}
	}
}

// checkKept refuses if the hook would delete an adopted object, with nothing in its place.
func (a *adopter) checkKept() {
	for _, o := range a.begun {
		if !slices.Contains(a.taken, o) {
			a.refuse("%s has been adopted already, and would be deleted unless it fits the spec: change the spec back, or run `apphook leave %s`", o, a.app.Name)
		}
	}
	for _, o := range a.taken {
		if isRoute(o) && !slices.ContainsFunc(a.desired, func(child metacontroller.Object) bool { return nameOf(child) == o.String() }) {
			a.refuse("%s would be deleted, because another %s has its addresses too: give the spec's routes the class or listener of one of them", o, o.GetKind())
		}
	}
}

// checkDeployments refuses one whose Pods could not be replaced in one safe rollout.
func (a *adopter) checkDeployments() {
	for _, o := range a.taken {
		live := as[appsv1.Deployment](o, deploymentKind)
		if live == nil {
			continue
		}
		desired := wanted[*appsv1.Deployment](a, live.Name)
		switch owner := desired.Spec.Template.Labels[v1alpha1.ApplicationLabel]; {
		case live.Spec.Paused:
			a.refuse("%s is paused: resume it first", o)
		case live.Status.UpdatedReplicas != live.Status.Replicas:
			a.refuse("%s is in the middle of a rollout: let it finish, or undo it", o)
		case owner != "" && (owner != a.app.Name || owner != live.Name):
			a.refuse("%s selects the Pods of another Application", o)
		case desired.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType:
			a.note("%s stops its Pods before it starts new ones, as its strategy is Recreate.", o)
		}
	}
}

// live returns the object with a Kind/name, or nil.
func (a *adopter) live(name string) *object {
	if i := slices.IndexFunc(a.objects, func(o *object) bool { return o.String() == name }); i >= 0 {
		return a.objects[i]
	}
	return nil
}

// wanted returns the desired child of a type and name, or nil.
func wanted[T metacontroller.Object](a *adopter, name string) (none T) {
	for _, child := range a.desired {
		if typed, is := child.(T); is && child.GetName() == name {
			return typed
		}
	}
	return none
}
