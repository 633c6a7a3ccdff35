package validation

import (
	"iter"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	kubevalidation "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// The rules in this file are the ones that the CRD lacks. Most would exceed the
// API server's cost limit for CEL, or the room in the CRD. Adding one of the
// others would tighten a CRD under which objects are already stored.

var specPath = field.NewPath("spec")

type checker struct {
	errs field.ErrorList
}

func (c *checker) add(errs ...*field.Error) { c.errs = append(c.errs, errs...) }

// checkBeyondCRD checks a spec that the CRD accepts.
func checkBeyondCRD(spec *v1alpha1.ApplicationSpec) field.ErrorList {
	var c checker
	for path, container := range containers(spec) {
		c.envKeys(path.Child("env"), container.Env)
		c.resources(path.Child("resources"), ptr.Deref(container.Resources, v1alpha1.Resources{}))
		for i := range container.Mounts {
			c.mount(path.Child("mounts").Index(i), &container.Mounts[i])
		}
	}
	c.processes(spec)
	c.metrics(specPath, spec.Autoscaling, spec)
	c.sharedVolumes(spec)
	c.sidecarSleeps(spec)
	c.qualifiedNames(spec)
	c.topologySpread(spec.TopologySpreadConstraints)
	c.affinity(ptr.Deref(spec.Affinity, corev1.Affinity{}))
	c.peers(ptr.Deref(spec.Access, v1alpha1.Access{}))
	return c.errs
}

// containers yields the main container, the init containers and the sidecars, with their paths.
func containers(spec *v1alpha1.ApplicationSpec) iter.Seq2[*field.Path, *v1alpha1.Container] {
	return func(yield func(*field.Path, *v1alpha1.Container) bool) {
		more := yield(specPath, &spec.Container)
		for i := range spec.InitContainers {
			more = more && yield(specPath.Child("initContainers").Index(i), &spec.InitContainers[i].Container)
		}
		for i := range spec.Sidecars {
			more = more && yield(specPath.Child("sidecars").Index(i), &spec.Sidecars[i].Container)
		}
	}
}

func (c *checker) envKeys(path *field.Path, env []corev1.EnvVar) {
	for i, variable := range env {
		if variable.ValueFrom == nil {
			continue
		}
		if ref := variable.ValueFrom.ConfigMapKeyRef; ref != nil {
			c.dataKey(path.Index(i).Child("valueFrom", "configMapKeyRef", "key"), ref.Key)
		}
		if ref := variable.ValueFrom.SecretKeyRef; ref != nil {
			c.dataKey(path.Index(i).Child("valueFrom", "secretKeyRef", "key"), ref.Key)
		}
	}
}

// dataKey checks a key of a ConfigMap or Secret.
func (c *checker) dataKey(path *field.Path, key string) {
	if len(kubevalidation.IsConfigMapKey(key)) > 0 {
		c.add(field.Invalid(path, key, "must be at most 253 letters, digits, '-', '_' or '.', and may not be '.' or start with '..'"))
	}
}

// resources has the rules that CEL cannot run, because it cannot read a map that allows `cpu: 0.5`.
func (c *checker) resources(path *field.Path, resources v1alpha1.Resources) {
	for name, limit := range resources.Limits {
		c.resourceName(path.Child("limits"), name)
		if isCounted(name) && limit.MilliValue()%1000 != 0 {
			c.add(field.Invalid(path.Child("limits"), string(name), "this resource comes only in whole numbers"))
		}
	}
	for name, request := range resources.Requests {
		c.resourceName(path.Child("requests"), name)
		if limit, limited := resources.Limits[name]; limited && request.Cmp(limit) > 0 {
			c.add(field.Invalid(path.Child("requests"), string(name), "each request must be at most its limit"))
			continue
		}
		if isExtended(name) && !request.Equal(resources.Limits[name]) {
			c.add(field.Invalid(path.Child("requests"), string(name), "this resource cannot be overcommitted, and needs a limit equal to its request"))
		}
	}
}

func (c *checker) resourceName(path *field.Path, name corev1.ResourceName) {
	switch {
	case isExtended(name):
		c.qualifiedName(path, string(name))
	case name != corev1.ResourceCPU && name != corev1.ResourceMemory && name != corev1.ResourceEphemeralStorage:
		c.add(field.Invalid(path, string(name), "a resource must be cpu, memory, ephemeral-storage, hugepages-<size>, or have a domain as nvidia.com/gpu does"))
	}
}

func isExtended(name corev1.ResourceName) bool {
	return strings.Contains(string(name), "/") || strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

// isCounted is true for a device such as nvidia.com/gpu. Kubernetes exempts its own domain.
func isCounted(name corev1.ResourceName) bool {
	return strings.Contains(string(name), "/") && !strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
}

func (c *checker) mount(path *field.Path, mount *v1alpha1.Mount) {
	// The CRD has the same limit in characters.
	const maxPathBytes = 1024
	if len(mount.MountPath) > maxPathBytes {
		c.add(field.TooLong(path.Child("mountPath"), "", maxPathBytes))
	}
	if mount.CSI != nil && len(mount.CSI.Driver) > kubevalidation.DNS1123SubdomainMaxLength {
		c.add(field.TooLong(path.Child("csi", "driver"), "", kubevalidation.DNS1123SubdomainMaxLength))
	}
	keys := func(path *field.Path, items []corev1.KeyToPath) {
		for i, item := range items {
			c.dataKey(path.Child("items").Index(i).Child("key"), item.Key)
		}
	}
	if mount.ConfigMap != nil {
		keys(path.Child("configMap"), mount.ConfigMap.Items)
	}
	if mount.Secret != nil {
		keys(path.Child("secret"), mount.Secret.Items)
	}
	for i, source := range ptr.Deref(mount.Projected, corev1.ProjectedVolumeSource{}).Sources {
		path := path.Child("projected", "sources").Index(i)
		if source.ConfigMap != nil {
			keys(path.Child("configMap"), source.ConfigMap.Items)
		}
		if source.Secret != nil {
			keys(path.Child("secret"), source.Secret.Items)
		}
	}
}

func (c *checker) sharedVolumes(spec *v1alpha1.ApplicationSpec) {
	sources := map[string]*v1alpha1.MountSource{}
	for path, container := range containers(spec) {
		for i := range container.Mounts {
			mount := &container.Mounts[i]
			switch first := sources[mount.Name]; {
			case mount.Name == "" || equality.Semantic.DeepEqual(mount.MountSource, v1alpha1.MountSource{}):
			case first == nil:
				sources[mount.Name] = &mount.MountSource
			case !equality.Semantic.DeepEqual(first, &mount.MountSource):
				c.add(field.Invalid(path.Child("mounts").Index(i).Child("name"), mount.Name,
					"mounts of one name share a volume, so they must have the same source or none"))
			}
		}
	}
}

// sidecarSleeps is the rule that the CRD has for the main container.
func (c *checker) sidecarSleeps(spec *v1alpha1.ApplicationSpec) {
	limit := ptr.Deref(spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	for i := range spec.Sidecars {
		lifecycle := ptr.Deref(spec.Sidecars[i].Lifecycle, corev1.Lifecycle{})
		for name, hook := range map[string]*corev1.LifecycleHandler{"postStart": lifecycle.PostStart, "preStop": lifecycle.PreStop} {
			if hook != nil && hook.Sleep != nil && hook.Sleep.Seconds > limit {
				c.add(field.Invalid(specPath.Child("sidecars").Index(i).Child("lifecycle", name, "sleep", "seconds"), hook.Sleep.Seconds,
					"must be at most terminationGracePeriodSeconds, which is 30 by default"))
			}
		}
	}
}

// qualifiedNames checks the keys of labels and annotations, and the ports' appProtocol.
func (c *checker) qualifiedNames(spec *v1alpha1.ApplicationSpec) {
	keys := func(path *field.Path, entries map[string]string) {
		for key := range entries {
			c.qualifiedName(path, strings.ToLower(key))
		}
	}
	ports := func(path *field.Path, ports []v1alpha1.AdditionalPort) {
		for i, port := range ports {
			c.qualifiedName(path.Index(i).Child("appProtocol"), port.AppProtocol)
		}
	}
	keys(specPath.Child("labels"), spec.Labels)
	keys(specPath.Child("podLabels"), spec.PodLabels)
	keys(specPath.Child("podAnnotations"), spec.PodAnnotations)
	keys(specPath.Child("nodeSelector"), spec.NodeSelector)
	if spec.Service != nil {
		keys(specPath.Child("service", "labels"), spec.Service.Labels)
		keys(specPath.Child("service", "annotations"), spec.Service.Annotations)
		c.qualifiedName(specPath.Child("service", "loadBalancerClass"), spec.Service.LoadBalancerClass)
	}
	if spec.ServiceAccount != nil {
		keys(specPath.Child("serviceAccount", "annotations"), spec.ServiceAccount.Annotations)
	}
	for i, route := range spec.Routes {
		keys(specPath.Child("routes").Index(i).Child("annotations"), route.Annotations)
	}
	if spec.Port != nil {
		c.qualifiedName(specPath.Child("port", "appProtocol"), spec.Port.AppProtocol)
	}
	ports(specPath.Child("additionalPorts"), spec.AdditionalPorts)
	for i := range spec.Sidecars {
		ports(specPath.Child("sidecars").Index(i).Child("ports"), spec.Sidecars[i].Ports)
	}
}

// qualifiedName checks a name such as example.com/gpu. The CRD checks its form,
// but not the length of each part.
func (c *checker) qualifiedName(path *field.Path, name string) {
	if name != "" && len(kubevalidation.IsQualifiedName(name)) > 0 {
		c.add(field.Invalid(path, name, "must be at most 63 characters, which may follow a domain of at most 253 and '/'"))
	}
}

func (c *checker) topologySpread(constraints []corev1.TopologySpreadConstraint) {
	for i, constraint := range constraints {
		path := specPath.Child("topologySpreadConstraints").Index(i)
		c.selector(path.Child("labelSelector"), constraint.LabelSelector)
		if constraint.MinDomains != nil && constraint.WhenUnsatisfiable != corev1.DoNotSchedule {
			c.add(field.Forbidden(path.Child("minDomains"), "needs whenUnsatisfiable DoNotSchedule"))
		}
	}
}

func (c *checker) affinity(affinity corev1.Affinity) {
	term := func(path *field.Path, term corev1.PodAffinityTerm) {
		c.selector(path.Child("labelSelector"), term.LabelSelector)
		c.selector(path.Child("namespaceSelector"), term.NamespaceSelector)
	}
	terms := func(path *field.Path, pods corev1.PodAffinity) {
		for i, required := range pods.RequiredDuringSchedulingIgnoredDuringExecution {
			term(path.Child("requiredDuringSchedulingIgnoredDuringExecution").Index(i), required)
		}
		for i, preferred := range pods.PreferredDuringSchedulingIgnoredDuringExecution {
			term(path.Child("preferredDuringSchedulingIgnoredDuringExecution").Index(i).Child("podAffinityTerm"), preferred.PodAffinityTerm)
		}
	}
	terms(specPath.Child("affinity", "podAffinity"), ptr.Deref(affinity.PodAffinity, corev1.PodAffinity{}))
	terms(specPath.Child("affinity", "podAntiAffinity"), corev1.PodAffinity(ptr.Deref(affinity.PodAntiAffinity, corev1.PodAntiAffinity{})))
}

func (c *checker) peers(access v1alpha1.Access) {
	for i, peer := range ptr.Deref(access.Inbound, v1alpha1.Inbound{}).From {
		c.selector(specPath.Child("access", "inbound", "from").Index(i).Child("podSelector"), peer.PodSelector)
	}
	for i, peer := range ptr.Deref(access.Outbound, v1alpha1.Outbound{}).To {
		c.selector(specPath.Child("access", "outbound", "to").Index(i).Child("podSelector"), peer.PodSelector)
	}
}

// selector checks a label selector whole. The CRD leaves out the keys of
// matchLabels and the values of matchExpressions, and allows Gt and Lt.
func (c *checker) selector(path *field.Path, selector *metav1.LabelSelector) {
	c.add(metavalidation.ValidateLabelSelector(selector, metavalidation.LabelSelectorValidationOptions{}, path)...)
}
