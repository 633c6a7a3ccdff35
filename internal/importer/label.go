package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
)

const nameLabel, managedByLabel = "app.kubernetes.io/name", "app.kubernetes.io/managed-by"

// isReleaseLabel reports whether a label says which Helm release or Argo CD application
// an object is part of. The Application is part of it, and its children are not.
func isReleaseLabel(key string) bool {
	return slices.Contains([]string{"app.kubernetes.io/instance", managedByLabel, "chart", "helm.sh/chart", "heritage"}, key)
}

// labelsForChildren returns those of a Deployment's labels that become spec.labels.
func labelsForChildren(app *v1alpha1.Application) map[string]string {
	own := maps.Clone(app.Labels)
	maps.DeleteFunc(own, func(key, value string) bool { return isReleaseLabel(key) || key == nameLabel && value == app.Name })
	return takeMap(&own)
}

// fixedLabels are those that a child has whatever else its section of the spec says.
func fixedLabels(app *v1alpha1.Application) labels.Set {
	return labels.Set{nameLabel: cmp.Or(app.Spec.Labels[nameLabel], app.Name), managedByLabel: "platform-operator"}
}

// dismissSharedLabels clears the labels that the Application has itself.
func dismissSharedLabels(meta *metav1.ObjectMeta, app *v1alpha1.Application) {
	maps.DeleteFunc(meta.Labels, func(key, value string) bool { return hasLabel(app, key, value) })
}

func hasLabel(app *v1alpha1.Application, key, value string) bool {
	return slices.ContainsFunc([]labels.Set{app.Labels, app.Spec.Labels, fixedLabels(app)}, func(set labels.Set) bool { return set.Has(key) && set[key] == value })
}

// takeMetadata is for an object that becomes a child with no labels of its own: those
// that it had join spec.labels.
func takeMetadata(object *ledger, rest *metav1.ObjectMeta, had map[string]string, app *v1alpha1.Application) {
	dismissBookkeeping(rest)
	takeMap(&rest.Labels)
	var parts []part
	for _, key := range slices.Sorted(maps.Keys(had)) {
		path := childPath(metadataPath.Child("labels"), key)
		refuse := func(why string) { object.note(path, Lost, why) }
		switch other, taken := app.Spec.Labels[key]; {
		case isBookkeeping(key) || isHelmLabel(key, had[key]) || strings.HasPrefix(key, v1alpha1.Group+"/") || hasLabel(app, key, had[key]):
		case fixedLabels(app).Has(key):
			object.changed(path, "is now "+fixedLabels(app)[key]+", as on every child")
		case taken:
			refuse("is now " + other + ", as on every child")
		case isReleaseLabel(key):
			refuse("Helm or Argo CD would take the child for its own")
		default:
			parts = append(parts, part{
				addTo: func(spec *v1alpha1.ApplicationSpec) {
					spec.Labels = labels.Merge(spec.Labels, labels.Set{key: had[key]})
				},
				accept: func() { object.changed(path, "is now on every child of "+app.Name) },
				refuse: refuse,
			})
		}
	}
	admit(app, parts...)
}
