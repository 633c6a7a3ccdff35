package adoption

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/internal/kube"
	"github.com/apphook/apphook/metacontroller"
)

// exposedSelector matches the routes that the expose controller makes.
const exposedSelector = managedByLabel + "=apphook-expose"

// Restore returns the plan that gives every Application and every exposed Service in a
// namespace, or in all for "", the objects that a restore from a backup has left without
// an owner. It takes nobody else's. An ownerless Restart is left to `apphook act`, which
// replaces it, because the digests in it may be those of Secrets with other UIDs.
func Restore(ctx context.Context, cluster *kube.Cluster, namespace string) (*Plan, error) {
	plan := &Plan{}
	if err := plan.restoreChildren(ctx, cluster, namespace); err != nil {
		return nil, err
	}
	if err := plan.restoreExposed(ctx, cluster, namespace); err != nil {
		return nil, err
	}
	return plan, plan.rehearse(ctx)
}

func (p *Plan) restoreChildren(ctx context.Context, cluster *kube.Cluster, namespace string) error {
	list, err := kube.For[metav1.PartialObjectMetadata](cluster, kube.Applications, namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	apps := map[types.NamespacedName]*metav1.PartialObjectMetadata{}
	for _, app := range list {
		apps[types.NamespacedName{Namespace: app.Namespace, Name: app.Name}] = app
	}
	children, err := listObjects(ctx, cluster, namespace, v1alpha1.ApplicationLabel+","+metacontroller.ParentLabel)
	if err != nil {
		return err
	}
	for _, o := range children {
		owner := types.NamespacedName{Namespace: o.GetNamespace(), Name: o.GetLabels()[v1alpha1.ApplicationLabel]}
		switch app := apps[owner]; {
		case !o.isOrphanOf(owner.Name):
		case app == nil || app.DeletionTimestamp != nil:
			p.note("The Application %s has left objects behind. Apply it, and run this command again.", owner)
		default:
			p.restore(o, app, fmt.Sprintf("%s: taken back by the Application %s", o, owner))
		}
	}
	return nil
}

// restoreExposed sets the owner itself, because Metacontroller adopts no attachments.
func (p *Plan) restoreExposed(ctx context.Context, cluster *kube.Cluster, namespace string) error {
	routes, err := listObjects(ctx, cluster, namespace, exposedSelector)
	if err != nil {
		return err
	}
	for _, o := range routes {
		names := backendServices(o)
		if o.hasController() || o.GetAnnotations()[metacontroller.AttachmentAnnotation] == "" || len(names) != 1 {
			continue
		}
		service, err := kube.For[corev1.Service](cluster, corev1.SchemeGroupVersion.WithResource("services"), o.GetNamespace()).Get(ctx, names[0])
		if ignoreNotFound(err) != nil {
			return err
		}
		if service == nil {
			p.note("%s in %s has no owner, and its Service %s is gone. Delete it.", o, o.GetNamespace(), names[0])
			continue
		}
		owner := metav1.OwnerReference{APIVersion: "v1", Kind: serviceKind, Name: service.Name, UID: service.UID, Controller: new(true)}
		change := metadata{OwnerReferences: append(o.GetOwnerReferences(), owner), ManagedFields: managersWithout(o, isNotMetacontroller)}
		p.steps = append(p.steps, step{
			stage: takingFirst, text: fmt.Sprintf("%s: taken back by the Service %s/%s", o, service.Namespace, service.Name),
			write: func(ctx context.Context, dryRun []string) error { return o.patch(ctx, change, dryRun) },
		})
	}
	return nil
}
