package status

import (
	"cmp"
	"fmt"
	"time"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/internal/optional"
)

func (c *checker) migration() *Result {
	if c.Plan.Phase != release.Migrating || c.Plan.App.Suspend {
		return nil
	}
	m := c.Plan.Migration
	if m == nil || m.Process != v1alpha1.ProcessMigration {
		return &Result{reconciling, v1alpha1.ReasonMigrating, "This spec has no migration, but waits for an earlier spec's to end."}
	}
	result := c.describeMigration(m, "The migration", "nothing of this spec is released")
	if trouble := c.standInTrouble(); result != nil && trouble != "" {
		result.message += " The release that runs meanwhile " + trouble
	}
	return cmp.Or(result, c.notApplied())
}

// postMigration returns nil until the Pods are ready.
func (c *checker) postMigration() *Result {
	m := c.Plan.Migration
	if m == nil || m.Process != v1alpha1.ProcessPostMigration || !c.worst.Ready {
		return nil
	}
	return c.describeMigration(m, "The postMigration", "this spec stays rolled out")
}

// describeMigration returns nil if the Job is late because some child is not applied.
func (c *checker) describeMigration(m *release.Migration, subject, outcome string) *Result {
	migrating := func(format string, args ...any) *Result {
		return &Result{reconciling, v1alpha1.ReasonMigrating, subject + fmt.Sprintf(format, args...)}
	}
	switch {
	case m.Failed:
		cause := "Its Job has been deleted."
		if m.Job != nil {
			cause = m.Job.Cause().Text()
		}
		return &Result{stalled, v1alpha1.ReasonMigrationFailed, fmt.Sprintf("%s failed, and %s. Change the spec, or run it again with `apphook retry %s -n %s`. %s",
			subject, outcome, c.App.Name, c.App.Namespace, cause)}
	case m.Job != nil && m.Job.CannotStart:
		return migrating(" cannot start. %s", m.Job.Cause().Text())
	case m.Running != "":
		return migrating(" waits for %s of an earlier spec, which is not stopped half-way.", m.Running)
	case m.Job == nil && c.overdue:
		return nil
	case m.OldCode != "" && m.Process == v1alpha1.ProcessPostMigration:
		return migrating(" waits for the last Pods of the release before to stop, such as %s.", m.OldCode)
	case m.Attempt == "" && m.Process == v1alpha1.ProcessPostMigration:
		return migrating(" waits for the last Pods of the release before to stop.")
	default:
		return migrating(" is under way. Follow it: apphook logs %s -n %s --process %s", c.App.Name, c.App.Namespace, m.Process)
	}
}

// runningMigration returns the Job that a result waits for, or nil.
func runningMigration(plan *release.Plan, result *Result) *health.Job {
	if result.reason != v1alpha1.ReasonMigrating || plan.Migration == nil {
		return nil
	}
	return cmp.Or(plan.Migration.Job, plan.Migration.Earlier)
}

// stallIfMigrationHangs is [stallIfOverdue] for a Job. It has its timeout, if any,
// and then the progress deadline. One that cannot start has only the deadline.
func stallIfMigrationHangs(result *Result, job *health.Job, limit time.Duration, now time.Time) time.Time {
	if timeout := optional.Value(job.Spec.ActiveDeadlineSeconds); !job.CannotStart {
		limit += time.Duration(timeout) * time.Second
	}
	if deadline := job.CreationTimestamp.Add(limit); now.Before(deadline) {
		return deadline
	}
	result.state = stalled
	if job.CannotStart {
		result.reason = v1alpha1.ReasonMigrationFailed
	} else {
		result.message = fmt.Sprintf("Job %s has run for longer than the progress deadline, and is left running. Set timeoutSeconds if it needs that long. %s", job.Name, result.message)
	}
	return time.Time{}
}
