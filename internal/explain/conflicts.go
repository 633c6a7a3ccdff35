package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/internal/kube"
	"github.com/apphook/apphook/internal/snapshot"
	"github.com/apphook/apphook/metacontroller"
)

// Neighbours are objects of any owner that may get in the way of the Application's.
type Neighbours struct {
	Ingresses         []*networkingv1.Ingress
	HTTPRoutes        []*gatewayv1.HTTPRoute
	DisruptionBudgets []*policyv1.PodDisruptionBudget
}

func gatherNeighbours(ctx context.Context, cluster *kube.Cluster, live *snapshot.Snapshot) (found Neighbours, err error) {
	budgets := policyv1.SchemeGroupVersion.WithResource("poddisruptionbudgets")
	if found.DisruptionBudgets, err = list[policyv1.PodDisruptionBudget](ctx, cluster, live, budgets, metav1.ListOptions{}); err != nil {
		return found, err
	}
	if spec, _ := live.Parent.Object["spec"].(map[string]any); spec["routes"] == nil {
		return found, nil
	}
	if found.Ingresses, err = listWidely[networkingv1.Ingress](ctx, cluster, live, networkingv1.SchemeGroupVersion.WithResource("ingresses")); err != nil {
		return found, err
	}
	if gateway := schema.GroupVersion(gatewayv1.GroupVersion); live.Children[snapshot.Key(gateway.WithKind("HTTPRoute"))] != nil {
		found.HTTPRoutes, err = listWidely[gatewayv1.HTTPRoute](ctx, cluster, live, gateway.WithResource("httproutes"))
	}
	return found, err
}

// listWidely lists every namespace, or the Application's if that is all the user may.
func listWidely[T any](ctx context.Context, cluster *kube.Cluster, live *snapshot.Snapshot, resource schema.GroupVersionResource) ([]*T, error) {
	objects, err := kube.For[T](cluster, resource, metav1.NamespaceAll).List(ctx, metav1.ListOptions{})
	if !apierrors.IsForbidden(err) {
		return objects, err
	}
	live.Assumed = append(live.Assumed, fmt.Sprintf("You may not list %s in all namespaces, so another one may have the same host and path.", resource.Resource))
	return list[T](ctx, cluster, live, resource, metav1.ListOptions{})
}

// conflicts names what competes with the Application's children. Ready cannot, because
// the hook would have to be sent every route in the cluster.
func (r *report) conflicts() []row {
	if r.response == nil {
		return nil
	}
	// What is asked for counts too, since a conflicting route may be why it was refused.
	var ours []claim
	for _, child := range r.response.Children {
		ours = append(ours, claimsOf(child)...)
	}
	var rows []row
	for _, ingress := range r.Ingresses {
		rows = append(rows, r.conflictingRoute("Ingress", ingress, ours)...)
	}
	for _, route := range r.HTTPRoutes {
		rows = append(rows, r.conflictingRoute("HTTPRoute", route, ours)...)
	}
	return shorten(append(rows, r.conflictingBudgets()...))
}

func (r *report) conflictingRoute(kind string, other metacontroller.Object, ours []claim) []row {
	theirs := claimsOf(other)
	i := slices.IndexFunc(theirs, func(their claim) bool { return slices.ContainsFunc(ours, their.clashesWith) })
	if i < 0 || metav1.IsControlledBy(other, &r.app) {
		return nil
	}
	return []row{{kind + "/" + other.GetName(), fmt.Sprintf("in namespace %s%s also has %s%s, and may get its requests",
		other.GetNamespace(), ownerOf(other), theirs[i].host, theirs[i].path)}}
}

// conflictingBudgets matter because the API server refuses to evict a Pod that has two.
func (r *report) conflictingBudgets() []row {
	var rows []row
	for _, budget := range r.DisruptionBudgets {
		if metav1.IsControlledBy(budget, &r.app) {
			continue
		}
		var blocked []string
		for _, deployment := range r.request.Children.Deployments.Sorted() {
			covers := func(b *policyv1.PodDisruptionBudget) bool {
				selector, err := metav1.LabelSelectorAsSelector(b.Spec.Selector)
				return err == nil && selector.Matches(labels.Set(deployment.Spec.Template.Labels))
			}
			if covers(budget) && slices.ContainsFunc(r.DisruptionBudgets, func(other *policyv1.PodDisruptionBudget) bool { return other != budget && covers(other) }) {
				blocked = append(blocked, deployment.Name)
			}
		}
		if len(blocked) > 0 {
			rows = append(rows, row{"PodDisruptionBudget/" + budget.Name, fmt.Sprintf(
				"also selects the Pods of %s. A Pod with two budgets cannot be evicted, so node drains hang", strings.Join(blocked, ", "))})
		}
	}
	return rows
}

func ownerOf(object metav1.Object) string {
	if owner := metav1.GetControllerOf(object); owner != nil {
		return fmt.Sprintf(", of %s %s,", owner.Kind, owner.Name)
	}
	return ""
}

// claim is a host and path that a route asks of an ingress class or a Gateway.
type claim struct {
	host, path string
	// The class and the section are empty where they may be any.
	class, gateway, section string
}

func (a claim) clashesWith(b claim) bool {
	mayBeSame := func(a, b string) bool { return a == b || a == "" || b == "" }
	return a.host == b.host && a.path == b.path && a.gateway == b.gateway && mayBeSame(a.class, b.class) && mayBeSame(a.section, b.section)
}

func claimsOf(object metacontroller.Object) []claim {
	switch route := object.(type) {
	case *networkingv1.Ingress:
		return ingressClaims(route)
	case *gatewayv1.HTTPRoute:
		return httpRouteClaims(route)
	default:
		return nil
	}
}

func ingressClaims(ingress *networkingv1.Ingress) []claim {
	var claims []claim
	class := ptr.Deref(ingress.Spec.IngressClassName, ingress.Annotations["kubernetes.io/ingress.class"])
	for _, rule := range ingress.Spec.Rules {
		for _, path := range ptr.Deref(rule.HTTP, networkingv1.HTTPIngressRuleValue{}).Paths {
			claims = append(claims, claim{host: rule.Host, path: cleanPath(path.Path), class: class})
		}
	}
	return claims
}

func httpRouteClaims(route *gatewayv1.HTTPRoute) []claim {
	var claims []claim
	for _, parent := range route.Spec.ParentRefs {
		gateway := cmp.Or(string(ptr.Deref(parent.Namespace, "")), route.Namespace) + "/" + string(parent.Name)
		for _, host := range route.Spec.Hostnames {
			for _, rule := range route.Spec.Rules {
				for _, match := range rule.Matches {
					path := cleanPath(ptr.Deref(ptr.Deref(match.Path, gatewayv1.HTTPPathMatch{}).Value, ""))
					claims = append(claims, claim{host: string(host), path: path, gateway: gateway, section: string(ptr.Deref(parent.SectionName, ""))})
				}
			}
		}
	}
	return claims
}

// cleanPath drops a trailing slash, which a prefix match ignores.
func cleanPath(path string) string {
	return cmp.Or(strings.TrimSuffix(path, "/"), "/")
}
