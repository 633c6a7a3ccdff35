package adoption

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/kube"
	"github.com/apphook/apphook/internal/snapshot"
	"github.com/apphook/apphook/metacontroller"
)

const (
	// leavingFinalizer keeps the Application until no child refers to it. A write that
	// Metacontroller had under way may add a reference that the garbage collector has just
	// removed, and that child would be deleted with the Application.
	leavingFinalizer = v1alpha1.Group + "/leaving"
	// lastWrites is how long such a write is given.
	lastWrites = 3 * time.Second
)

// Departure is what [Leave] has done, or would do.
type Departure struct {
	// Manifests are the children as plain YAML. Applying them changes nothing.
	Manifests []byte
	Notes     []string
}

type leaver struct {
	cluster *kube.Cluster
	name    string
	// app is nil if an earlier run has deleted it.
	app      *object
	children []*object
}

// Leave deletes an Application and leaves its children running, with none of its marks.
// If the Application is gone already, it finishes that work.
func Leave(ctx context.Context, reader snapshot.Reader, name string, isDryRun bool) (*Departure, error) {
	l := &leaver{cluster: reader.Cluster, name: name}
	stored, missing := reader.Application(ctx, l.cluster.Namespace, name)
	switch {
	case missing == nil:
		l.app = applicationObject(l.cluster, stored)
	case !errors.Is(missing, snapshot.ErrNotFound):
		return nil, missing
	}
	if err := l.readChildren(ctx); err != nil {
		return nil, err
	}
	if l.app == nil && len(l.children) == 0 {
		return nil, missing
	}
	if err := l.check(ctx, reader); err != nil {
		return nil, fmt.Errorf("%w; nothing was changed", err)
	}
	notes := l.notes()
	if !isDryRun {
		if err := l.run(ctx); err != nil {
			return nil, fmt.Errorf("%w; run the command again to go on", err)
		}
	}
	manifests, err := plainManifests(l.children)
	return &Departure{manifests, notes}, err
}

func (l *leaver) readChildren(ctx context.Context) error {
	all, err := listObjects(ctx, l.cluster, l.cluster.Namespace, "")
	l.children = slices.DeleteFunc(all, func(o *object) bool {
		isOwned := l.app != nil && metav1.IsControlledBy(o, l.app)
		return o.GetDeletionTimestamp() != nil || !isOwned && (o.GetLabels()[v1alpha1.ApplicationLabel] != l.name || o.hasController())
	})
	return err
}

// check refuses in the middle of anything that only the hook could finish, and tries each write.
func (l *leaver) check(ctx context.Context, reader snapshot.Reader) error {
	if l.app != nil && l.app.GetDeletionTimestamp() == nil {
		if err := l.checkAtRest(ctx, reader); err != nil {
			return err
		}
		if err := l.orphan(ctx, dryRun); err != nil {
			return err
		}
	} else if l.app != nil && !slices.Contains(l.app.GetFinalizers(), leavingFinalizer) {
		return fmt.Errorf("%s is being deleted", l.name)
	}
	return l.releaseChildren(ctx, dryRun)
}

func (l *leaver) checkAtRest(ctx context.Context, reader snapshot.Reader) error {
	taken, err := reader.Take(ctx, l.app.Unstructured)
	if err != nil {
		return err
	}
	if request, err := taken.Request(); err == nil && application.HasCanary(request) {
		return fmt.Errorf("%s has a canary: promote or abort it, and wait until it is gone", l.name)
	}
	for _, o := range l.children {
		if o.isRunningJob() {
			return fmt.Errorf("%s is running: wait until it has finished", o)
		}
		if slices.Contains([]string{deploymentKind, "CronJob"}, o.GetKind()) && application.IsHalfApplied(o) {
			return fmt.Errorf("%s is between two writes of one change: try again in a moment, or run `apphook explain %s` to see what refuses the second", o, l.name)
		}
	}
	return nil
}

func (l *leaver) notes() []string {
	var notes []string
	if slices.ContainsFunc(l.children, func(o *object) bool { return o.GetKind() == jobKind }) {
		notes = append(notes, "The manifests have no Jobs, since applying one would run it again. Nothing runs the migrations from now on.")
	}
	if l.app != nil && (gitOpsTool(l.app) != "" || l.app.GetAnnotations()[helmReleaseAnnotation] != "") {
		notes = append(notes, "Replace the Application with the manifests in its chart or in Git. If it is applied again meanwhile, it reports a NameConflict and changes nothing.")
	}
	return notes
}

func (l *leaver) run(ctx context.Context) error {
	if l.app == nil {
		return l.releaseChildren(ctx, nil)
	}
	if err := l.orphan(ctx, nil); err != nil {
		return err
	}
	if err := await(ctx, l.isOrphaned); err != nil {
		return fmt.Errorf("the garbage collector has not released the children: %w", err)
	}
	select {
	case <-ctx.Done():
	case <-time.After(lastWrites):
	}
	if err := l.readChildren(ctx); err != nil {
		return err
	}
	if err := l.releaseChildren(ctx, nil); err != nil {
		return err
	}
	return l.setFinalizer(ctx, false, nil)
}

func (l *leaver) orphan(ctx context.Context, dryRun []string) error {
	if l.app.GetDeletionTimestamp() != nil {
		return nil
	}
	if err := l.setFinalizer(ctx, true, dryRun); err != nil {
		return err
	}
	options := metav1.NewPreconditionDeleteOptions(string(l.app.GetUID()))
	options.PropagationPolicy, options.DryRun = new(metav1.DeletePropagationOrphan), dryRun
	return l.app.client.Delete(ctx, l.name, *options)
}

func (l *leaver) isOrphaned(ctx context.Context) (bool, error) {
	app, err := l.app.client.Get(ctx, l.name, metav1.GetOptions{})
	return err == nil && !slices.Contains(app.GetFinalizers(), metav1.FinalizerOrphanDependents), err
}

func (l *leaver) setFinalizer(ctx context.Context, present bool, dryRun []string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		app, err := l.app.client.Get(ctx, l.name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		finalizers := slices.DeleteFunc(append([]string{}, app.GetFinalizers()...), func(name string) bool { return name == leavingFinalizer })
		if present {
			finalizers = append(finalizers, leavingFinalizer)
		}
		return l.app.patch(ctx, metadata{ResourceVersion: app.GetResourceVersion(), Finalizers: finalizers}, dryRun)
	})
}

func (l *leaver) releaseChildren(ctx context.Context, dryRun []string) error {
	for _, o := range l.children {
		var err error
		if application.IsJournalEntry(o.GetLabels()) {
			err = o.client.Delete(ctx, o.GetName(), metav1.DeleteOptions{DryRun: dryRun})
		} else {
			err = o.patch(ctx, l.withoutMarks(o), dryRun)
		}
		if ignoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

// withoutMarks leaves the Application's name as a label, by which a later run finds the child.
func (l *leaver) withoutMarks(o *object) metadata {
	change := metadata{
		Labels:      map[string]*string{v1alpha1.ApplicationLabel: &l.name},
		Annotations: map[string]*string{},
		OwnerReferences: slices.DeleteFunc(append([]metav1.OwnerReference{}, o.GetOwnerReferences()...), func(owner metav1.OwnerReference) bool {
			return l.app != nil && owner.UID == l.app.GetUID()
		}),
		ManagedFields: managersWithout(o, func(string) bool { return true }),
	}
	for _, key := range markLabels {
		change.Labels[key] = nil
	}
	for key := range o.GetAnnotations() {
		if isMarkAnnotation(key) {
			change.Annotations[key] = nil
		}
	}
	return change
}

var markLabels = []string{metacontroller.ParentLabel, managedByLabel}

func isMarkAnnotation(key string) bool {
	return strings.HasPrefix(key, v1alpha1.Group+"/") || key == metacontroller.LastAppliedAnnotation || key == fluxReconcileAnnotation
}
