package apply

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/metacontroller"
)

// ownedFields tells the hook's entries on a live child from those of other
// writers. Metacontroller removes only an entry that it has sent before.
type ownedFields struct {
	label, annotation, podLabel, podAnnotation func(key string) bool
	port                                       func(port corev1.ServicePort) bool
	spec, ingressClass                         bool
}

func ownedFieldsOf(live metav1.Object) ownedFields {
	switch {
	case usesDynamicApply(live):
		return ownedByLastApplied(live.GetAnnotations()[metacontroller.LastAppliedAnnotation])
	case len(live.GetManagedFields()) > 0:
		return ownedByManagedFields(live)
	default:
		// With no record of ownership, leaving an entry out is the greater risk.
		all := func(string) bool { return true }
		return ownedFields{all, all, all, all, func(corev1.ServicePort) bool { return true }, true, true}
	}
}

// ownedByLastApplied finds nothing in an unreadable annotation. Metacontroller
// then refuses to update the child at all.
func ownedByLastApplied(annotation string) ownedFields {
	var sent struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     *struct {
			IngressClassName *string              `json:"ingressClassName"`
			Ports            []corev1.ServicePort `json:"ports"`
			Template         struct {
				Metadata metav1.ObjectMeta `json:"metadata"`
			} `json:"template"`
		} `json:"spec"`
	}
	_ = metacontroller.DecodePart([]byte(annotation), &sent)
	in := func(entries map[string]string) func(string) bool {
		return func(key string) bool { return hasKey(entries, key) }
	}
	spec := optional.Value(sent.Spec)
	pod := spec.Template.Metadata
	return ownedFields{
		label: in(sent.Metadata.Labels), annotation: in(sent.Metadata.Annotations),
		podLabel: in(pod.Labels), podAnnotation: in(pod.Annotations),
		port: func(port corev1.ServicePort) bool {
			return slices.ContainsFunc(spec.Ports, func(p corev1.ServicePort) bool { return p.Port == port.Port })
		},
		spec: sent.Spec != nil, ingressClass: spec.IngressClassName != nil,
	}
}

func ownedByManagedFields(live metav1.Object) ownedFields {
	ours := appliedFields(live)
	in := func(fields fieldSet) func(string) bool {
		return func(key string) bool { return hasKey(fields, "f:"+key) }
	}
	own, pod := ours["f:metadata"], ours["f:spec"]["f:template"]["f:metadata"]
	return ownedFields{
		label: in(own["f:labels"]), annotation: in(own["f:annotations"]),
		podLabel: in(pod["f:labels"]), podAnnotation: in(pod["f:annotations"]),
		port: func(port corev1.ServicePort) bool {
			return hasKey(ours["f:spec"]["f:ports"], fmt.Sprintf(`k:{"port":%d,"protocol":%q}`, port.Port, port.Protocol))
		},
		spec: hasKey(ours, "f:spec"), ingressClass: hasKey(ours["f:spec"], "f:ingressClassName"),
	}
}

// appliedFields returns the fields that Metacontroller last sent by server-side apply.
func appliedFields(live metav1.Object) fieldSet {
	var fields fieldSet
	ours := ourManagers(live)
	for _, entry := range live.GetManagedFields() {
		if isApply(entry) && slices.Contains(ours, entry.Manager) {
			fields = fieldsOf(entry)
		}
	}
	return fields
}

func hasKey[V any](entries map[string]V, key string) bool {
	_, found := entries[key]
	return found
}
