package spec

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// HasMigrations reports whether the spec has a migration before or after its rollout.
func (e *Effective) HasMigrations() bool {
	return e.Migration != nil || e.PostMigration != nil
}

// HasProcesses reports whether the spec runs anything beside its main Deployment.
func (e *Effective) HasProcesses() bool {
	return e.HasMigrations() || len(e.Workers)+len(e.Schedules) > 0
}

// ChildName returns the name of a process's Deployment, Job or CronJob.
func (e *Effective) ChildName(process string) string {
	return e.Name + "-" + process
}

// PartsPolicyName is the name of the policies for the Pods outside the main Deployment.
// No Application's name has a dot, so no other Application's policy can have it.
func (e *Effective) PartsPolicyName() string {
	return e.Name + ".parts"
}

// ProcessesWithOwnPolicy belong to a release that is not out yet. They need its access
// while all other Pods still need that of the release before.
var ProcessesWithOwnPolicy = []string{v1alpha1.ProcessMigration, v1alpha1.ProcessCanary, v1alpha1.ProcessCheck}

// PolicyName is the name of the policies for the Pods of a process other than the main one.
func (e *Effective) PolicyName(process string) string {
	if slices.Contains(ProcessesWithOwnPolicy, process) {
		return e.Name + "." + process
	}
	return e.PartsPolicyName()
}

// AsWorker returns the spec of an Application that would run just the given worker,
// so that one builder serves every kind of Pod.
func (e *Effective) AsWorker(worker *v1alpha1.Worker) *Effective {
	p := e.asProcess(&worker.Process)
	p.Replicas, p.Autoscaling, p.ExternalScaling, p.Probes = worker.Replicas, worker.Autoscaling, worker.ExternalScaling, worker.Probes
	p.DisruptionBudget = worker.DisruptionBudget
	p.TerminationGracePeriodSeconds = cmp.Or(worker.TerminationGracePeriodSeconds, p.TerminationGracePeriodSeconds)
	if worker.Strategy != "" {
		p.Rollout = cmp.Or(p.Rollout, &v1alpha1.Rollout{})
		p.Rollout.Strategy = worker.Strategy
	}
	for _, port := range worker.Ports {
		p.AdditionalPorts = append(p.AdditionalPorts, v1alpha1.AdditionalPort{Port: v1alpha1.Port{Name: port.Name, ContainerPort: port.ContainerPort, Protocol: port.Protocol}})
	}
	return p
}

// AsTask is [Effective.AsWorker] for a command that runs to completion.
func (e *Effective) AsTask(task *v1alpha1.Process) *Effective {
	p := e.asProcess(task)
	if p.Lifecycle != nil {
		p.Lifecycle.PreStop = nil
		if p.Lifecycle.PostStart == nil {
			p.Lifecycle = nil
		}
	}
	return p
}

// AsMigration is [Effective.AsTask] without persistent claims. The old Pods still
// hold those, perhaps on another node, and would wait for the migration for ever.
func (e *Effective) AsMigration(task *v1alpha1.Process) *Effective {
	p := e.AsTask(task)
	for _, container := range p.Containers() {
		container.Mounts = slices.DeleteFunc(container.Mounts, func(m v1alpha1.Mount) bool { return m.PersistentVolumeClaim != nil })
	}
	return p
}

func (e *Effective) asProcess(process *v1alpha1.Process) *Effective {
	shared := e.ApplicationSpec
	shared.Migration, shared.PostMigration, shared.Workers, shared.Schedules = nil, nil, nil, nil
	shared.Port, shared.AdditionalPorts, shared.Probes, shared.Service, shared.Routes = nil, nil, nil, nil, nil
	if e.HasCanary() {
		shared.Rollout = new(*e.Rollout)
		shared.Rollout.Canary = nil
	}
	p := &Effective{Name: e.Name, Namespace: e.Namespace, ApplicationSpec: *shared.DeepCopy(), Pin: e.Pin}
	p.repeatMountSources()
	if process.Omit != nil {
		p.omit(process.Omit)
	}
	p.override(process)
	return p
}

// repeatMountSources gives each mount of a shared volume its source, because the
// one that has it may be left out.
func (e *Effective) repeatMountSources() {
	sources := map[string]v1alpha1.MountSource{}
	for _, container := range e.Containers() {
		for _, mount := range container.Mounts {
			if mount.Name != "" && cmp.Or(mount.ConfigMap != nil, mount.Secret != nil, mount.PersistentVolumeClaim != nil, mount.EmptyDir != nil, mount.Projected != nil, mount.CSI != nil) {
				sources[mount.Name] = mount.MountSource
			}
		}
	}
	for _, container := range e.Containers() {
		for i, mount := range container.Mounts {
			if source, shared := sources[mount.Name]; shared {
				container.Mounts[i].MountSource = source
			}
		}
	}
}

func (e *Effective) omit(omit *v1alpha1.Omit) {
	e.Sidecars = slices.DeleteFunc(e.Sidecars, func(c v1alpha1.Sidecar) bool { return slices.Contains(omit.Sidecars, c.Name) })
	e.InitContainers = slices.DeleteFunc(e.InitContainers, func(c v1alpha1.InitContainer) bool { return slices.Contains(omit.InitContainerNames, c.Name) })
	e.Env = slices.DeleteFunc(e.Env, func(v corev1.EnvVar) bool { return slices.Contains(omit.Env, v.Name) })
	maps.DeleteFunc(e.PodLabels, func(key, _ string) bool { return slices.Contains(omit.PodLabels, key) })
	e.Mounts = slices.DeleteFunc(e.Mounts, func(m v1alpha1.Mount) bool {
		return slices.Contains(omit.Mounts, m.MountPath) || m.Name != "" && slices.Contains(omit.Mounts, m.Name)
	})
}

func (e *Effective) override(process *v1alpha1.Process) {
	e.Image, e.Resources = cmp.Or(process.Image, e.Image), cmp.Or(process.Resources, e.Resources)
	// The inherited args were meant for another command.
	if len(process.Command) > 0 {
		e.Command, e.Args = process.Command, nil
	}
	if process.Args != nil {
		e.Args = process.Args
	}
	// A variable keeps its place, so that later ones can still refer to it.
	for _, variable := range process.Env {
		if i := slices.IndexFunc(e.Env, func(v corev1.EnvVar) bool { return v.Name == variable.Name }); i >= 0 {
			e.Env[i] = variable
		} else {
			e.Env = append(e.Env, variable)
		}
	}
	if process.EnvFrom != nil {
		e.EnvFrom = process.EnvFrom
	}
	if process.NodeSelector != nil {
		e.NodeSelector = process.NodeSelector
	}
	if process.Tolerations != nil {
		e.Tolerations = process.Tolerations
	}
	e.PodLabels, e.PodAnnotations = labels.Merge(e.PodLabels, process.PodLabels), labels.Merge(e.PodAnnotations, process.PodAnnotations)
}
