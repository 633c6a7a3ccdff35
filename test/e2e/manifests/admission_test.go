package manifests_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/admission"
	"github.com/apphook/apphook/internal/manifest"
	"github.com/apphook/apphook/metacontroller"
	"github.com/apphook/apphook/test/cluster"
	"github.com/apphook/apphook/test/verdicts"
)

func TestAdmission(t *testing.T) {
	t.Parallel()
	e := cluster.Start(t, cluster.Drivers(t)[0], cluster.Config{Bare: true})
	// Client-side apply is the way that has a size limit.
	e.Kubectl("apply", "-f", "crds/")
	e.Eventually(func(c *assert.CollectT) {
		// This fails at once for a CRD that has no conditions yet.
		_, err := e.TryKubectl("wait", "--for=condition=Established", "crd", "--all")
		assert.NoError(c, err)
	})

	t.Run("the API server and render refuse the same field", func(t *testing.T) {
		for _, test := range verdicts.All(t) {
			want := slices.DeleteFunc([]string{test.Field}, func(field string) bool { return field == "" })
			_, errs := admission.Admit(test.Object)
			assert.ElementsMatch(t, want, faultyFields(errs), "render: %s: %v", test.Name, errs)
			if test.Later {
				want = nil
			}
			_, err := createDryRun(e.For(t), test.Object)
			assert.ElementsMatch(t, want, refusedFields(t, err), "API server: %s: %v", test.Name, err)
		}
	})

	t.Run("whichever value of the full sample is wrong", func(t *testing.T) {
		documents, err := manifest.ReadFiles([]string{cluster.Path("crds", "samples", "shop.yaml")}, nil)
		require.NoError(t, err)
		shop, accepted := documents[0].Object, map[string]bool{}
		spoil(field.NewPath("spec"), shop["spec"], func(spec any) { shop["spec"] = spec }, func(change string) {
			agreeOn(t, e.For(t), shop, change, accepted)
		})
	})

	t.Run("a quantity has no type in the schema, but must be a number or text", func(t *testing.T) {
		for _, wrong := range []any{true, "half", "", []any{}, map[string]any{}} {
			object := map[string]any{
				"apiVersion": v1alpha1.APIVersion, "kind": v1alpha1.ApplicationKind, "metadata": map[string]any{"name": "a"},
				"spec": map[string]any{"image": "a", "resources": map[string]any{"limits": map[string]any{"cpu": wrong}}},
			}
			_, err := createDryRun(e.For(t), object)
			assert.ErrorContains(t, err, "spec.resources.limits.cpu", "%#v", wrong)
			_, errs := admission.Admit(object)
			assert.Equal(t, []string{"spec.resources.limits.cpu"}, faultyFields(errs), "%#v", wrong)
		}
	})

	t.Run("a new Application is not taken for seen", func(t *testing.T) {
		e := e.For(t)
		e.Kubectl("apply", "-f", "crds/samples/greeting-service.yaml")
		assert.EqualValues(t, -1, cluster.Get[v1alpha1.Application](e, "greeting-service").Status.ObservedGeneration)
		assert.Contains(t, e.Kubectl("get", "all"), "application.platform.shubforge.dev/greeting-service")
		_, err := e.TryKubectl("scale", "papp/greeting-service", "--replicas=0")
		assert.ErrorContains(t, err, "set suspend")
	})
}

// agreeOn holds render to the API server's verdict on an Application and its
// defaults, and the API server to accepting the children that render prints.
func agreeOn(t *testing.T, e *cluster.Env, object map[string]any, change string, accepted map[string]bool) {
	t.Helper()
	app, errs := admission.Admit(object)
	stored, err := createDryRun(e, object)
	if err != nil || len(errs) > 0 {
		// The API server skips CEL once the schema has failed, and so may name fewer fields.
		if assert.Error(t, err, "%s: only render refuses: %v", change, errs) {
			assert.Subset(t, faultyFields(errs), refusedFields(t, err), "%s: %v", change, err)
			assert.NotEmpty(t, errs, "%s: only the API server refuses: %v", change, err)
		}
		return
	}
	var defaulted v1alpha1.Application
	require.NoError(t, (&manifest.Document{Object: stored.Object}).DecodeStrict(&defaulted), change)
	assert.Equal(t, defaulted.Spec, app.Spec, change)

	children, err := application.Render(app, settings.Settings{Domain: "example.com", AllowedIngressAnnotations: []string{"*"}})
	require.NoError(t, err, change)
	for _, child := range children {
		data, err := metacontroller.EncodeSparse(child)
		require.NoError(t, err)
		if accepted[string(data)] {
			continue
		}
		accepted[string(data)] = true
		var content unstructured.Unstructured
		require.NoError(t, content.UnmarshalJSON(data))
		// Which node ports there are is the cluster's to say.
		if _, err := createDryRun(e, content.Object); err != nil && !strings.Contains(err.Error(), "valid range") {
			t.Errorf("%s: a child is refused: %v", change, err)
		}
	}
}

// spoil calls check with each part of a value replaced in turn.
func spoil(path *field.Path, value any, set func(any), check func(change string)) {
	wrong := []any{nil}
	switch value := value.(type) {
	case map[string]any:
		wrong = append(wrong, map[string]any{})
		for _, name := range slices.Sorted(maps.Keys(value)) {
			spoil(path.Child(name), value[name], func(v any) { value[name] = v }, check)
		}
	case []any:
		wrong = append(wrong, []any{}, slices.Concat(value, value))
		for i := range value {
			spoil(path.Index(i), value[i], func(v any) { value[i] = v }, check)
		}
	case string:
		wrong = append(wrong, "", "../Not = valid")
	case int64:
		wrong = append(wrong, int64(0), int64(-1), int64(70000), 0.5)
	case bool:
		wrong = append(wrong, !value)
	}
	for _, replacement := range wrong {
		set(replacement)
		check(fmt.Sprintf("%s = %.60s", path, fmt.Sprintf("%#v", replacement)))
	}
	set(value)
}

func createDryRun(e *cluster.Env, content map[string]any) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{Object: runtime.DeepCopyJSON(content)}
	resource, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
	return e.Dynamic.Resource(resource).Namespace(e.Namespace).Create(context.Background(), object,
		metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict})
}

func faultyFields(errs field.ErrorList) []string {
	fields := map[string]bool{}
	for _, err := range errs {
		fields[err.Field] = true
	}
	return slices.Collect(maps.Keys(fields))
}

// A rule that trips over a value that the schema has refused adds nothing.
var consequentError = regexp.MustCompile(`evaluating rule|no such overload`)

func refusedFields(t *testing.T, err error) []string {
	t.Helper()
	if err == nil {
		return nil
	}
	status, ok := errors.AsType[*apierrors.StatusError](err)
	require.True(t, ok && apierrors.IsInvalid(err), err)
	var errs field.ErrorList
	for _, cause := range status.Status().Details.Causes {
		if strings.Contains(cause.Message, "at least 1 chars") {
			// The rules go on to take the empty string for a name, where Go sees none.
			return []string{cause.Field}
		}
		// The rule for a time zone is the only one that refuses by an error of its own.
		consequent := consequentError.MatchString(cause.Message) && !strings.Contains(cause.Message, "unknown time zone")
		if cause.Field != "" && cause.Field != "<nil>" && !consequent {
			errs = append(errs, &field.Error{Field: strings.TrimPrefix(cause.Field, ".")})
		}
	}
	return faultyFields(errs)
}
