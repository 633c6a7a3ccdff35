package diff

import (
	"fmt"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/internal/snapshot"
)

// summarize says what the changes would set in motion. An Application with several
// processes gets a line for each, in the order of a release.
func summarize(changed int, have children, wanted settled, after *snapshot.Snapshot) []string {
	var lines []string
	app := after.Parent
	migration := func(process, field, when string) {
		name, effect := "Job/"+app.GetName()+"-"+process, "would not be started."
		if !wanted.held && wanted.children[name] != nil {
			effect = when
		}
		if fieldOf(app.Object, "spec", field) != nil {
			lines = append(lines, fmt.Sprintf("  %s: The %s %s", name, field, effect))
		}
	}
	each := func(kind string, effect func(have, wanted map[string]any) string) {
		for _, name := range sets.List(sets.KeySet(have).Union(sets.KeySet(wanted.children))) {
			if strings.HasPrefix(name, kind+"/") {
				lines = append(lines, fmt.Sprintf("  %s: %s", name, effect(have[name], wanted.children[name])))
			}
		}
	}
	migration(v1alpha1.ProcessMigration, "migration", "would run first. If it fails, nothing is released.")
	lines = append(lines, canaryLines(wanted, after)...)
	each("Deployment", rollOf)
	each("CronJob", runsOf)
	migration(v1alpha1.ProcessPostMigration, "postMigration", "would run last, once no earlier Pod is left.")

	summary, main := fmt.Sprintf("%s/%s: %s", app.GetNamespace(), app.GetName(), count(changed)), "Deployment/"+app.GetName()
	if len(lines) == 0 || len(lines) == 1 && strings.HasPrefix(lines[0], "  "+main+":") {
		return []string{summary + " " + rollOf(have[main], wanted.children[main])}
	}
	return append([]string{summary}, lines...)
}

func count(changed int) string {
	switch changed {
	case 0:
		return "no child would change."
	case 1:
		return "1 child would change."
	default:
		return fmt.Sprintf("%d children would change.", changed)
	}
}

func rollOf(have, wanted map[string]any) string {
	template := func(deployment map[string]any) any { return fieldOf(deployment, "spec", "template") }
	switch {
	case wanted == nil, fieldOf(wanted, "spec", "replicas") == int64(0):
		return "No Pods would run."
	case have == nil:
		return "Pods would be created."
	case reflect.DeepEqual(template(have), template(wanted)):
		return "Pods would not roll."
	case reflect.DeepEqual(template(withoutBookkeeping(have)), template(withoutBookkeeping(wanted))):
		return "Pods would roll, because a ConfigMap or Secret that they read changes."
	default:
		return "Pods would roll."
	}
}

func runsOf(have, wanted map[string]any) string {
	differs := func(field string) bool {
		return !reflect.DeepEqual(fieldOf(withoutBookkeeping(have), "spec", field), fieldOf(withoutBookkeeping(wanted), "spec", field))
	}
	switch {
	case wanted == nil:
		return "It would be deleted, with any run that is under way."
	case fieldOf(wanted, "spec", "suspend") == true:
		return "No runs would start."
	case have == nil, differs("suspend"):
		return "Runs would start at its times."
	}
	switch times, runs := differs("schedule") || differs("timeZone"), differs("jobTemplate") || differs("concurrencyPolicy"); {
	case times && runs:
		return "Its times and its next runs would change."
	case times:
		return "Its times would change."
	case runs:
		return "Its next runs would change."
	default:
		return "Its runs would not change."
	}
}

func fieldOf(object map[string]any, path ...string) any {
	field, _, _ := unstructured.NestedFieldNoCopy(object, path...)
	return field
}
