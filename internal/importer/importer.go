// Package importer turns Deployments, with their Services, autoscalers, budgets and
// routes, into Applications. [Group] also folds workers, CronJobs and hook Jobs into them.
//
// Nothing is lost in silence, by construction: each value is moved out of its
// object with [take], and whatever is still there at the end is reported.
package importer

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/manifest"
	"github.com/apphook/apphook/internal/terminal"
)

// Result is what an import made, and what it has to say.
type Result struct {
	// Applications are valid, and in the order of their Deployments.
	Applications []*v1alpha1.Application
	// Findings are in the order of the documents.
	Findings []Finding
	// Values are the chart's values that must change before the platform runs the Applications as they are.
	Values map[string]any
}

// Outcome is what became of a document or a field.
type Outcome string

// The outcomes, from harmless to fatal.
const (
	// Skipped is for a document that is no part of any Application.
	Skipped Outcome = "skipped"
	// Changed is for a field that is carried over in another form.
	Changed Outcome = "changed"
	// NeedsSetting is for what is carried over, and that the platform does not allow yet.
	NeedsSetting Outcome = "needs a setting"
	// Lost is for a field that the Application does not have.
	Lost Outcome = "not carried over"
	// Failed is for a Deployment that gives no valid Application.
	Failed Outcome = "not imported"
)

// Finding is about a field of a document, or with no Path about all of it.
type Finding struct {
	Document *manifest.Document
	Path     string
	Outcome  Outcome
	Reason   string
}

func (f Finding) String() string {
	parts := []string{f.Document.String()}
	for _, part := range []string{f.Path, string(f.Outcome), f.Reason} {
		if part != "" {
			parts = append(parts, terminal.Quote(part))
		}
	}
	return strings.Join(parts, ": ")
}

// Import converts every Deployment. The settings say what the platform
// gives and allows. An error means an unreadable document.
func Import(documents []*manifest.Document, platform settings.Settings) (*Result, error) {
	c := &conversion{needs: newNeeds(platform)}
	if err := c.read(documents, c.add); err != nil {
		return nil, err
	}
	c.served = selectDeployments(c.pods, c.services).match(c.services, c.rulesOf)
	for _, deployment := range c.deployments {
		c.convert(deployment)
	}
	return c.result(), nil
}

// conversion is an import under way.
type conversion struct {
	inputs
	needs   *needs
	ledgers []*ledger
	served  map[*input[appsv1.Deployment]]*input[corev1.Service]
	made    map[*input[appsv1.Deployment]]*v1alpha1.Application

	// These keep the time of an import linear: nothing searches all the documents.
	pods             podIndex
	accountsNamed    accounts
	autoscalersOf    index[*input[autoscalingv2.HorizontalPodAutoscaler]]
	outsideScalersOf index[*ledger]
	budgetsOf        map[*input[appsv1.Deployment]][]budget
	rulesOf          index[rule]
}

func (c *conversion) read(documents []*manifest.Document, add func(*manifest.Document) (*ledger, error)) error {
	c.made, c.sources = map[*input[appsv1.Deployment]]*v1alpha1.Application{}, map[objectName]string{}
	inUse := helmLabelsInUse(documents)
	for _, document := range documents {
		entry, err := add(document)
		if err != nil {
			return err
		}
		entry.helmLabelsInUse = inUse
		c.ledgers = append(c.ledgers, entry)
	}
	c.pods, c.accountsNamed = indexPods(c.deployments), accounts{}
	for _, account := range c.accounts {
		c.accountsNamed.add(account.ledger, account.document.Name, account.original)
	}
	c.indexScalers()
	c.indexBudgets()
	c.indexRules()
	return nil
}

// convert makes a Deployment an Application, or returns nil if that would be refused.
func (c *conversion) convert(deployment *input[appsv1.Deployment]) *v1alpha1.Application {
	service := c.served[deployment]
	app := newApplication(deployment, service, c.accountsNamed)
	if problems := refusals(app); problems != "" {
		deployment.reject(Failed, problems)
		if service != nil {
			service.reject(Skipped, "its Deployment is not imported")
		}
		return nil
	}
	c.needs.allowPods(app, deployment.ledger)
	parts := c.scalingParts(workload{deployment, app, app.Name, -1})
	if service != nil && app.Spec.Port != nil {
		parts = append(parts, c.routeParts(app, service)...)
	}
	admit(app, parts...)
	c.made[deployment] = app
	return app
}

func (c *conversion) result() *Result {
	result := &Result{Values: c.needs.values()}
	for _, deployment := range c.deployments {
		if app := c.made[deployment]; app != nil {
			result.Applications = append(result.Applications, app)
		}
	}
	for _, entry := range c.ledgers {
		result.Findings = append(result.Findings, entry.findings()...)
	}
	return result
}
