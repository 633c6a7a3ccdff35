// Package resources has one builder for each kind of child. Builders say what
// should exist: they see no live object and know nothing of Metacontroller.
package resources

import (
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

const (
	managedByLabel = "app.kubernetes.io/managed-by"
	manager        = "platform-operator"
)

// Desired is what should exist now.
type Desired struct {
	Children metacontroller.Desired
	URLs     []URL
}

// URL is an address of the Application, as text and as the rule that provides it.
type URL struct {
	Text    string
	Address route.Address
}

// Build calls each child's builder. The proxies are the namespaces that the live routes' traffic comes from.
func Build(plan *release.Plan, platform *settings.Settings, proxies []string) *Desired {
	app, split, d := plan.App, optional.Value(plan.Split), &Desired{}
	routes := groupRoutes(app.WithRouteDefaults(platform), plan.Traffic, split, platform)
	for i := range plan.Workloads {
		add(d, newDeployment(app, &plan.Workloads[i]))
	}
	for _, migration := range plan.NewJobs {
		add(d, newMigrationJob(plan.Upcoming, migration))
	}
	for _, schedule := range plan.Schedules {
		add(d, newCronJob(app, schedule))
	}
	add(d, newService(app, mainPortFirst(app, plan.Traffic), split.Track))
	for _, files := range plan.Files {
		add(d, newConfigMap(app, files))
	}
	add(d, newServiceAccount(plan.Upcoming))
	for i := range plan.Workloads {
		add(d, newAutoscaler(app, &plan.Workloads[i]))
		add(d, newDisruptionBudget(app, &plan.Workloads[i]))
	}
	for _, group := range routes.groups {
		d.Children, d.URLs = append(d.Children, newRoute(app, group)), append(d.URLs, group.urls()...)
	}
	if len(platform.IngressNamespaces) == 0 {
		proxies = sets.List(sets.New(proxies...).Insert(route.ProxyNamespaces(platform, app.Namespace, d.Children)...))
	}
	add(d, newNetworkPolicy(app, routes.targetPorts, proxies, platform))
	add(d, newAuthorizationPolicy(app, routes.targetPorts, proxies, platform))
	if app.HasProcesses() {
		d.Children = append(d.Children, partsPolicies(app, platform)...)
	}
	if plan.Upcoming.Migration != nil && !plan.EarlierMigrationRuns {
		add(d, newTaskPolicy(plan.Upcoming, v1alpha1.ProcessMigration, platform))
	}
	if split.App != nil {
		d.addCanary(app, &split, proxies, platform)
	}
	return d
}

// OneOff returns the Job that runs a task beside a release, and the policies that
// give its Pod the release's access.
func OneOff(app *spec.Effective, task *workload.Task, platform *settings.Settings) (*batchv1.Job, metacontroller.Desired) {
	return newJob(app, task), partsPolicies(app, platform)
}

// add skips the nil that a builder returns when the spec does not call for its child.
func add[T any, P interface {
	*T
	metacontroller.Object
}](d *Desired, child P) {
	if child != nil {
		d.Children = append(d.Children, child)
	}
}

// childMeta has spec.labels, but not the Application's own labels and annotations,
// because GitOps tools would recognise those and claim the child.
func childMeta(app *spec.Effective, name string) metav1.ObjectMeta {
	meta := metav1.ObjectMeta{Name: name, Namespace: app.Namespace, Labels: labels.Merge(labels.Set{spec.NameLabel: app.Name}, app.Labels)}
	meta.Labels[v1alpha1.ApplicationLabel], meta.Labels[managedByLabel] = app.Name, manager
	return meta
}

// processMeta is [childMeta] for a child that may belong to a worker or a task.
func processMeta(app *spec.Effective, name, process string) metav1.ObjectMeta {
	meta := childMeta(app, name)
	if process != "" {
		meta.Labels[v1alpha1.ProcessLabel] = process
	}
	return meta
}

// IsMarked reports whether labels are those of a child that this package has built.
func IsMarked(labels map[string]string) bool {
	return labels[managedByLabel] == manager
}
