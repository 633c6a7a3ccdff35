package importer

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
)

const defaultContainerAnnotation = "kubectl.kubernetes.io/default-container"

// accounts has the ServiceAccounts by name.
type accounts = index[*corev1.ServiceAccount]

// pod is the Pod template of a Deployment, a Job or a CronJob.
type pod struct {
	*ledger
	rest, original *corev1.PodTemplateSpec
	path           *field.Path
	// isProcess is false for the Pod of a main Deployment.
	isProcess bool
}

func (p *pod) specPath() *field.Path { return p.path.Child("spec") }

// mainIndex is the place of the main container among the regular ones.
func (p *pod) mainIndex() int {
	for _, name := range []string{p.original.Annotations[defaultContainerAnnotation], p.document.Name} {
		if i := slices.IndexFunc(p.original.Spec.Containers, func(c corev1.Container) bool { return c.Name == name }); i >= 0 {
			return i
		}
	}
	return 0
}

// main returns the main container as it was, which is empty if the Pod has none.
func (p *pod) main() *corev1.Container {
	if len(p.original.Spec.Containers) == 0 {
		return &corev1.Container{}
	}
	return &p.original.Spec.Containers[p.mainIndex()]
}

func (p *pod) hasPorts() bool {
	return slices.ContainsFunc(p.original.Spec.Containers, func(c corev1.Container) bool { return len(c.Ports) > 0 })
}

// take moves the Pod into a spec, with the ports of its Service, which may be nil.
func (p *pod) take(spec *v1alpha1.ApplicationSpec, service *input[corev1.Service], accounts accounts) {
	p.dismissUnusedBookkeeping(&p.rest.ObjectMeta, p.path.Child("metadata"))
	spec.ServiceAccount = takeAccount(&p.rest.Spec, func(name string) *bool {
		if found := accounts.find(p.ledger, name); len(found) > 0 {
			return found[0].AutomountServiceAccountToken
		}
		return nil
	})
	p.takeContainers(spec, service)
	spec.PodOptions = takePodOptions(p.rest)
}

// takeAccount keeps the token that Kubernetes mounts unless the Pod or its
// account says otherwise.
func takeAccount(pod *corev1.PodSpec, accountMounts func(name string) *bool) *v1alpha1.ServiceAccount {
	name := cmp.Or(take(&pod.ServiceAccountName), take(&pod.DeprecatedServiceAccount), "default")
	mounts := ptr.Deref(cmp.Or(take(&pod.AutomountServiceAccountToken), accountMounts(name)), true)
	account := v1alpha1.ServiceAccount{Name: takeUnless(&name, "default")}
	if mountsByDefault := account.Name != ""; mounts != mountsByDefault {
		account.AutomountToken = &mounts
	}
	return unlessZero(account)
}

func takePodOptions(template *corev1.PodTemplateSpec) v1alpha1.PodOptions {
	pod := &template.Spec
	dismiss(&pod.RestartPolicy, corev1.RestartPolicyAlways)
	dismissOptional(&pod.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	dismissOptional(&pod.ShareProcessNamespace, false)
	dismissOptional(&pod.SetHostnameAsFQDN, false)
	dismissOptional(&pod.HostUsers, true)
	// Without the host's network the two mean the same.
	dismiss(&pod.DNSPolicy, corev1.DNSClusterFirst, corev1.DNSClusterFirstWithHostNet)

	options := v1alpha1.PodOptions{
		PodLabels:                     takeMap(&template.Labels),
		PodAnnotations:                takeMap(&template.Annotations),
		NodeSelector:                  take(&pod.NodeSelector),
		Tolerations:                   take(&pod.Tolerations),
		Affinity:                      take(&pod.Affinity),
		TopologySpreadConstraints:     take(&pod.TopologySpreadConstraints),
		PriorityClassName:             take(&pod.PriorityClassName),
		RuntimeClassName:              ptr.Deref(take(&pod.RuntimeClassName), ""),
		SchedulerName:                 takeUnless(&pod.SchedulerName, corev1.DefaultSchedulerName),
		TerminationGracePeriodSeconds: take(&pod.TerminationGracePeriodSeconds),
		DNSPolicy:                     take(&pod.DNSPolicy),
		DNSConfig:                     take(&pod.DNSConfig),
		EnableServiceLinks:            ptr.Deref(take(&pod.EnableServiceLinks), corev1.DefaultEnableServiceLinks),
	}
	for _, secret := range take(&pod.ImagePullSecrets) {
		if secret.Name != "" && !slices.Contains(options.ImagePullSecrets, secret) {
			options.ImagePullSecrets = append(options.ImagePullSecrets, secret)
		}
	}
	for _, alias := range take(&pod.HostAliases) {
		if i := slices.IndexFunc(options.HostAliases, func(a corev1.HostAlias) bool { return a.IP == alias.IP }); i >= 0 {
			options.HostAliases[i].Hostnames = append(options.HostAliases[i].Hostnames, alias.Hostnames...)
		} else {
			options.HostAliases = append(options.HostAliases, alias)
		}
	}
	return options
}
