package importer

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
)

const deleteTheBudget = "`apphook adopt` replaces this one; otherwise delete it, since a Pod with two budgets cannot be evicted"

// budget is a PodDisruptionBudget, which is shared if it covers several Deployments.
type budget struct {
	*input[policyv1.PodDisruptionBudget]
	shared bool
}

func (c *conversion) indexBudgets() {
	c.budgetsOf = map[*input[appsv1.Deployment]][]budget{}
	for _, in := range c.budgets {
		selector, err := metav1.LabelSelectorAsSelector(in.original.Spec.Selector)
		// An empty selector matches every Pod only since policy/v1.
		if err != nil || selector.Empty() && in.document.APIVersion != policyv1.SchemeGroupVersion.String() {
			continue
		}
		selected := c.pods.selectedBy(in.ledger, selector)
		for _, deployment := range selected {
			c.budgetsOf[deployment] = append(c.budgetsOf[deployment], budget{in, len(selected) > 1})
		}
	}
}

func (c *conversion) budgetParts(w workload) (parts []part) {
	for _, b := range c.budgetsOf[w.input] {
		b.claim()
		rest, from := &b.rest.Spec, &b.original.Spec
		rest.Selector, rest.MinAvailable, rest.MaxUnavailable, rest.UnhealthyPodEvictionPolicy = nil, nil, nil, nil
		dismissBookkeeping(&b.rest.ObjectMeta)
		dismissSharedLabels(&b.rest.ObjectMeta, w.app)
		refuse := func(why string) { b.note(nil, Lost, why+"; "+deleteTheBudget) }
		switch least := from.MinAvailable; {
		case len(parts) > 0:
			refuse(w.name + " has another budget")
		case b.shared && least != nil && least.Type == intstr.Int && least.IntVal > 0:
			// Asked of each of them, the number might allow no eviction at all.
			refuse("minAvailable counts the Pods of several Deployments together, and each has a budget of its own now")
		default:
			policy := ptr.Deref(from.UnhealthyPodEvictionPolicy, policyv1.IfHealthyBudget)
			own := &v1alpha1.DisruptionBudget{MinAvailable: from.MinAvailable, MaxUnavailable: from.MaxUnavailable, UnhealthyPodEvictionPolicy: takeUnless(&policy, policyv1.AlwaysAllow)}
			parts = append(parts, part{func(spec *v1alpha1.ApplicationSpec) { *w.in(spec).budget = own }, func() { b.accept(w) }, refuse})
		}
	}
	return parts
}

func (b budget) accept(w workload) {
	takeMetadata(b.ledger, &b.rest.ObjectMeta, b.original.Labels, w.app)
	switch {
	case b.shared:
		b.changed(nil, "covered several Deployments together, and now each has a budget of its own; "+deleteTheBudget)
	case b.document.Name != w.name:
		b.changed(nil, "is now the budget "+w.name+"; "+deleteTheBudget)
	}
	if cmp.Or(b.original.Spec.MinAvailable, b.original.Spec.MaxUnavailable) == nil {
		b.changed(specPath.Child("maxUnavailable"), "is now 1")
	}
}
