// Package status answers the question: is this spec running, and if not, why?
package status

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/children"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/resources"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/condition"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/settings"
)

// Input is what the status is computed from.
type Input struct {
	// App is the Application as it was sent, with its previous status.
	App      *v1alpha1.Application
	Observed *apply.Observed
	// RefusedRoutes are the asked routes that the platform does not allow.
	RefusedRoutes field.ErrorList
	// Deadline is the asked progress deadline.
	Deadline time.Duration
	// Profile is the namespace's, or nil. Pin is the asked release's.
	Profile  *settings.Profile
	Pin      spec.Pin
	Plan     *release.Plan
	URLs     []resources.URL
	Children children.Result
}

// Report is a new status.
type Report struct {
	Status v1alpha1.ApplicationStatus
	// Reason is the Ready condition's.
	Reason string
	// Recheck is when to sync again even if nothing happens, or zero.
	Recheck time.Time
}

// Compute returns the status of an Application whose plan is being carried out.
func Compute(in Input, now time.Time) Report {
	wait := startWait(in, now)
	result, waitsForPods := firstResult(&checker{Input: in, worst: in.Plan.Health.Worst(), overdue: wait.overdue})
	wait = wait.after(result, len(in.Children.Pending) > 0, now)
	recheck := health.Earliest(wait.recheck, in.Plan.Recheck)
	if job := runningMigration(in.Plan, result); job != nil {
		recheck = health.Earliest(recheck, stallIfMigrationHangs(result, job, in.Deadline, now))
	} else if !waitsForPods && !isTimedByCanary(result) {
		recheck = health.Earliest(recheck, stallIfOverdue(result, in, wait, now))
	}

	notePush(result, &in.Pin, in.Plan)

	changedAt := editedAt(in.App, now)
	if result.state == ready {
		changedAt = recentOr(in.Plan.Health.Rollout().LastProgress, now)
	}
	pods, recount := countPods(in.App, in.Plan.Health, now)
	recheck = health.Earliest(recheck, recount)
	status := newStatus(in.App, in.Observed, result, wait, changedAt)
	status.ReadyReplicas, status.UpdatedReplicas, status.Workers = pods[0].ReadyReplicas, in.Plan.Health.Main().UpdatedReplicas, pods[1:]
	status.Image, status.ServiceName, status.Config = servingImage(in), in.Plan.App.ServiceName(), in.Plan.Watched
	status.URLs, status.Release, status.Schedules = urls(in), releaseStatus(in.Plan), in.Plan.ScheduleStatuses
	status.Profile = profileStatus(&in.Plan.App.Pin, in.Profile)
	return Report{status, result.reason, health.Earliest(recheck, in.Children.Routes.Recheck)}
}

// Held returns the status of an Application whose children are all held as they are.
func Held(app *v1alpha1.Application, observed *apply.Observed, serviceName string, why *Result, now time.Time) Report {
	status := newStatus(app, observed, why, wait{}, editedAt(app, now))
	status.ServiceName, status.URLs, status.Config = serviceName, app.Status.URLs, app.Status.Config
	status.Image, status.Profile, status.Release = app.Status.Image, app.Status.Profile, frozenRelease(app.Status.Release)
	return Report{Status: status, Reason: why.reason}
}

func newStatus(app *v1alpha1.Application, observed *apply.Observed, result *Result, wait wait, changedAt time.Time) v1alpha1.ApplicationStatus {
	deployment, _ := observed.Get(kind.Deployment.Named(app.Name)).(*appsv1.Deployment)
	live := optional.Value(deployment).Status
	status := v1alpha1.ApplicationStatus{
		ObservedGeneration: app.Generation,
		Replicas:           live.Replicas,
		ReadyReplicas:      live.ReadyReplicas,
		Selector:           spec.TrafficSelector(app.Name).String(),
		DeploymentName:     app.Name,
		Conditions:         condition.Date(conditions(result, live.AvailableReplicas, wait), app.Status.Conditions, app.Generation, changedAt),
	}
	for _, child := range observed.All {
		// Listing each new entry of the journal would cost a write of the status.
		if !release.IsEntry(child.GetLabels()) {
			status.Children = append(status.Children, kind.RefOf(child).String())
		}
	}
	return status
}
