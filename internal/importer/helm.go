package importer

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/internal/manifest"
)

// helmLabels say that Helm manages an object, and from which chart. That is untrue of an
// Application's children. The values tell Helm's labels from others with the same key.
var helmLabels = map[string]*regexp.Regexp{
	"helm.sh/chart": regexp.MustCompile(``),
	"chart":         regexp.MustCompile(`-v?\d+\.\d`),
	managedByLabel:  regexp.MustCompile(`^(Helm|Tiller)$`),
	"heritage":      regexp.MustCompile(`^(Helm|Tiller)$`),
}

func isHelmLabel(key, value string) bool {
	return helmLabels[key] != nil && helmLabels[key].MatchString(value)
}

// helmLabelsInUse returns the keys of helmLabels that the documents name anywhere but in
// an object's own labels. Any kind may have a selector, so it looks at every field.
func helmLabelsInUse(documents []*manifest.Document) sets.Set[string] {
	used := sets.New[string]()
	var visit func(name string, value any)
	visit = func(name string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				if name != "metadata" || key != "labels" {
					visit(name, key)
					visit(key, inner)
				}
			}
		case []any:
			for _, item := range value {
				visit(name, item)
			}
		case string:
			// The downward API reads a label by this path.
			if key := strings.TrimSuffix(strings.TrimPrefix(value, "metadata.labels['"), "']"); helmLabels[key] != nil {
				used.Insert(key)
			}
		}
	}
	for _, document := range documents {
		visit("", document.Object)
	}
	return used
}

// dismissUnusedBookkeeping is [dismissBookkeeping] for a Pod or a Service, which others find by
// its labels. It keeps those of Helm's that the input uses, and reports the rest.
func (l *ledger) dismissUnusedBookkeeping(meta *metav1.ObjectMeta, path *field.Path) {
	had := maps.Clone(meta.Labels)
	dismissBookkeeping(meta)
	for _, key := range slices.Sorted(maps.Keys(had)) {
		switch {
		case !isHelmLabel(key, had[key]):
		case l.helmLabelsInUse.Has(key):
			meta.Labels[key] = had[key]
		default:
			l.changed(childPath(path.Child("labels"), key), "is left out, since it is Helm's and nothing in the input selects by it")
		}
	}
}
