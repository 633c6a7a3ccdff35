package snapshot

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/apphook/apphook/metacontroller"
)

// readChildren finds children as Metacontroller does, by the label that it gives them.
func (r Reader) readChildren(ctx context.Context, s *Snapshot, resource schema.GroupVersionResource) error {
	list, err := r.list(ctx, s, resource, metav1.ListOptions{LabelSelector: metacontroller.ParentLabel + "=" + string(s.Parent.GetUID())})
	switch {
	case apierrors.IsNotFound(err):
		return nil // An opt-in kind whose CRD is not installed.
	case apierrors.IsForbidden(err):
		if s.Controller.Metadata.Name != "" || s.statusNames(resource) {
			s.assume("You may not list %s, so the Application is taken to have none.", resource.Resource)
		}
		return nil
	case err != nil:
		return err
	}
	s.Children.add(list, func(child *unstructured.Unstructured) bool {
		return s.Parent.GetUID() != "" && (metav1.IsControlledBy(child, s.Parent) || metav1.GetControllerOf(child) == nil)
	})
	return nil
}

// statusNames spares a developer a note on every kind that the cluster may not even have.
func (s *Snapshot) statusNames(resource schema.GroupVersionResource) bool {
	children, _, _ := unstructured.NestedStringSlice(s.Parent.Object, "status", "children")
	return slices.ContainsFunc(children, func(child string) bool {
		kind, _, _ := strings.Cut(child, "/")
		plural, _ := meta.UnsafeGuessKindToResource(resource.GroupVersion().WithKind(kind))
		return plural == resource
	})
}

func (r Reader) readRelated(ctx context.Context, s *Snapshot, rule metacontroller.RelatedRule) error {
	var queries []metav1.ListOptions
	for _, name := range rule.Names {
		queries = append(queries, metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("metadata.name", name).String()})
	}
	if rule.LabelSelector != nil {
		queries = append(queries, metav1.ListOptions{LabelSelector: metav1.FormatLabelSelector(rule.LabelSelector)})
	}

	var lists []*unstructured.UnstructuredList
	for _, query := range queries {
		list, err := r.list(ctx, s, resourceOf(rule.APIVersion, rule.Resource), query)
		switch {
		case apierrors.IsForbidden(err):
			// Half a kind would tell the hook that the other half does not exist.
			s.cannotRead(rule.Resource)
			return nil
		case apierrors.IsNotFound(err):
			s.assume("The settings call for %s, and the cluster has no such kind.", rule.Resource)
			return nil
		case err != nil:
			return err
		}
		lists = append(lists, list)
	}
	for _, list := range lists {
		s.Related.add(list, func(*unstructured.Unstructured) bool { return true })
	}
	return nil
}

func (s *Snapshot) cannotRead(resource string) {
	switch resource {
	case "secrets":
		s.SecretsUnread = true
		s.assume("You may not list secrets, so those that the Application reads are taken to exist, unchanged. Containers' last words are left out, since they may quote one.")
	case "configmaps":
		s.assume("You may not list configmaps, so those that the Application reads are taken to exist, unchanged.")
	default:
		s.assume("You may not list %s, so there are taken to be none.", resource)
	}
}

func (r Reader) list(ctx context.Context, s *Snapshot, resource schema.GroupVersionResource, options metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	return r.Cluster.Dynamic.Resource(resource).Namespace(s.Parent.GetNamespace()).List(ctx, options)
}

// add makes the list's kind present even if none of its objects is kept.
func (k Kinds) add(list *unstructured.UnstructuredList, keep func(*unstructured.Unstructured) bool) {
	kind := list.GroupVersionKind()
	kind.Kind = strings.TrimSuffix(kind.Kind, "List")
	if k[Key(kind)] == nil {
		k[Key(kind)] = map[string]*unstructured.Unstructured{}
	}
	for i := range list.Items {
		if keep(&list.Items[i]) {
			k.Put(&list.Items[i])
		}
	}
}
