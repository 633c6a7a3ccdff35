package adoption

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// takeReplaced adopts the autoscalers and disruption budgets that have other names than
// the Application's own. The hook deletes them when its own have taken over.
func (a *adopter) takeReplaced() {
	for _, o := range a.objects {
		if !a.isForeign(o) {
			continue
		}
		if autoscaler := as[autoscalingv2.HorizontalPodAutoscaler](o, autoscalerKind); autoscaler != nil {
			a.takeAutoscaler(o, autoscaler.Spec.ScaleTargetRef)
		}
		if budget := as[policyv1.PodDisruptionBudget](o, budgetKind); budget != nil {
			a.takeBudget(o, budget.Spec.Selector)
		}
	}
}

func (a *adopter) takeAutoscaler(o *object, target autoscalingv2.CrossVersionObjectReference) {
	switch {
	case target.Kind != deploymentKind || wanted[*appsv1.Deployment](a, target.Name) == nil:
	case wanted[*autoscalingv2.HorizontalPodAutoscaler](a, target.Name) != nil:
		a.adopt(o, "replaced by "+autoscalerKind+"/"+target.Name)
	case !a.scalesExternally(target.Name):
		a.refuse("%s scales Deployment/%s, and would fight the spec's replicas: set `autoscaling` or `externalScaling`", o, target.Name)
	}
}

func (a *adopter) scalesExternally(deployment string) bool {
	return deployment == a.app.Name && a.app.Spec.ExternalScaling || slices.ContainsFunc(a.app.Spec.Workers, func(worker v1alpha1.Worker) bool {
		return deployment == a.app.Name+"-"+worker.Name && worker.ExternalScaling
	})
}

// takeBudget sees to it that no Pod has two budgets, since such a Pod cannot be evicted.
func (a *adopter) takeBudget(o *object, selector *metav1.LabelSelector) {
	var successors []string
	for _, deployment := range a.deployments() {
		switch {
		case !matches(selector, deployment.Spec.Template.Labels):
		case wanted[*policyv1.PodDisruptionBudget](a, deployment.Name) != nil:
			successors = append(successors, budgetKind+"/"+deployment.Name)
		default:
			a.note("%s goes on covering the Pods of Deployment/%s. Delete it before the spec gives them a budget, since a Pod with two cannot be evicted.", o, deployment.Name)
		}
	}
	if len(successors) == 0 {
		return
	}
	if other := a.otherPod(selector); other != nil {
		a.refuse("%s covers other Pods too, such as %s, and a Pod with two budgets cannot be evicted: narrow it, or turn the spec's `disruptionBudget` off", o, other.Name)
		return
	}
	a.adopt(o, "replaced by "+strings.Join(successors, " and ")+" once the new Pods are ready")
}

func (a *adopter) deployments() []*appsv1.Deployment {
	var all []*appsv1.Deployment
	for _, child := range a.desired {
		if deployment, is := child.(*appsv1.Deployment); is {
			all = append(all, deployment)
		}
	}
	return all
}

// otherPod returns a Pod that a selector matches and that is not the Application's, or nil.
func (a *adopter) otherPod(selector *metav1.LabelSelector) *corev1.Pod {
	deployments := a.deployments()
	for _, pod := range a.pods {
		// A ReplicaSet is named after its Deployment and this hash.
		owner := metav1.GetControllerOf(pod)
		isOurs := pod.Labels[v1alpha1.ApplicationLabel] == a.app.Name || pod.Labels[v1alpha1.PartOfLabel] == a.app.Name ||
			owner != nil && slices.ContainsFunc(deployments, func(d *appsv1.Deployment) bool {
				return owner.Name == d.Name+"-"+pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey]
			})
		if !isOurs && pod.DeletionTimestamp == nil && matches(selector, pod.Labels) {
			return pod
		}
	}
	return nil
}

func matches(selector *metav1.LabelSelector, podLabels labels.Set) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(podLabels)
}
