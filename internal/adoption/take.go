package adoption

import (
	"bytes"
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/metacontroller"
)

// take adds the step that gives somebody else's object to an Application.
func (p *Plan) take(o *object, app metav1.Object, text string) {
	p.label(o, app, releaseFromTools(o), text)
}

// restore adds the step that gives an Application one of its own children back.
func (p *Plan) restore(o *object, app metav1.Object, text string) {
	// The hook compares this with the API server's times, and this machine's clock may be behind.
	now := slices.MaxFunc([]time.Time{time.Now(), app.GetCreationTimestamp().Time}, time.Time.Compare).UTC().Format(time.RFC3339)
	change := metadata{Labels: map[string]*string{}, Annotations: map[string]*string{v1alpha1.RestoredAnnotation: &now}}
	p.label(o, app, change, text)
}

func (p *Plan) label(o *object, app metav1.Object, change metadata, text string) {
	isLabelled := o.GetLabels()[metacontroller.ParentLabel] == string(app.GetUID()) && o.GetLabels()[v1alpha1.ApplicationLabel] == app.GetName()
	change.Labels[metacontroller.ParentLabel], change.Labels[v1alpha1.ApplicationLabel] = new(string(app.GetUID())), new(app.GetName())
	change.ManagedFields = managersWithout(o, isNotMetacontroller)
	p.steps = append(p.steps, step{
		stage: stageOf(o, app), text: text,
		write: func(ctx context.Context, dryRun []string) error {
			if isLabelled {
				return nil // The hook may write it at any moment, and these managedFields would replace its own.
			}
			return o.patch(ctx, change, dryRun)
		},
		isDone: func(ctx context.Context) (bool, error) {
			// An object that the spec replaces may be gone at once.
			now, err := o.client.Get(ctx, o.GetName(), metav1.GetOptions{})
			return err != nil || metav1.IsControlledBy(now, app), ignoreNotFound(err)
		},
	})
}

func stageOf(o *object, app metav1.Object) stage {
	switch {
	case o.GetKind() == deploymentKind && o.GetName() == app.GetName():
		return takingMain
	case slices.Contains([]string{serviceKind, autoscalerKind, budgetKind}, o.GetKind()):
		return takingRest
	default:
		return takingFirst
	}
}

// isNotMetacontroller knows only the default name. Under another, its next write owns its fields again.
func isNotMetacontroller(manager string) bool {
	return manager != "metacontroller"
}

// managersWithout returns an object's managedFields without the managers that are to let
// go of its spec. Server-side apply never removes a field that another manager owns too.
func managersWithout(o *object, letsGo func(manager string) bool) []metav1.ManagedFieldsEntry {
	entries := slices.DeleteFunc(o.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Subresource == "" && letsGo(entry.Manager) && entry.FieldsV1 != nil && bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:spec"`))
	})
	if len(entries) > 0 {
		return entries
	}
	// With no entry at all, the API server would give every field to a manager that it invents.
	return []metav1.ManagedFieldsEntry{{
		Manager: fieldManager, Operation: metav1.ManagedFieldsOperationUpdate, APIVersion: o.GetAPIVersion(),
		FieldsType: "FieldsV1", FieldsV1: metav1.NewFieldsV1(`{"f:metadata":{"f:labels":{}}}`),
	}}
}
