// Package rollout starts, promotes, aborts, retries and rolls back an Application's release.
// A new image is an edit of the spec. Each of the others writes one annotation, and the hook does the rest.
package rollout

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/internal/kube"
	"github.com/apphook/apphook/internal/snapshot"
)

// fieldManager is not kubectl's, because Flux undoes what kubectl has written.
const fieldManager = "apphook"

// conflictBackoff outlasts the burst of status writes that a rollout makes.
var conflictBackoff = wait.Backoff{Steps: 10, Duration: 20 * time.Millisecond, Factor: 1.5, Jitter: 0.1}

// Change is an annotation to write, and what to tell the user once it is.
type Change struct {
	Message string
	Notes   []string

	// app is the Application as it was read.
	app *v1alpha1.Application
	// An empty value removes the annotation.
	key, value string
}

// A Command reads an Application and returns the change to make, or why there is none.
type Command func(ctx context.Context, reader snapshot.Reader, name string) (*Change, error)

// Run makes a command's change, provided that the Application is still as it was read.
// If it is not, the command reads it again and must come to the same change: an approval
// that was meant for one step or release must not go to the next.
func Run(ctx context.Context, reader snapshot.Reader, name string, command Command) (change *Change, err error) {
	err = retry.RetryOnConflict(conflictBackoff, func() error {
		again, err := command(ctx, reader, name)
		if err != nil {
			return err
		}
		if change != nil && again.value != change.value {
			return fmt.Errorf("the release of %s moved on while this command ran, so nothing was done: look again with `apphook explain %[1]s -n %s`", name, again.app.Namespace)
		}
		change = again
		return change.write(ctx, reader.Cluster)
	})
	return change, err
}

func (c *Change) write(ctx context.Context, cluster *kube.Cluster) error {
	var value *string
	if c.value != "" {
		value = &c.value
	}
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{
		"resourceVersion": c.app.ResourceVersion, "annotations": map[string]*string{c.key: value},
	}})
	if err != nil {
		return err
	}
	_, err = cluster.Dynamic.Resource(kube.Applications).Namespace(c.app.Namespace).
		Patch(ctx, c.app.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: fieldManager})
	return err
}

// current is an Application whose status is about its present spec.
type current struct {
	*v1alpha1.Application
	ready *metav1.Condition
	// release is zero for an Application without a migration or a canary.
	release v1alpha1.ReleaseStatus
}

func newCurrent(app *v1alpha1.Application) (*current, error) {
	c := &current{Application: app, ready: meta.FindStatusCondition(app.Status.Conditions, v1alpha1.ConditionReady)}
	if app.Status.ObservedGeneration != app.Generation || c.ready == nil {
		return nil, fmt.Errorf("the status of %s is not about its present spec yet: try again in a moment", app.Name)
	}
	if app.Status.Release != nil {
		c.release = *app.Status.Release
	}
	return c, nil
}

// byStatus makes a command of a decision that needs nothing but the Application.
func byStatus(decide func(*current) (*Change, error)) Command {
	return func(ctx context.Context, reader snapshot.Reader, name string) (*Change, error) {
		stored, err := reader.TypedApplication(ctx, name)
		if err != nil {
			return nil, err
		}
		app, err := newCurrent(stored)
		if err != nil {
			return nil, err
		}
		return decide(app)
	}
}

func (c *current) change(key, value, format string, args ...any) *Change {
	return &Change{Message: fmt.Sprintf(format, args...), app: c.Application, key: key, value: value}
}

// command spells out another command for the same Application.
func (c *current) command(verb string) string {
	return fmt.Sprintf("`apphook %s %s -n %s`", verb, c.Name, c.Namespace)
}

func (c *current) statusSentence() string {
	return fmt.Sprintf("Its status is %s: %s", c.ready.Reason, c.ready.Message)
}
