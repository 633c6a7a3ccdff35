package rollout

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/internal/kube"
	"github.com/apphook/apphook/internal/snapshot"
)

// SetImage edits the images in an Application's spec.
type SetImage struct {
	Assignments []Assignment
	// Cause replaces the change cause. Without one the old is removed, since it is about another release.
	Cause  string
	DryRun bool
}

// ImageReport is what to tell the user.
type ImageReport struct {
	// Changes has a line for each edit, and none if the spec had these images already.
	Changes []string
	Notes   []string
}

// Run makes all edits in one write, to the very spec that they were worked out for.
func (s SetImage) Run(ctx context.Context, reader snapshot.Reader, name string) (report ImageReport, err error) {
	err = retry.RetryOnConflict(conflictBackoff, func() error {
		app, err := reader.TypedApplication(ctx, name)
		if err != nil {
			return err
		}
		if app.DeletionTimestamp != nil {
			return fmt.Errorf("%s is being deleted", name)
		}
		edits, leftBehind, err := planImages(&app.Spec, s.Assignments)
		if err != nil {
			return err
		}
		if report = newImageReport(app, edits, leftBehind); len(edits) == 0 {
			return nil
		}
		return s.write(ctx, reader.Cluster, app, edits)
	})
	return report, err
}

// IsIn reports whether a spec has the images that were asked for.
func (s SetImage) IsIn(spec *v1alpha1.ApplicationSpec) bool {
	edits, _, err := planImages(spec, s.Assignments)
	return err == nil && len(edits) == 0
}

// write sends a JSON patch, because a merge patch would replace whole lists, and lose
// the fields in them that this build does not know.
func (s SetImage) write(ctx context.Context, cluster *kube.Cluster, app *v1alpha1.Application, edits []imageEdit) error {
	type operation struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value any    `json:"value"`
	}
	annotations := map[string]string{}
	maps.Copy(annotations, app.Annotations)
	if annotations[v1alpha1.ChangeCauseAnnotation] = s.Cause; s.Cause == "" {
		delete(annotations, v1alpha1.ChangeCauseAnnotation)
	}
	operations := []operation{{"replace", "/metadata/resourceVersion", app.ResourceVersion}, {"add", "/metadata/annotations", annotations}}
	for _, edit := range edits {
		operations = append(operations, operation{"add", edit.pointer, edit.to})
	}
	patch, err := json.Marshal(operations)
	if err != nil {
		return err
	}
	options := metav1.PatchOptions{FieldManager: fieldManager}
	if s.DryRun {
		options.DryRun = []string{metav1.DryRunAll}
	}
	_, err = cluster.Dynamic.Resource(kube.Applications).Namespace(app.Namespace).Patch(ctx, app.Name, types.JSONPatchType, patch, options)
	return err
}

func newImageReport(app *v1alpha1.Application, edits []imageEdit, leftBehind []imageField) ImageReport {
	var r ImageReport
	for _, edit := range edits {
		r.Changes = append(r.Changes, fmt.Sprintf("%s: %s -> %s", edit.names[0], cmp.Or(edit.image, app.Spec.Image), edit.to))
	}
	for _, field := range leftBehind {
		r.Notes = append(r.Notes, fmt.Sprintf("%s keeps %s. To change that too, add %[1]s=IMAGE.", field.names[0], field.image))
	}
	if manager := deployerOf(app); manager != "" && len(edits) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("The image was last set by %s. Change it in the source too, or the next sync or upgrade may undo this.", manager))
	}
	if c, err := newCurrent(app); err == nil && meta.IsStatusConditionTrue(app.Status.Conditions, v1alpha1.ConditionStalled) {
		if len(edits) == 0 {
			r.Notes = append(r.Notes, c.statusSentence())
		} else if c.ready.Reason == v1alpha1.ReasonRolledBack {
			r.Notes = append(r.Notes, "This ends the rollback, and releases the rest of the spec that was rolled back too.")
		}
	}
	r.Changes, r.Notes = slices.Compact(r.Changes), slices.Compact(r.Notes)
	return r
}

// deployerOf returns a field manager of spec.image that is not a person's kubectl or apphook, or "".
func deployerOf(app *v1alpha1.Application) string {
	for _, entry := range app.ManagedFields {
		if entry.Manager == fieldManager || strings.HasPrefix(entry.Manager, "kubectl") || entry.FieldsV1 == nil {
			continue
		}
		var owned struct {
			Spec struct {
				Image *struct{} `json:"f:image"`
			} `json:"f:spec"`
		}
		if json.Unmarshal(entry.FieldsV1.GetRawBytes(), &owned) == nil && owned.Spec.Image != nil {
			return entry.Manager
		}
	}
	return ""
}
