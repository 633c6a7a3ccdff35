package validation

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	// The CRD's rule for a time zone looks it up, also where the system has no such files.
	_ "time/tzdata"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// processes checks the migrations, workers, schedules and checks against what they inherit.
func (c *checker) processes(spec *v1alpha1.ApplicationSpec) {
	if spec.Migration != nil {
		c.process(specPath.Child("migration"), &spec.Migration.Process, spec)
	}
	if spec.PostMigration != nil {
		c.process(specPath.Child("postMigration"), &spec.PostMigration.Process, spec)
	}
	for i := range spec.Workers {
		path := specPath.Child("workers").Index(i)
		c.process(path, &spec.Workers[i].Process, spec)
		c.worker(path, &spec.Workers[i], spec)
		c.metrics(path, spec.Workers[i].Autoscaling, spec)
	}
	for i := range spec.Schedules {
		c.process(specPath.Child("schedules").Index(i), &spec.Schedules[i].Process, spec)
	}
	for i, step := range ptr.Deref(ptr.Deref(spec.Rollout, v1alpha1.Rollout{}).Canary, v1alpha1.Canary{}).Steps {
		if step.Check != nil {
			c.process(specPath.Child("rollout", "canary", "steps").Index(i).Child("check"), &step.Check.Process, spec)
		}
	}
}

func (c *checker) process(path *field.Path, process *v1alpha1.Process, spec *v1alpha1.ApplicationSpec) {
	c.envKeys(path.Child("env"), process.Env)
	c.resources(path.Child("resources"), ptr.Deref(process.Resources, v1alpha1.Resources{}))
	for name, entries := range map[string]map[string]string{"podLabels": process.PodLabels, "podAnnotations": process.PodAnnotations, "nodeSelector": process.NodeSelector} {
		for key := range entries {
			c.qualifiedName(path.Child(name), strings.ToLower(key))
		}
	}

	omit, path := ptr.Deref(process.Omit, v1alpha1.Omit{}), path.Child("omit")
	c.add(unknown(path.Child("sidecars"), omit.Sidecars, spec.Sidecars, func(s v1alpha1.Sidecar, name string) bool { return s.Name == name })...)
	c.add(unknown(path.Child("initContainerNames"), omit.InitContainerNames, spec.InitContainers, func(s v1alpha1.InitContainer, name string) bool { return s.Name == name })...)
	c.add(unknown(path.Child("env"), omit.Env, spec.Env, func(v corev1.EnvVar, name string) bool { return v.Name == name })...)
	c.add(unknown(path.Child("podLabels"), omit.PodLabels, slices.Collect(maps.Keys(spec.PodLabels)), func(key, name string) bool { return key == name })...)
	c.add(unknown(path.Child("mounts"), omit.Mounts, spec.Mounts, func(m v1alpha1.Mount, name string) bool { return m.MountPath == name || m.Name == name && name != "" })...)
}

// unknown refuses each name that no item has, since a slip would leave the item in.
func unknown[T any](path *field.Path, names []string, items []T, isNamed func(T, string) bool) field.ErrorList {
	var errs field.ErrorList
	for i, name := range names {
		if !slices.ContainsFunc(items, func(item T) bool { return isNamed(item, name) }) {
			errs = append(errs, field.Invalid(path.Index(i), name, "the Application has nothing of this name to leave out"))
		}
	}
	return errs
}

// worker has the rules that the CRD has for the main Pod.
func (c *checker) worker(path *field.Path, worker *v1alpha1.Worker, spec *v1alpha1.ApplicationSpec) {
	resources, lifecycles := []*v1alpha1.Resources{cmp.Or(worker.Resources, spec.Resources)}, []*corev1.Lifecycle{spec.Lifecycle}
	for _, sidecar := range spec.Sidecars {
		if slices.Contains(ptr.Deref(worker.Omit, v1alpha1.Omit{}).Sidecars, sidecar.Name) {
			continue
		}
		resources, lifecycles = append(resources, sidecar.Resources), append(lifecycles, sidecar.Lifecycle)
		for i, port := range worker.Ports {
			if slices.ContainsFunc(sidecar.Ports, func(p v1alpha1.AdditionalPort) bool {
				return p.Name == port.Name || p.ContainerPort == port.ContainerPort
			}) {
				c.add(field.Invalid(path.Child("ports").Index(i), port.Name, "the sidecar "+sidecar.Name+" has a port of this name or number"))
			}
		}
	}

	if scaling := worker.Autoscaling; scaling != nil {
		for name, used := range map[corev1.ResourceName]bool{
			corev1.ResourceCPU:    scaling.CPUUtilization != nil || scaling.MemoryUtilization == nil && len(scaling.Metrics) == 0,
			corev1.ResourceMemory: scaling.MemoryUtilization != nil,
		} {
			if used && slices.ContainsFunc(resources, func(r *v1alpha1.Resources) bool { return !requests(r, name) }) {
				c.add(field.Forbidden(path.Child("autoscaling", string(name)+"Utilization"),
					"scaling on "+string(name)+" needs resources.requests."+string(name)+" on the worker and on each of its sidecars"))
			}
		}
	}

	if grace := worker.TerminationGracePeriodSeconds; grace != nil && slices.ContainsFunc(lifecycles, func(l *corev1.Lifecycle) bool { return longestSleep(l) > *grace }) {
		c.add(field.Invalid(path.Child("terminationGracePeriodSeconds"), *grace, "must be at least as long as each inherited lifecycle sleep"))
	}
}

// requests is also true for a limit, which the request defaults to.
func requests(resources *v1alpha1.Resources, name corev1.ResourceName) bool {
	all := ptr.Deref(resources, v1alpha1.Resources{})
	_, requested := all.Requests[name]
	_, limited := all.Limits[name]
	return requested || limited
}

func longestSleep(lifecycle *corev1.Lifecycle) int64 {
	var seconds int64
	hooks := ptr.Deref(lifecycle, corev1.Lifecycle{})
	for _, hook := range []*corev1.LifecycleHandler{hooks.PostStart, hooks.PreStop} {
		if hook != nil && hook.Sleep != nil {
			seconds = max(seconds, hook.Sleep.Seconds)
		}
	}
	return seconds
}
