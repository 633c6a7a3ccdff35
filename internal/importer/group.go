package importer

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/manifest"
)

// Group is [Import] that folds what shares an image and a namespace into one
// Application: Deployments that take no traffic as workers, CronJobs as schedules,
// and the hook Jobs of Helm and Argo CD as migrations.
func Group(documents []*manifest.Document, platform settings.Settings) (*Result, error) {
	g := &grouping{conversion: conversion{needs: newNeeds(platform)}, homes: map[homeKey]*group{}, names: childNames{}}
	if err := g.read(documents, g.addWithJobs); err != nil {
		return nil, err
	}
	g.surveyWorkloads()
	g.placeDeployments()
	for _, cronJob := range g.cronJobs {
		if home := g.homeOf(cronJobPod(cronJob)); home != nil {
			home.cronJobs = append(home.cronJobs, cronJob)
		}
	}
	for _, job := range g.jobs {
		if home := g.homeOf(jobPod(job)); home != nil {
			home.jobs = append(home.jobs, job)
		}
	}
	for _, group := range g.groups {
		g.fold(group)
	}
	g.noteUngated()
	return g.result(), nil
}

// grouping is a [Group] under way.
type grouping struct {
	conversion
	groups []*group
	// homes has the best group for each image and each run of words that a name may start with.
	homes map[homeKey]*group
	names childNames
	// onlyNamespace is the one namespace that the workloads name, if there is just one.
	onlyNamespace string
}

type imageKey struct{ namespace, image string }

type homeKey struct {
	imageKey
	prefix string
}

// group is an Application, and what is to be folded into it.
type group struct {
	app  *v1alpha1.Application
	main *input[appsv1.Deployment]
	// inputs has the other Deployments, the CronJobs and the Jobs.
	inputs
}

func (g *grouping) surveyWorkloads() {
	workloads := slices.DeleteFunc(slices.Clone(g.ledgers), func(l *ledger) bool {
		return !slices.Contains([]string{"Deployment", "CronJob", "Job"}, l.document.Kind)
	})
	named := map[string]bool{}
	for _, workload := range workloads {
		if namespace := workload.document.Namespace; namespace != "" {
			named[namespace], g.onlyNamespace = true, namespace
		}
	}
	if len(named) > 1 {
		g.onlyNamespace = ""
	}
	for _, workload := range workloads {
		document := workload.document
		g.names[objectName{document.Kind, g.namespaceOf(workload), document.Name}] = document
	}
}

// namespaceOf allows for a chart that names its namespace on only some objects.
func (g *grouping) namespaceOf(workload *ledger) string {
	return cmp.Or(workload.document.Namespace, g.onlyNamespace)
}

func (g *grouping) keyOf(p *pod) imageKey { return imageKey{g.namespaceOf(p.ledger), p.main().Image} }

// placeDeployments makes an Application of each Deployment that takes traffic, and
// then of the first with each other image. The rest are to be workers.
func (g *grouping) placeDeployments() {
	selected := selectDeployments(g.pods, g.services)
	reached := selected.narrow()
	g.served = selected.match(g.services, g.rulesOf)

	var unserved []*input[appsv1.Deployment]
	for _, deployment := range g.deployments {
		if g.served[deployment] != nil || reached[deployment] {
			g.found(deployment)
		} else {
			unserved = append(unserved, deployment)
		}
	}
	// Of shop and shop-mail, shop is the main one. One with no replicas comes last, since it can only join.
	slices.SortStableFunc(unserved, func(a, b *input[appsv1.Deployment]) int {
		return cmp.Or(prefer(hasReplicas(a), hasReplicas(b)), prefer(deploymentPod(a).hasPorts(), deploymentPod(b).hasPorts()), len(a.document.Name)-len(b.document.Name))
	})
	joins := map[*input[appsv1.Deployment]]*group{}
	for _, deployment := range unserved {
		if joins[deployment] = g.homeOf(deploymentPod(deployment)); joins[deployment] == nil {
			g.found(deployment)
		}
	}
	for _, deployment := range g.deployments {
		if home := joins[deployment]; home != nil {
			home.deployments = append(home.deployments, deployment)
		}
	}
}

func hasReplicas(deployment *input[appsv1.Deployment]) bool {
	return ptr.Deref(deployment.original.Spec.Replicas, 1) != 0
}

// found makes a Deployment an Application that others may join, unless it is
// suspended, which would stop them too.
func (g *grouping) found(deployment *input[appsv1.Deployment]) {
	app := g.convert(deployment)
	if app == nil {
		return
	}
	g.names[objectName{"Deployment", g.namespaceOf(deployment.ledger), app.Name}] = deployment.document
	if app.Spec.Suspend {
		return
	}
	founded := &group{app: app, main: deployment}
	g.groups = append(g.groups, founded)
	for _, prefix := range wordPrefixes(app.Name) {
		key := homeKey{g.keyOf(deploymentPod(deployment)), prefix}
		if best := g.homes[key]; best == nil || cmp.Or(prefer(len(app.Spec.Routes) > 0, len(best.app.Spec.Routes) > 0), len(app.Name)-len(best.app.Name)) < 0 {
			g.homes[key] = founded
		}
	}
}

// homeOf returns the group that a Pod belongs in, or nil. Names come first, so
// that two releases of one chart stay apart.
func (g *grouping) homeOf(p *pod) *group {
	for _, prefix := range wordPrefixes(nameOf(p.document)) {
		if home := g.homes[homeKey{g.keyOf(p), prefix}]; home != nil {
			return home
		}
	}
	return nil
}

// noteUngated reports the Applications that a hook held back, and that its migration does not.
func (g *grouping) noteUngated() {
	gates := map[imageKey]string{}
	for _, group := range g.groups {
		if key := g.keyOf(deploymentPod(group.main)); hasMigrations(group.app) && gates[key] == "" {
			gates[key] = group.app.Name
		}
	}
	for deployment, app := range g.made {
		if gate := gates[g.keyOf(deploymentPod(deployment))]; gate != "" && !hasMigrations(app) {
			deployment.changed(nil, "is an Application of its own, so its rollouts are not in step with the migrations of "+gate)
		}
	}
}

func hasMigrations(app *v1alpha1.Application) bool {
	return app.Spec.Migration != nil || app.Spec.PostMigration != nil
}

// prefer orders true before false.
func prefer(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
