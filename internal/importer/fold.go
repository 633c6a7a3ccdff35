package importer

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// maxProcesses is the CRD's limit on workers, and on schedules.
const maxProcesses = 16

// joining is the part for an object whose draft takes the place of its ledger if it joins.
func joining(object, draft *ledger, addTo func(*v1alpha1.ApplicationSpec), refuse func(why string)) part {
	return part{addTo, func() { *object = *draft }, refuse}
}

// fold adds a group's other objects to its Application.
func (g *grouping) fold(group *group) {
	var (
		parts   []part
		names   []string
		app     = group.app
		workers = map[string]*input[appsv1.Deployment]{}
	)
	name := func(object *ledger) string {
		names = append(names, g.names.nameProcess(object.document, g.namespaceOf(object), app.Name, names))
		return names[len(names)-1]
	}
	full := func(what string) string { return fmt.Sprintf("an Application has at most %d %s", maxProcesses, what) }

	for i, deployment := range group.deployments {
		refuse := func(why string) {
			g.convert(deployment)
			deployment.changed(nil, "is an Application of its own, and no worker of "+app.Name+": "+why)
		}
		if i >= maxProcesses {
			refuse(full("workers"))
			continue
		}
		worker, draft := newWorker(name(deployment.ledger), deployment, app, g.accountsNamed)
		workers[worker.Name] = deployment
		parts = append(parts, joining(deployment.ledger, draft, func(spec *v1alpha1.ApplicationSpec) { spec.Workers = append(slices.Clip(spec.Workers), worker) }, refuse))
	}
	for i, cronJob := range group.cronJobs {
		refuse := func(why string) { cronJob.reject(Lost, "keep it, since it is no schedule of "+app.Name+": "+why) }
		if i >= maxProcesses {
			refuse(full("schedules"))
			continue
		}
		schedule, draft := newSchedule(name(cronJob.ledger), cronJob, app, g.accountsNamed)
		parts = append(parts, joining(cronJob.ledger, draft, func(spec *v1alpha1.ApplicationSpec) { spec.Schedules = append(slices.Clip(spec.Schedules), schedule) }, refuse))
	}
	for _, hook := range chooseMigrations(group) {
		task, draft := newMigration(hook, app, g.accountsNamed)
		parts = append(parts, joining(hook.ledger, draft, func(spec *v1alpha1.ApplicationSpec) { *hook.slot.in(spec) = task }, func(why string) { hook.reject(Lost, why) }))
	}
	admit(app, parts...)

	var scaling []part
	for i, worker := range app.Spec.Workers {
		scaling = append(scaling, g.scalingParts(workload{workers[worker.Name], app, app.Name + "-" + worker.Name, i})...)
	}
	admit(app, scaling...)
}
