package importer

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// container is what is left of one of a Pod's containers.
type container struct {
	*corev1.Container
	ledger *ledger
	path   *field.Path
	// ports are those that it has in the Application, and numbers those that it had, by name.
	ports   []v1alpha1.AdditionalPort
	numbers map[string]int32
}

// sortContainers picks the main container. Any other regular one becomes a sidecar.
func (p *pod) sortContainers() (main *container, sidecars, steps []*container) {
	template := p.rest
	for i := range template.Spec.InitContainers {
		c := &container{Container: &template.Spec.InitContainers[i], ledger: p.ledger, path: p.specPath().Child("initContainers").Index(i)}
		if ptr.Deref(c.RestartPolicy, "") != corev1.ContainerRestartPolicyAlways {
			steps = append(steps, c)
			continue
		}
		take(&c.RestartPolicy)
		if sidecars = append(sidecars, c); len(steps) > 0 {
			p.changed(c.path, "starts before the init containers, as every sidecar does")
		}
	}

	regular, chosen := template.Spec.Containers, p.mainIndex()
	main = &container{Container: &corev1.Container{}, ledger: p.ledger, path: p.specPath()}
	for i := range regular {
		c := &container{Container: &regular[i], ledger: p.ledger, path: p.specPath().Child("containers").Index(i)}
		if i == chosen {
			main = c
			continue
		}
		sidecars = append(sidecars, c)
		p.changed(c.path, "becomes a sidecar, which starts before the init containers and the main container")
	}
	return main, sidecars, steps
}

func (p *pod) takeContainers(spec *v1alpha1.ApplicationSpec, service *input[corev1.Service]) {
	main, sidecars, steps := p.sortContainers()
	takePorts(main, sidecars, service, !p.isProcess)
	volumes := p.takeVolumes(slices.Concat([]*container{main}, sidecars, steps))
	security := takePodSecurity(p.rest.Spec.SecurityContext, main)

	spec.ContainerName = takeUnless(&main.Name, "application")
	spec.Container = main.takeCommon(volumes)
	spec.Security = unlessZero(security.Security)
	probes := main.takeProbes()
	if len(main.ports) > 0 {
		spec.Port, spec.AdditionalPorts = &main.ports[0].Port, main.ports[1:]
		if probes.Readiness == nil && spec.Port.Protocol == "" && !p.isProcess {
			probes.Readiness = &v1alpha1.Probe{Disabled: true}
		}
	}
	spec.Probes = unlessZero(probes)

	for _, c := range sidecars {
		spec.Sidecars = append(spec.Sidecars, v1alpha1.Sidecar{
			Name: take(&c.Name), Container: c.takeCommon(volumes), Ports: c.ports, Probes: unlessZero(c.takeProbes()), Security: security.takeOther(c),
		})
	}
	for _, c := range steps {
		spec.InitContainers = append(spec.InitContainers, v1alpha1.InitContainer{Name: take(&c.Name), Container: c.takeCommon(volumes), Security: security.takeOther(c)})
	}
}

func (c *container) takeCommon(volumes map[string]*v1alpha1.Mount) v1alpha1.Container {
	dismiss(&c.TerminationMessagePath, corev1.TerminationMessagePathDefault)
	dismiss(&c.TerminationMessagePolicy, corev1.TerminationMessageReadFile, corev1.TerminationMessageFallbackToLogsOnError)
	if c.Lifecycle != nil {
		for _, hook := range []*corev1.LifecycleHandler{c.Lifecycle.PostStart, c.Lifecycle.PreStop} {
			if hook != nil && hook.HTTPGet != nil {
				hook.HTTPGet.Port = c.follow(hook.HTTPGet.Port)
			}
		}
	}
	env := c.takeEnv()
	return v1alpha1.Container{
		Image:           take(&c.Image),
		ImagePullPolicy: take(&c.ImagePullPolicy),
		Command:         take(&c.Command),
		Args:            take(&c.Args),
		WorkingDir:      take(&c.WorkingDir),
		Env:             env,
		EnvFrom:         take(&c.EnvFrom),
		Resources:       unlessZero(v1alpha1.Resources{Requests: take(&c.Resources.Requests), Limits: take(&c.Resources.Limits)}),
		Mounts:          c.takeMounts(volumes),
		Lifecycle:       unlessZero(ptr.Deref(take(&c.Lifecycle), corev1.Lifecycle{})),
	}
}
