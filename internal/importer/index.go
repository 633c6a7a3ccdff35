package importer

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"
	operators "k8s.io/apimachinery/pkg/selection"
)

// index finds values by a key, among the objects that would be applied to the same
// namespace. One that names no namespace could be applied to any.
type index[V any] map[indexKey][]V

type indexKey struct {
	key, namespace string
	everywhere     bool
}

func (x index[V]) add(object *ledger, key string, value V) {
	for _, at := range []indexKey{{key: key, namespace: object.document.Namespace}, {key: key, everywhere: true}} {
		x[at] = append(x[at], value)
	}
}

func (x index[V]) find(beside *ledger, key string) []V {
	return slices.Concat(x.lists(beside, key)...)
}

func (x index[V]) lists(beside *ledger, key string) [][]V {
	if namespace := beside.document.Namespace; namespace != "" {
		return [][]V{x[indexKey{key: key, namespace: namespace}], x[indexKey{key: key}]}
	}
	return [][]V{x[indexKey{key: key, everywhere: true}]}
}

// podIndex has each Deployment under every label of its Pods, and under the empty key.
type podIndex struct {
	index[*input[appsv1.Deployment]]
}

func indexPods(deployments []*input[appsv1.Deployment]) podIndex {
	pods := podIndex{index[*input[appsv1.Deployment]]{}}
	for _, deployment := range deployments {
		pods.add(deployment.ledger, "", deployment)
		for key, value := range deployment.original.Spec.Template.Labels {
			pods.add(deployment.ledger, key+"="+value, deployment)
		}
	}
	return pods
}

// selectedBy tries a selector on only the Deployments that meet its rarest requirement.
func (pods podIndex) selectedBy(object *ledger, selector labels.Selector) []*input[appsv1.Deployment] {
	candidates := pods.lists(object, "")
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		if operator := requirement.Operator(); operator != operators.Equals && operator != operators.In {
			continue
		}
		var lists [][]*input[appsv1.Deployment]
		for _, value := range requirement.Values().List() {
			lists = append(lists, pods.lists(object, requirement.Key()+"="+value)...)
		}
		if totalLength(lists) < totalLength(candidates) {
			candidates = lists
		}
	}
	return slices.DeleteFunc(slices.Concat(candidates...), func(deployment *input[appsv1.Deployment]) bool {
		return !selector.Matches(labels.Set(deployment.original.Spec.Template.Labels))
	})
}

func totalLength[V any](lists [][]V) (length int) {
	for _, list := range lists {
		length += len(list)
	}
	return length
}
