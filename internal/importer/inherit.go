package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// processPod is a Pod that is to inherit from an Application. What a process can say is
// taken out of both specs, and whatever still differs at the end is reported.
type processPod struct {
	*pod
	app string
	// own is the spec that the Pod would have as an Application of its own.
	own, inherited v1alpha1.ApplicationSpec
	noClaims       bool
}

func newProcessPod(p *pod, app *v1alpha1.Application, accounts accounts) *processPod {
	p.isProcess = true
	main := app.Spec.DeepCopy()
	h := &processPod{pod: p, app: app.Name, inherited: v1alpha1.ApplicationSpec{
		Container: main.Container, ContainerName: main.ContainerName, Security: main.Security, ServiceAccount: main.ServiceAccount,
		Sidecars: main.Sidecars, InitContainers: main.InitContainers, PodOptions: main.PodOptions,
	}}
	p.take(&h.own, nil, accounts)
	spellOut(&h.own)
	spellOut(&h.inherited)
	h.followContainerName()
	return h
}

// spellOut writes a spec in the one form in which equal Pods have equal specs.
func spellOut(spec *v1alpha1.ApplicationSpec) {
	spec.ContainerName = cmp.Or(spec.ContainerName, "application")
	account := cmp.Or(spec.ServiceAccount, &v1alpha1.ServiceAccount{})
	account.AutomountToken = cmp.Or(account.AutomountToken, new(account.Name != ""))
	spec.ServiceAccount = account

	sources := map[string]v1alpha1.MountSource{}
	for _, c := range containersOf(spec) {
		for _, mount := range c.Mounts {
			if unlessZero(mount.MountSource) != nil {
				sources[mount.Name] = mount.MountSource
			}
		}
	}
	for _, c := range containersOf(spec) {
		for i := range c.Mounts {
			c.Mounts[i].MountSource = sources[c.Mounts[i].Name]
		}
	}
	for _, sidecar := range spec.Sidecars {
		for i, port := range sidecar.Ports {
			sidecar.Ports[i] = v1alpha1.AdditionalPort{Port: v1alpha1.Port{Name: port.Name, ContainerPort: port.ContainerPort, Protocol: port.Protocol}}
		}
	}
}

func containersOf(spec *v1alpha1.ApplicationSpec) []*v1alpha1.Container {
	all := []*v1alpha1.Container{&spec.Container}
	for i := range spec.Sidecars {
		all = append(all, &spec.Sidecars[i].Container)
	}
	for i := range spec.InitContainers {
		all = append(all, &spec.InitContainers[i].Container)
	}
	return all
}

// followContainerName gives the main container the Application's name for it, wherever the Pod refers to it.
func (h *processPod) followContainerName() {
	old, name := take(&h.own.ContainerName), take(&h.inherited.ContainerName)
	if old == name {
		return
	}
	h.changed(h.mainPath().Child("name"), "is now "+name)
	if h.own.PodAnnotations[defaultContainerAnnotation] == old {
		h.own.PodAnnotations[defaultContainerAnnotation] = name
	}
	for _, c := range containersOf(&h.own) {
		for _, variable := range c.Env {
			if from := variable.ValueFrom; from != nil && from.ResourceFieldRef != nil && from.ResourceFieldRef.ContainerName == old {
				from.ResourceFieldRef.ContainerName = name
			}
		}
	}
}

func (h *processPod) mainPath() *field.Path {
	return h.specPath().Child("containers").Index(h.mainIndex())
}

// dropClaims leaves out what a migration does not inherit.
func (h *processPod) dropClaims() {
	h.noClaims = true
	for _, c := range containersOf(&h.inherited) {
		c.Mounts = slices.DeleteFunc(c.Mounts, func(m v1alpha1.Mount) bool { return m.PersistentVolumeClaim != nil })
	}
}

// takeProcess returns the least that turns the inherited Pod into this one.
func (h *processPod) takeProcess() v1alpha1.Process {
	var (
		process        v1alpha1.Process
		omit           v1alpha1.Omit
		own, inherited = &h.own, &h.inherited
	)
	process.Command, process.Args = h.takeCommand()
	process.Env, omit.Env = overrideEnv(take(&own.Env), take(&inherited.Env))
	// An empty value is not the same as none: it replaces the inherited one.
	if sources, differs := override(&own.EnvFrom, &inherited.EnvFrom); differs {
		process.EnvFrom = append([]corev1.EnvFromSource{}, sources...)
	}
	if resources, differs := override(&own.Resources, &inherited.Resources); differs {
		process.Resources = cmp.Or(resources, &v1alpha1.Resources{})
	}
	if tolerations, differs := override(&own.Tolerations, &inherited.Tolerations); differs {
		process.Tolerations = append([]corev1.Toleration{}, tolerations...)
	}
	if selector, differs := override(&own.NodeSelector, &inherited.NodeSelector); differs {
		process.NodeSelector = map[string]string{}
		maps.Copy(process.NodeSelector, selector)
	}
	process.PodLabels, omit.PodLabels = overrideEntries(take(&own.PodLabels), take(&inherited.PodLabels))
	process.PodAnnotations = h.takeAnnotations()
	omit.Mounts = h.omitMounts(take(&own.Mounts), take(&inherited.Mounts))
	omit.Sidecars = omitContainers(h, take(&own.Sidecars), take(&inherited.Sidecars), func(c v1alpha1.Sidecar) string { return c.Name })
	omit.InitContainerNames = omitContainers(h, take(&own.InitContainers), take(&inherited.InitContainers), func(c v1alpha1.InitContainer) string { return c.Name })
	process.Omit = unlessZero(omit)
	h.reportTheRest()
	return process
}

// override takes a value out of both specs, and returns the Pod's own.
func override[T any](own, inherited *T) (value T, differs bool) {
	value = take(own)
	return value, !equality.Semantic.DeepEqual(value, take(inherited))
}

func (h *processPod) takeCommand() (command, args []string) {
	command, otherCommand := override(&h.own.Command, &h.inherited.Command)
	args, otherArgs := override(&h.own.Args, &h.inherited.Args)
	switch {
	case otherCommand && len(command) > 0:
		return command, slices.Concat(args)
	case otherCommand:
		h.note(h.mainPath().Child("command"), Lost, "the command of "+h.app+" runs in place of the image's entrypoint; set command to that entrypoint")
	}
	if !otherArgs {
		return nil, nil
	}
	return nil, append([]string{}, args...)
}

// overrideEnv returns the variables to set and to omit. An inherited variable keeps its
// place, so one that must come after another for a $(REFERENCE) is omitted and set again.
func overrideEnv(own, inherited []corev1.EnvVar) (set []corev1.EnvVar, omit []string) {
	place := map[string]int{}
	for i, variable := range inherited {
		place[variable.Name] = i
	}
	stays := map[string]bool{}
	for i, variable := range own {
		at, isInherited := place[variable.Name]
		stays[variable.Name] = isInherited && !slices.ContainsFunc(own[:i], func(earlier corev1.EnvVar) bool {
			return (refersTo(variable, earlier) || refersTo(earlier, variable)) && (!stays[earlier.Name] || place[earlier.Name] > at)
		})
		if !stays[variable.Name] || !equality.Semantic.DeepEqual(variable, inherited[at]) {
			set = append(set, variable)
		}
	}
	for _, variable := range inherited {
		if !stays[variable.Name] {
			omit = append(omit, variable.Name)
		}
	}
	return set, omit
}

func refersTo(variable, other corev1.EnvVar) bool {
	return strings.Contains(variable.Value, "$(") && slices.Contains(references(variable.Value), other.Name)
}

// overrideEntries returns the labels or annotations to add, and the keys of the inherited ones that the Pod lacks.
func overrideEntries(own, inherited map[string]string) (add map[string]string, lacks []string) {
	for _, key := range slices.Sorted(maps.Keys(inherited)) {
		if had, ok := own[key]; !ok {
			lacks = append(lacks, key)
		} else if had == inherited[key] {
			delete(own, key)
		}
	}
	return own, lacks
}

// takeAnnotations returns the annotations to add. None can be left out.
func (h *processPod) takeAnnotations() map[string]string {
	add, gained := overrideEntries(take(&h.own.PodAnnotations), take(&h.inherited.PodAnnotations))
	if len(gained) > 0 {
		h.changed(h.path.Child("metadata", "annotations"), "gains those of "+h.app+": "+strings.Join(gained, ", "))
	}
	return add
}

// omitMounts returns the paths of the inherited mounts that the Pod did not have.
func (h *processPod) omitMounts(own, inherited []v1alpha1.Mount) (omit []string) {
	kept := map[string]bool{}
	for _, mount := range own {
		path := h.mainPath().Child("volumeMounts").Index(slices.IndexFunc(h.main().VolumeMounts, func(m corev1.VolumeMount) bool {
			return "/"+strings.TrimPrefix(m.MountPath, "/") == mount.MountPath
		}))
		i := slices.IndexFunc(inherited, func(m v1alpha1.Mount) bool {
			return m.MountPath == mount.MountPath && m.SubPath == mount.SubPath && equality.Semantic.DeepEqual(m.MountSource, mount.MountSource)
		})
		switch {
		case h.noClaims && mount.PersistentVolumeClaim != nil:
			h.note(path, Lost, "a migration gets no persistent claim, since the old Pods still hold it")
		case i < 0:
			h.note(path, Lost, "a process has only the mounts of "+h.app+", which does not have this at "+mount.MountPath)
		default:
			kept[mount.MountPath] = true
			if mount.ReadOnly != inherited[i].ReadOnly {
				h.reportInherited(path.Child("readOnly"), mount.ReadOnly, inherited[i].ReadOnly)
			}
			if mount.Name != inherited[i].Name {
				h.changed(path.Child("name"), "is now "+inherited[i].Name)
			}
		}
	}
	for _, mount := range inherited {
		if !kept[mount.MountPath] {
			omit = append(omit, mount.MountPath)
		}
	}
	return omit
}

// omitContainers returns the names of the inherited sidecars or init containers that the Pod did not have.
func omitContainers[T any](h *processPod, own, inherited []T, nameOf func(T) string) (omit []string) {
	find := func(containers []T, c T) int {
		return slices.IndexFunc(containers, func(other T) bool { return nameOf(other) == nameOf(c) })
	}
	latest := 0
	for _, c := range own {
		path, i := h.pathOf(nameOf(c)), find(inherited, c)
		if i < 0 {
			h.notes = slices.DeleteFunc(h.notes, func(f Finding) bool { return strings.HasPrefix(f.Path, path.String()) })
			h.note(path, Lost, "a process has only the containers of "+h.app+", which has no "+nameOf(c)+" of this kind")
			continue
		}
		if fields := differences(c, inherited[i]); len(fields) > 0 {
			h.note(path, Lost, "is now the "+nameOf(c)+" of "+h.app+", which differs in "+strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
		if latest = max(latest, i); i < latest {
			h.changed(path, "now starts earlier, in the order of "+h.app)
		}
	}
	for _, c := range inherited {
		if find(own, c) < 0 {
			omit = append(omit, nameOf(c))
		}
	}
	return omit
}

func (h *processPod) pathOf(container string) *field.Path {
	named := func(c corev1.Container) bool { return c.Name == container }
	if i := slices.IndexFunc(h.original.Spec.InitContainers, named); i >= 0 {
		return h.specPath().Child("initContainers").Index(i)
	}
	return h.specPath().Child("containers").Index(slices.IndexFunc(h.original.Spec.Containers, named))
}
