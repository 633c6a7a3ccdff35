package status

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/children"
	"github.com/apphook/apphook/hook/internal/problem"
)

// InvalidSpec is the result for a spec that cannot be built.
func InvalidSpec(errs field.ErrorList) *Result {
	return &Result{stalled, v1alpha1.ReasonInvalidSpec, listed(errs) + ". What runs is left as it is until the spec is corrected."}
}

// NotWatched is the result for an Application outside the platform's namespaces.
func NotWatched(namespace string) *Result {
	return &Result{stalled, v1alpha1.ReasonNamespaceNotWatched, fmt.Sprintf(
		"Namespace %q is not among the platform's watchNamespaces, so nothing is created, changed or deleted.", namespace)}
}

// NameConflict is the result for children whose names are taken.
func NameConflict(app *v1alpha1.Application, conflicts children.Conflicts) *Result {
	adopt := fmt.Sprintf("apphook adopt %s -n %s", app.Name, app.Namespace)
	text := " exists and belongs to something else, so it is left as it is. Delete it, or use another name."
	switch {
	case conflicts.Orphans:
		text = " has lost its owner, as happens in a restore from a backup or a delete with --cascade=orphan. It runs on as it was. Take it back, with no restart: " + adopt
	case conflicts.Adoptable:
		text = " exists and is not this Application's, so it is left as it is. Use another name, or see what taking it over would change: " + adopt + " --dry-run"
	}
	return &Result{stalled, v1alpha1.ReasonNameConflict, eachOf(conflicts.Names) + text}
}

// eachOf is [listed] as the subject of a sentence in the singular.
func eachOf[T any](items []T) string {
	if len(items) > 1 {
		return "Each of " + listed(items)
	}
	return listed(items)
}

// listed names the first few items, each cut short.
func listed[T any](items []T) string {
	const most = 5
	var names []string
	for _, item := range items[:min(len(items), most)] {
		names = append(names, fmt.Sprintf("%.500s", problem.OneLine(fmt.Sprint(item))))
	}
	if len(items) > most {
		names = append(names, fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(names, "; ")
}
