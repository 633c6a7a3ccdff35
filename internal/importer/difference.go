package importer

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/metacontroller"
)

// difference is a field's value in two specs. It is nil where the field is not set.
type difference struct{ own, inherited any }

// differences compares two specs or containers, field by field. It knows no field, so
// it misses none that is added later.
func differences(own, inherited any) map[string]difference {
	ours, theirs := fieldsOf(own), fieldsOf(inherited)
	found := map[string]difference{}
	for _, fields := range []map[string]any{ours, theirs} {
		for name := range fields {
			if !reflect.DeepEqual(ours[name], theirs[name]) {
				found[name] = difference{ours[name], theirs[name]}
			}
		}
	}
	return found
}

// fieldsOf opens up the sections whose fields come from different places in a manifest.
func fieldsOf(spec any) map[string]any {
	fields := untyped(spec, metacontroller.EncodeSparse)
	for _, name := range []string{"lifecycle", "probes", "rollout", "security", "serviceAccount"} {
		section, _ := fields[name].(map[string]any)
		delete(fields, name)
		for key, value := range section {
			fields[name+"."+key] = value
		}
	}
	return fields
}

// reportTheRest reports what differs and no process can say.
func (h *processPod) reportTheRest() {
	// Only a task still has ports, and they have one place in its manifest.
	h.own.AdditionalPorts = nil
	rest := differences(&h.own, &h.inherited)
	for _, name := range slices.Sorted(maps.Keys(rest)) {
		h.reportInherited(h.sourceOf(name), rest[name].own, rest[name].inherited)
	}
}

// reportInherited counts a value as lost if the Pod had one, and as changed if it only gains one.
func (h *processPod) reportInherited(path *field.Path, own, inherited any) {
	outcome, reason := Lost, fmt.Sprintf("is now %v, as in %s", inherited, h.app)
	if own == nil {
		outcome = Changed
	}
	switch inherited.(type) {
	case nil:
		reason = "this process cannot have its own"
	case map[string]any, []any:
		reason = "is now as in " + h.app
	}
	h.note(path, outcome, reason)
}

// sourceOf returns the place in the manifest of a field of the spec.
func (h *processPod) sourceOf(name string) *field.Path {
	section, key, _ := strings.Cut(name, ".")
	switch name {
	case "port":
		return h.mainPath().Child("ports")
	case "imagePullPolicy", "workingDir":
		return h.mainPath().Child(name)
	case "serviceAccount.name":
		return h.specPath().Child("serviceAccountName")
	case "serviceAccount.automountToken":
		return h.specPath().Child("automountServiceAccountToken")
	case "rollout.strategy":
		return specPath.Child("strategy", "type")
	case "rollout.maxSurge", "rollout.maxUnavailable":
		return specPath.Child("strategy", "rollingUpdate", key)
	}
	switch section {
	case "lifecycle":
		return h.mainPath().Child(section, key)
	case "probes":
		return h.mainPath().Child(key + "Probe")
	case "rollout":
		return specPath.Child(key)
	case "security":
		ofPod := strings.HasPrefix(key, "runAs") || strings.HasPrefix(key, "fsGroup") || key == "supplementalGroups"
		if context := h.main().SecurityContext; !ofPod || context != nil && fieldsOf(context)[key] != nil {
			return h.mainPath().Child("securityContext", key)
		}
		return h.specPath().Child("securityContext", key)
	}
	return h.specPath().Child(name)
}
