package children

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/podspec"
	"github.com/apphook/apphook/metacontroller"
)

// UnnamedPortAnnotation is on an adopted Service whose only port has kept having no name.
const UnnamedPortAnnotation = v1alpha1.Group + "/unnamed-port"

// KeepAdopted gives a desired child what the live one came with and cannot lose
// without harm. The live child may be nil.
func KeepAdopted(desired, live metacontroller.Object) {
	switch desired := desired.(type) {
	case *appsv1.Deployment:
		if live, exists := live.(*appsv1.Deployment); exists {
			apply.KeepSelector(desired, live)
		}
	case *corev1.Service:
		if live, exists := live.(*corev1.Service); exists {
			keepUnnamedPort(desired, live)
		}
	}
}

// keepUnnamedPort avoids a rename, after which a port has no endpoints until its
// EndpointSlices have the new name too.
func keepUnnamedPort(desired, live *corev1.Service) {
	if len(desired.Spec.Ports) != 1 || len(live.Spec.Ports) != 1 || live.Spec.Ports[0].Name != "" {
		return
	}
	if live.Annotations[UnnamedPortAnnotation] != "" || apply.IsBeingAdopted(live) {
		desired.Spec.Ports = slices.Clone(desired.Spec.Ports)
		desired.Spec.Ports[0].Name = ""
		desired.Annotations = labels.Merge(desired.Annotations, labels.Set{UnnamedPortAnnotation: "true"})
	}
}

// coversOldPods reports whether a live child, which may be nil, has to keep the spec
// that it was adopted with. Its selector matches the old Pods and the new, and ours
// only the new.
func (r *reconciler) coversOldPods(live metacontroller.Object) bool {
	selectsPods := []*kind.Kind{kind.Service, kind.DisruptionBudget, kind.NetworkPolicy, kind.AuthorizationPolicy}
	return apply.IsBeingAdopted(live) && slices.Contains(selectsPods, kind.Of(live)) && !r.plan.Health.RolledOut()
}

// claim returns what to send for a child that keeps the spec that it was adopted with.
func (r *reconciler) claim(live metacontroller.Object) metacontroller.Object {
	claimed := apply.Claim(live)
	service, isService := claimed.(*corev1.Service)
	if !isService {
		return claimed
	}
	// The new Pods may have another name for a port than the old ones, but both have its number.
	for i, port := range service.Spec.Ports {
		for _, asked := range r.plan.App.ServicePorts() {
			if asked.Port == port.Port && port.TargetPort.Type == intstr.String && !r.namesPort(port.TargetPort.StrVal) {
				service.Spec.Ports[i].TargetPort = asked.TargetPort
			}
		}
	}
	return service
}

// namesPort reports whether the main Pods have a port of that name.
func (r *reconciler) namesPort(name string) bool {
	for container := range podspec.Containers(&r.plan.Workloads[0].Template.Spec) {
		if slices.ContainsFunc(container.Ports, func(port corev1.ContainerPort) bool { return port.Name == name }) {
			return true
		}
	}
	return false
}
