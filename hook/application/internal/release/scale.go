package release

import (
	"slices"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// scaledAs returns the release with what another spec says of the fields that belong to no
// release: sizes, budgets and labels. A worker or a schedule that the other spec lacks keeps its own.
func (r Release) scaledAs(other *v1alpha1.ApplicationSpec) Release {
	s := &r.Spec
	s.Replicas, s.Autoscaling, s.ExternalScaling, s.Suspend = other.Replicas, other.Autoscaling, other.ExternalScaling, other.Suspend
	s.DisruptionBudget, s.Labels = other.DisruptionBudget, other.Labels
	s.Workers, s.Schedules = slices.Clone(s.Workers), slices.Clone(s.Schedules)
	for _, asked := range other.Workers {
		if i := slices.IndexFunc(s.Workers, func(w v1alpha1.Worker) bool { return w.Name == asked.Name }); i >= 0 {
			s.Workers[i].Replicas, s.Workers[i].Autoscaling, s.Workers[i].ExternalScaling = asked.Replicas, asked.Autoscaling, asked.ExternalScaling
			s.Workers[i].DisruptionBudget = asked.DisruptionBudget
		}
	}
	for _, asked := range other.Schedules {
		if i := slices.IndexFunc(s.Schedules, func(schedule v1alpha1.Schedule) bool { return schedule.Name == asked.Name }); i >= 0 {
			s.Schedules[i].Suspend = asked.Suspend
		}
	}
	return r
}

// unscaled returns the release without any size, budget or labels.
func (r Release) unscaled() Release {
	var none v1alpha1.ApplicationSpec
	for i := range r.Spec.Workers {
		none.Workers = append(none.Workers, v1alpha1.Worker{Name: r.Spec.Workers[i].Name})
	}
	for i := range r.Spec.Schedules {
		none.Schedules = append(none.Schedules, v1alpha1.Schedule{Name: r.Spec.Schedules[i].Name})
	}
	return r.scaledAs(&none)
}

// sizes returns how many Pods each workload needs.
func (c *candidate) sizes() map[string]int32 {
	sizes := map[string]int32{}
	for i := range c.workloads {
		sizes[c.workloads[i].Name] = c.workloads[i].Scale.MinReplicas
	}
	return sizes
}
