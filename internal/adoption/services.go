package adoption

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/apphook/apphook/hook/application"
)

// checkServices refuses if a port of any Service would be without ready Pods for a moment, or for good.
func (a *adopter) checkServices() {
	for _, o := range a.objects {
		switch service := as[corev1.Service](o, serviceKind); {
		case service == nil:
		case slices.Contains(a.taken, o):
			a.checkTakenService(service)
		case a.isForeign(o):
			a.checkLeftService(service)
		}
	}
}

// checkLeftService covers a Service that stays as it is, such as a headless one beside the main one.
func (a *adopter) checkLeftService(service *corev1.Service) {
	for _, o := range a.taken {
		live := as[appsv1.Deployment](o, deploymentKind)
		if live == nil || !selects(service, &live.Spec.Template) {
			continue
		}
		template := &wanted[*appsv1.Deployment](a, live.Name).Spec.Template
		if !selects(service, template) {
			a.refuseSelector(service)
		}
		for _, port := range service.Spec.Ports {
			if before := targetIn(&live.Spec.Template.Spec, port); before != 0 && before != targetIn(&template.Spec, port) {
				a.refuse("Service/%s leads to the port named %s, which the new Pods would not have as %d: give the spec that port", service.Name, port.TargetPort.StrVal, before)
			}
		}
	}
}

// checkTakenService covers the Application's own, which keeps its selector until the rollout is over.
func (a *adopter) checkTakenService(service *corev1.Service) {
	main := &wanted[*appsv1.Deployment](a, a.app.Name).Spec.Template
	if !selects(service, main) {
		a.refuseSelector(service)
		return
	}
	asked := wanted[*corev1.Service](a, service.Name).Spec
	a.checkAddresses(service, asked.Type)
	desired := asked.Ports
	for _, port := range service.Spec.Ports {
		i := slices.IndexFunc(desired, func(p corev1.ServicePort) bool { return p.Port == port.Port && p.Protocol == port.Protocol })
		switch target := a.targetOf(service, port); {
		case i < 0:
			a.refuse("Service/%s has the port %d/%s, and the spec has not: add it, and remove it afterwards", service.Name, port.Port, port.Protocol)
		case desired[i].Name != port.Name:
			a.refuse("Service/%s calls its port %d %q and the spec %q, and a rename drops connections: keep the ports as they are for now", service.Name, port.Port, port.Name, desired[i].Name)
		case target != 0 && target != desired[i].TargetPort.IntVal:
			a.refuse("Service/%s leads from %d to %d and the spec to %d: keep the container's port, and move it afterwards", service.Name, port.Port, target, desired[i].TargetPort.IntVal)
		}
	}
	a.checkOtherProcesses(service, main)
	if other := a.otherPod(&metav1.LabelSelector{MatchLabels: service.Spec.Selector}); other != nil {
		a.note("Service/%s also selects Pods of something else, such as %s. They get no more traffic once the rollout is over.", service.Name, other.Name)
	}
}

// checkAddresses refuses if a Service would lose an address that clients may use.
func (a *adopter) checkAddresses(service *corev1.Service, asked corev1.ServiceType) {
	byReach := []corev1.ServiceType{corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer}
	if has := service.Spec.Type; slices.Index(byReach, asked) < slices.Index(byReach, has) {
		a.refuse("Service/%s is a %s, and would lose that address as a %s: set `service.type`, and change it afterwards", service.Name, has, asked)
	}
	if len(service.Spec.ExternalIPs) > 0 {
		a.refuse("Service/%s has externalIPs, which a spec cannot have: move them to a second Service", service.Name)
	}
}

// targetOf returns the number that a Service's port leads to now, or zero if no Pod has that port.
func (a *adopter) targetOf(service *corev1.Service, port corev1.ServicePort) int32 {
	for _, pod := range a.pods {
		if target := targetIn(&pod.Spec, port); target != 0 && selects(service, &corev1.PodTemplateSpec{ObjectMeta: pod.ObjectMeta}) {
			return target
		}
	}
	return 0
}

// checkOtherProcesses refuses a worker or a task whose inherited labels would put it behind the Service.
func (a *adopter) checkOtherProcesses(service *corev1.Service, main *corev1.PodTemplateSpec) {
	for _, child := range a.desired {
		template := application.PodTemplate(child)
		if template == nil || template == main || !selects(service, template) {
			continue
		}
		if live := as[appsv1.Deployment](a.live(nameOf(child)), deploymentKind); live != nil && selects(service, &live.Spec.Template) {
			continue // It is there already, and the Deployment's selector may ask for it.
		}
		// The hook leads to a port by its number if the main Pods do not have its name.
		if slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool {
			return targetIn(&template.Spec, port) != 0 || targetIn(&main.Spec, port) == 0
		}) {
			a.refuse("Service/%s would send traffic to the Pods of %s: put %s in that process's `omit.podLabels`",
				service.Name, nameOf(child), slices.Sorted(maps.Keys(service.Spec.Selector))[0])
		}
	}
}

func (a *adopter) refuseSelector(service *corev1.Service) {
	if len(service.Spec.Selector) == 0 {
		a.refuse("Service/%s selects no Pods, so it leads to something else: set another `service.name`", service.Name)
		return
	}
	a.refuse("Service/%s selects %s, which the new Pods would not have: add it to `podLabels`", service.Name, labels.Set(service.Spec.Selector))
}

func selects(service *corev1.Service, pod *corev1.PodTemplateSpec) bool {
	return len(service.Spec.Selector) > 0 && labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(pod.Labels))
}

// targetIn returns the number that a Service's port leads to in a Pod, or zero if the Pod has no port of that name.
func targetIn(pod *corev1.PodSpec, port corev1.ServicePort) int32 {
	if port.TargetPort.Type == intstr.Int {
		return port.TargetPort.IntVal
	}
	for _, container := range slices.Concat(pod.Containers, pod.InitContainers) {
		for _, has := range container.Ports {
			if has.Name == port.TargetPort.StrVal {
				return has.ContainerPort
			}
		}
	}
	return 0
}
