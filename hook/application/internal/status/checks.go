package status

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/release"
)

// checks are in the order of the reasons in the manual. The first one that
// returns a result gives the status.
var checks = []func(*checker) *Result{
	(*checker).nameConflict,
	(*checker).routesRefused,
	(*checker).rolledBackByHand,
	(*checker).configMissing,
	(*checker).migration,
	(*checker).canaryAborted,
	(*checker).canary,
	(*checker).rolledBack,
	(*checker).serviceCannotChange,
	(*checker).drifted,
	(*checker).notApplied,
	(*checker).suspended,
	(*checker).deploymentPending,
	(*checker).routeNotAccepted,
	(*checker).canaryDrains,
	(*checker).postMigration,
	(*checker).ready,
	(*checker).trouble,
}

type checker struct {
	Input
	// worst is the report of the workload that is furthest from ready.
	worst *health.Report
	// overdue is true when the pending children have had their time.
	overdue bool
}

// firstResult falls back on the state of the Pods, and says when it has.
func firstResult(c *checker) (result *Result, waitsForPods bool) {
	for _, check := range checks {
		if result := check(c); result != nil {
			return result, false
		}
	}
	cause := c.worst.Cause(false)
	// The plan keeps no clock for a Deployment that does not have its template.
	return &Result{reconciling, cause.Reason, cause.Text()}, c.Plan.Health.Rollout().Observed
}

func (c *checker) nameConflict() *Result {
	if len(c.Children.Conflicts.Names) == 0 {
		return nil
	}
	return NameConflict(c.App, c.Children.Conflicts)
}

func (c *checker) routesRefused() *Result {
	if len(c.RefusedRoutes) == 0 {
		return nil
	}
	rest := "the rest of the spec is."
	if other := cmp.Or(c.rolledBackByHand(), c.configMissing(), c.migration(), c.canaryAborted(), c.canary(), c.rolledBack()); other != nil {
		rest = "nor is the rest of the spec: " + other.message
	}
	return &Result{stalled, v1alpha1.ReasonInvalidSpec, listed(c.RefusedRoutes) + ". That route is not applied; " + rest}
}

func (c *checker) configMissing() *Result {
	if c.Plan.Phase != release.Blocked && (c.Plan.Phase != release.AwaitingConfig || c.Plan.App.Suspend) {
		return nil
	}
	result := &Result{reconciling, v1alpha1.ReasonConfigMissing, listed(c.Plan.MissingConfig) +
		". Running Pods are left alone, and the rollout goes on when it is there. Create it, or mark the reference optional."}
	if trouble := c.standInTrouble(); trouble != "" {
		result.message += " The release that runs meanwhile " + trouble
	}
	if c.Plan.Trouble != release.None {
		result.state = stalled
	}
	return result
}

func (c *checker) notApplied() *Result {
	if !c.overdue {
		return nil
	}
	if unmanaged := c.Children.Unmanaged; len(unmanaged) > 0 {
		return &Result{reconciling, v1alpha1.ReasonNotApplied, fmt.Sprintf(
			"%s is not applied: the settings call for it, but the CompositeController does not list %s among its children. Upgrade the chart.",
			unmanaged[0], unmanaged[0].Kind.Resource)}
	}
	return &Result{reconciling, v1alpha1.ReasonNotApplied, fmt.Sprintf(
		"%s has not appeared, taken the change or gone. Likely an admission policy or quota refuses it, or its name belongs to something else. See the SyncError event: kubectl events --for papp/%s -n %s",
		eachOf(c.Children.Pending), c.App.Name, c.App.Namespace)}
}

func (c *checker) suspended() *Result {
	running := slices.IndexFunc(c.Plan.ScheduleStatuses, func(schedule v1alpha1.ScheduleStatus) bool { return schedule.Running })
	switch {
	case !c.Plan.App.Suspend:
		return nil
	case c.Plan.MigrationRuns:
		return &Result{reconciling, v1alpha1.ReasonSuspended, "spec.suspend is set. Waiting for a migration to finish, since stopping it could do harm."}
	case len(c.Children.Pending) > 0 || c.Plan.Canary.IsDraining() || !c.Plan.Health.RolledOut() && (!c.Plan.WorkloadsBlocked || c.worst.Deployment != nil):
		return &Result{reconciling, v1alpha1.ReasonSuspended, "spec.suspend is set. Waiting for the Pods to stop."}
	case running >= 0:
		return &Result{reconciling, v1alpha1.ReasonSuspended, fmt.Sprintf(
			"spec.suspend is set. Waiting for a run of schedule %q to finish. Delete its Job to stop it.", c.Plan.ScheduleStatuses[running].Name)}
	default:
		return &Result{ready, v1alpha1.ReasonSuspended, "spec.suspend is set, so no Pods run. Unset it to resume."}
	}
}

func (c *checker) deploymentPending() *Result {
	if c.worst.Deployment != nil {
		return nil
	}
	return &Result{reconciling, v1alpha1.ReasonDeploymentPending, "Waiting for the Deployment to be created."}
}

func (c *checker) ready() *Result {
	switch {
	case c.Plan.ConfigSettles:
		return &Result{reconciling, v1alpha1.ReasonDeploymentProgressing, "The configuration has changed. The Pods roll in a moment, unless the spec changes too."}
	case !c.worst.Ready:
		return nil
	case len(c.Children.Pending) > 0:
		cause := c.worst.Progressing()
		return &Result{reconciling, cause.Reason, cause.Message}
	default:
		return &Result{ready, v1alpha1.ReasonDeploymentReady, "This spec is rolled out and available."}
	}
}

func (c *checker) trouble() *Result {
	var preface string
	switch c.Plan.Trouble {
	case release.None:
		return nil
	case release.Unready:
		preface = "The Application has not been ready for longer than its progress deadline"
	case release.CrashLooped:
		preface = "This spec crash-looped soon after it was ready"
	case release.MissedDeadline:
		preface = "The rollout missed its deadline"
	}
	state := c.Plan.State
	if failed := c.Plan.Trouble == release.CrashLooped || !state.WasReady && !state.Paused; failed && c.Plan.App.RollsBack() {
		preface += ", and there is no earlier ready release that can be rolled back to"
	}
	cause := c.worst.Cause(true)
	return &Result{stalled, cause.Reason, preface + ". " + cause.Text()}
}
