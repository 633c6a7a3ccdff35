package importer

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// workload is a Deployment that has become an Application's main one, or a worker.
type workload struct {
	*input[appsv1.Deployment]
	app *v1alpha1.Application
	// name is the Deployment's from now on.
	name string
	// worker is its place among the workers, or -1.
	worker int
}

// scaling points at the fields that a spec and a worker both have.
type scaling struct {
	autoscaling **v1alpha1.Autoscaling
	external    *bool
	budget      **v1alpha1.DisruptionBudget
}

// in returns the workload's fields in a spec, which shares them with no copy of it.
func (w workload) in(spec *v1alpha1.ApplicationSpec) scaling {
	if w.worker < 0 {
		return scaling{&spec.Autoscaling, &spec.ExternalScaling, &spec.DisruptionBudget}
	}
	spec.Workers = slices.Clone(spec.Workers)
	worker := &spec.Workers[w.worker]
	return scaling{&worker.Autoscaling, &worker.ExternalScaling, &worker.DisruptionBudget}
}

func (c *conversion) scalingParts(w workload) []part {
	return append(c.autoscalerParts(w), c.budgetParts(w)...)
}
