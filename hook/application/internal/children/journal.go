package children

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/metacontroller"
)

// journalEntries returns the ConfigMaps of the observed entry and of the next one.
// The earlier ones are left out, and so deleted.
func (r *reconciler) journalEntries() metacontroller.Desired {
	journal := r.plan.Journal
	if journal == nil {
		return nil
	}
	var entries metacontroller.Desired
	if journal.Last != nil {
		entries = append(entries, r.newEntry(journal.Last))
	}
	if journal.Next != nil {
		next := r.newEntry(journal.Next)
		// If it exists, it cannot be read or changed, and must be deleted first.
		if r.Children.Get(kind.RefOf(next)) == nil {
			entries = append(entries, next)
		}
		if journal.Awaited {
			r.Pending = append(r.Pending, kind.RefOf(next))
		}
	}
	return entries
}

func (r *reconciler) newEntry(entry *release.Entry) *corev1.ConfigMap {
	return &corev1.ConfigMap{
		TypeMeta: kind.ConfigMap.TypeMeta(),
		ObjectMeta: metav1.ObjectMeta{
			Name:      entry.Name(r.Parent.GetName(), string(r.Parent.GetUID())),
			Namespace: r.Parent.GetNamespace(),
			Labels:    labels.Merge(r.plan.App.Labels, labels.Set{v1alpha1.ApplicationLabel: r.Parent.GetName(), release.EntryLabel: strconv.Itoa(entry.Number)}),
		},
		Data:      map[string]string{release.EntryKey: entry.Encode()},
		Immutable: new(true),
	}
}
