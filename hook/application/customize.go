package application

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/config"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/status"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/podspec"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

// Customize asks for the Application's Pods and scheduled runs, the ConfigMaps and Secrets that its
// releases read, and whatever has the name of a child that is not yet known to be ours.
// It asks for no more, because every event walks every rule of every parent.
func Customize(request *CustomizeRequest) (*metacontroller.CustomizeResponse, error) {
	app, platform, err := readEnvelope(request.Parent, request.Controller)
	if err != nil {
		return nil, err
	}
	response := &metacontroller.CustomizeResponse{}
	if !platform.Watches(app.Namespace) || len(admit(app, platform.SecurityProfile)) > 0 {
		return response, nil
	}
	// The status lists whatever the pinned defaults read and the latest do not.
	asked := request.Parent.resolveAsNew(&platform)
	selected := func(k *kind.Kind, selector labels.Set) {
		rule := k.Rule(app.Namespace)
		rule.LabelSelector = &metav1.LabelSelector{MatchLabels: selector}
		response.RelatedResources = append(response.RelatedResources, rule)
	}
	if platform.DiagnosesPods() {
		selected(kind.Pod, spec.TrafficSelector(app.Name))
		if asked.HasProcesses() || asked.HasChecks() || status.ListsProcesses(app) {
			selected(kind.Pod, spec.PartsSelector(app.Name))
		}
	}
	if len(asked.Schedules)+len(app.Status.Schedules) > 0 {
		selected(kind.Job, spec.PartsSelector(app.Name))
	}

	named := possibleConflicts(app, childNames(asked, &platform))
	for _, reference := range references(app, asked) {
		named = append(named, reference.Ref)
	}
	// The status lists what earlier releases read, since this request has no Deployment to say so.
	for _, watched := range status.WatchedConfig(app) {
		if ref, ok := config.RefOf(watched); ok {
			named = append(named, ref)
		}
	}
	response.RelatedResources = append(response.RelatedResources, rulesByName(named, app.Namespace)...)
	return response, nil
}

// references returns what the asked release reads, and one that has been rolled back to.
func references(app *v1alpha1.Application, asked *spec.Resolved) []podspec.Reference {
	all := release.New(asked).Reader(&asked.Effective).References()
	// Sync reports an annotation that cannot be read.
	rollback, _ := release.DecodeRollback(app)
	if rollback.IsInForce(&app.Spec, nil) && len(Validate(&v1alpha1.Application{ObjectMeta: metav1.ObjectMeta{Name: app.Name}, Spec: rollback.Release.Spec})) == 0 {
		all = append(all, rollback.Release.Reader(&asked.Effective).References()...)
	}
	return all
}

// childNames returns the children that a spec may come to have.
func childNames(asked *spec.Resolved, platform *settings.Settings) []kind.Ref {
	var names []kind.Ref
	for _, child := range buildForEmptyCluster(asked, platform) {
		names = append(names, kind.RefOf(child))
	}
	if canary := asked.ChildName(v1alpha1.ProcessCanary); asked.HasCanary() {
		names = append(names, kind.Deployment.Named(canary), kind.Service.Named(canary))
	}
	if asked.HasChecks() {
		names = append(names, kind.Job.Named(asked.ChildName(v1alpha1.ProcessCheck)))
	}
	return names
}

// possibleConflicts returns the children whose names something else might hold.
func possibleConflicts(app *v1alpha1.Application, children []kind.Ref) []kind.Ref {
	var possible []kind.Ref
	for _, ref := range children {
		// Nothing else has the name of one of the ConfigMaps, which ends in a digest.
		if !status.ListsChild(app, ref) && ref.Kind != kind.ConfigMap {
			possible = append(possible, ref)
		}
	}
	return possible
}

// rulesByName returns one rule for each kind.
func rulesByName(objects []kind.Ref, namespace string) []metacontroller.RelatedRule {
	var rules []metacontroller.RelatedRule
	for _, object := range objects {
		i := slices.IndexFunc(rules, func(rule metacontroller.RelatedRule) bool { return rule.Resource == object.Kind.Resource })
		if i < 0 {
			rules, i = append(rules, object.Kind.Rule(namespace)), len(rules)
		}
		if !slices.Contains(rules[i].Names, object.Name) {
			rules[i].Names = append(rules[i].Names, object.Name)
		}
	}
	return rules
}
