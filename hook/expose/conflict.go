package expose

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

// conflict returns a message if a route of that name exists and is not the
// Service's, and otherwise "".
func (r Related) conflict(name string, service *corev1.Service, platform *settings.Settings) string {
	routes := r.Ingresses
	if platform.UsesGateway() {
		routes = r.HTTPRoutes
	}
	existing := apply.ConflictingAttachment(routes, name, service)
	if existing == nil {
		return ""
	}
	if apply.IsOrphan(existing) && existing.Annotations[metacontroller.AttachmentAnnotation] != "" {
		return fmt.Sprintf("%s %s has lost its owner, as happens in a restore from a backup; take it back with: apphook adopt --all -n %s", routeKind(platform).Name, name, service.Namespace)
	}
	owner := "somebody else"
	if controller := metav1.GetControllerOf(existing); controller != nil {
		owner = controller.Kind + " " + controller.Name
	}
	advice := "delete it, or choose another name with " + nameKey
	if v1alpha1.OwnedByApplication(service) {
		advice = "use the Application's spec.routes"
	}
	return fmt.Sprintf("%s %s already exists and belongs to %s; %s", routeKind(platform).Name, name, owner, advice)
}
