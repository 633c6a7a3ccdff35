package apply

import (
	"maps"
	"strings"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/podspec"
)

// dropOwnPodMetadata leaves a writer only those of its Pod labels and annotations
// that can be drift. Anybody may add some, as `kubectl rollout restart` does. But
// a writer that has brought back a whole template, as `kubectl rollout undo` does,
// has those of an earlier release.
func dropOwnPodMetadata(w writer, desired, live *appsv1.Deployment) {
	metadata := w.fields.at(fieldPath{"f:spec", "f:template", "f:metadata"})
	fromEarlierRelease := w.former || changesTemplate(desired, live) && hasKey(metadata["f:annotations"], "f:"+podspec.HashAnnotation)
	asked := map[string]map[string]string{"f:labels": desired.Spec.Template.Labels, "f:annotations": desired.Spec.Template.Annotations}
	maps.DeleteFunc(metadata, func(field string, keys fieldSet) bool {
		maps.DeleteFunc(keys, func(key string, _ fieldSet) bool {
			name, isField := strings.CutPrefix(key, "f:")
			return !isField || !hasKey(asked[field], name) && (!fromEarlierRelease || isRestartAnnotation(name))
		})
		return len(keys) == 0
	})
	if len(metadata) == 0 {
		delete(w.fields.at(fieldPath{"f:spec", "f:template"}), "f:metadata")
	}
}

// isRestartAnnotation is true for the annotations by which kubectl and a Restart roll the Pods.
func isRestartAnnotation(key string) bool {
	return key == podspec.RestartedAtAnnotation || strings.HasPrefix(key, v1alpha1.Group+"/")
}

func changesTemplate(desired, live *appsv1.Deployment) bool {
	return podspec.Hash(&live.Spec.Template) != podspec.Hash(&desired.Spec.Template)
}
