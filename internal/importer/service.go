package importer

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// selection is the Deployments whose Pods each Service selects.
type selection map[*input[corev1.Service]][]*input[appsv1.Deployment]

func selectDeployments(pods podIndex, services []*input[corev1.Service]) selection {
	selected := selection{}
	for _, service := range services {
		spec := &service.original.Spec
		if len(spec.Selector) == 0 || spec.Type == corev1.ServiceTypeExternalName {
			continue
		}
		if found := pods.selectedBy(service.ledger, labels.SelectorFromValidatedSet(spec.Selector)); len(found) > 0 {
			selected[service] = found
			service.reject(Lost, "an Application has one Service, and "+found[len(found)-1].document.Name+" has another; keep this one, whose selector still matches the Pods")
		}
	}
	return selected
}

// narrow leaves each Service only the Deployments that declare a port of its, if any
// does, since many a selector matches the workers too. It returns those Deployments.
func (selected selection) narrow() map[*input[appsv1.Deployment]]bool {
	reached := map[*input[appsv1.Deployment]]bool{}
	for service, deployments := range selected {
		listening := slices.DeleteFunc(slices.Clone(deployments), func(d *input[appsv1.Deployment]) bool { return !targets(service.original, d.original) })
		for _, deployment := range listening {
			reached[deployment] = true
		}
		if len(listening) > 0 && len(listening) < len(deployments) {
			selected[service] = listening
			service.changed(specPath.Child("selector"), "no longer matches the Pods that declare none of its ports")
		}
	}
	return reached
}

func targets(service *corev1.Service, deployment *appsv1.Deployment) bool {
	pod := &deployment.Spec.Template.Spec
	for _, c := range slices.Concat(pod.Containers, pod.InitContainers) {
		for _, port := range c.Ports {
			if slices.ContainsFunc(service.Spec.Ports, func(p corev1.ServicePort) bool {
				name := p.TargetPort.StrVal
				return name != "" && name == port.Name || name == "" && cmp.Or(p.TargetPort.IntVal, p.Port) == port.ContainerPort
			}) {
				return true
			}
		}
	}
	return false
}

// match gives each Deployment at most one of the Services that select its Pods: the
// one of its own name, or else the first that a route leads to, or that has an address.
func (selected selection) match(services []*input[corev1.Service], rules index[rule]) map[*input[appsv1.Deployment]]*input[corev1.Service] {
	matched := map[*input[appsv1.Deployment]]*input[corev1.Service]{}
	for _, suits := range []func(*input[corev1.Service], string) bool{
		func(s *input[corev1.Service], deployment string) bool { return s.document.Name == deployment },
		func(s *input[corev1.Service], _ string) bool { return len(rules.find(s.ledger, s.document.Name)) > 0 },
		func(s *input[corev1.Service], _ string) bool {
			return s.original.Spec.ClusterIP != corev1.ClusterIPNone
		},
		func(*input[corev1.Service], string) bool { return true },
	} {
		for _, service := range services {
			i := slices.IndexFunc(selected[service], func(d *input[appsv1.Deployment]) bool {
				return matched[d] == nil && suits(service, d.document.Name)
			})
			if i < 0 {
				continue
			}
			matched[selected[service][i]] = service
			service.claim()
			if len(selected[service]) > 1 {
				service.changed(specPath.Child("selector"), "matched several Deployments, and now matches only "+selected[service][i].document.Name)
			}
			delete(selected, service)
		}
	}
	return matched
}

// takeService takes all but the ports, which the containers have taken.
func takeService(service *input[corev1.Service], app *v1alpha1.Application) *v1alpha1.Service {
	if app.Spec.Port == nil {
		service.reject(Lost, "it has no port that the Application could serve")
		return nil
	}
	meta, from := &service.rest.ObjectMeta, &service.rest.Spec
	isExported := meta.UID != "" || !meta.CreationTimestamp.IsZero()
	var clusterIP string
	if from.ClusterIP == corev1.ClusterIPNone {
		clusterIP, from.ClusterIPs = take(&from.ClusterIP), nil
	} else if isExported {
		// The cluster chose these, and an adopted Service keeps them.
		from.ClusterIP, from.ClusterIPs, from.HealthCheckNodePort = "", nil, 0
	}
	take(&from.Selector)
	dismissOptional(&from.IPFamilyPolicy, corev1.IPFamilyPolicySingleStack)
	if from.IPFamilyPolicy == nil && len(from.IPFamilies) == 1 && isExported {
		take(&from.IPFamilies)
	}
	dismissOptional(&from.InternalTrafficPolicy, corev1.ServiceInternalTrafficPolicyCluster)
	dismissOptional(&from.AllocateLoadBalancerNodePorts, true)
	if config := from.SessionAffinityConfig; config != nil && config.ClientIP != nil {
		dismissOptional(&config.ClientIP.TimeoutSeconds, corev1.DefaultClientIPServiceAffinitySeconds)
	}

	name := meta.Name
	for _, key := range []string{nameLabel, managedByLabel} {
		value := fixedLabels(app)[key]
		if had, ok := meta.Labels[key]; ok && had != value {
			service.changed(metadataPath.Child("labels").Key(key), "is now "+value+", as on every child")
		}
		delete(meta.Labels, key)
	}
	service.dismissUnusedBookkeeping(meta, metadataPath)
	shape := v1alpha1.Service{
		Name:                     takeUnless(&name, app.Name),
		Type:                     takeUnless(&from.Type, corev1.ServiceTypeClusterIP),
		Labels:                   takeMap(&meta.Labels),
		Annotations:              takeMap(&meta.Annotations),
		SessionAffinity:          takeUnless(&from.SessionAffinity, corev1.ServiceAffinityNone),
		ExternalTrafficPolicy:    takeUnless(&from.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster),
		LoadBalancerClass:        ptr.Deref(take(&from.LoadBalancerClass), ""),
		LoadBalancerIP:           take(&from.LoadBalancerIP),
		IPFamilies:               take(&from.IPFamilies),
		IPFamilyPolicy:           ptr.Deref(take(&from.IPFamilyPolicy), ""),
		ClusterIP:                clusterIP,
		InternalTrafficPolicy:    ptr.Deref(take(&from.InternalTrafficPolicy), ""),
		TrafficDistribution:      ptr.Deref(take(&from.TrafficDistribution), ""),
		PublishNotReadyAddresses: take(&from.PublishNotReadyAddresses),
	}
	for _, cidr := range take(&from.LoadBalancerSourceRanges) {
		if network, err := netip.ParsePrefix(strings.TrimSpace(cidr)); err == nil {
			cidr = network.Masked().String()
		}
		shape.LoadBalancerSourceRanges = append(shape.LoadBalancerSourceRanges, cidr)
	}
	return unlessZero(shape)
}
