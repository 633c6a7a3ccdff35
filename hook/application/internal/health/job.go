package health

import (
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/podspec"
)

// Job is the health of a migration's, a check's or a schedule's Job.
type Job struct {
	*batchv1.Job
	// Attempt and Work are a migration's annotations.
	Attempt, Work string
	// Kubernetes sets Succeeded or Failed only once every Pod has stopped.
	Succeeded, Failed bool
	FinishedAt        time.Time
	// CannotStart is true when the command has not begun, and something keeps it from beginning.
	CannotStart bool
	// Recheck is when time alone will change the report, or zero.
	Recheck time.Time

	end batchv1.JobCondition
	// last is the Job's newest Pod, if it has any.
	last   podHealth
	quoter quoter
}

// Job examines a live Job.
func (h *Health) Job(live *batchv1.Job) *Job {
	marks := live.Spec.Template.Annotations
	j := &Job{
		Job: live, Attempt: marks[workload.AttemptAnnotation], Work: marks[workload.WorkAnnotation],
		quoter: quoter{h.Secrets, func(*corev1.Pod) bool { return false }},
	}
	if end := podspec.EndOf(live); end != nil {
		j.end = *end
		j.Succeeded, j.Failed, j.FinishedAt = j.end.Type == batchv1.JobComplete, j.end.Type == batchv1.JobFailed, j.end.LastTransitionTime.Time
	}
	for _, pod := range h.pods {
		if metav1.IsControlledBy(pod, live) && (j.last.Pod == nil || !pod.CreationTimestamp.Before(&j.last.CreationTimestamp)) {
			j.last = pod
		}
	}
	if j.Finished() {
		return j
	}
	switch noPodBy := live.CreationTimestamp.Add(creationAllowance); {
	case j.last.Pod != nil:
		j.CannotStart, j.Recheck = j.last.fault != nil && podspec.IsActive(j.last.Pod) && !hasBegun(j.last.Pod), j.last.recheck
	case live.Status.Active+live.Status.Succeeded+live.Status.Failed+optional.Value(live.Status.Terminating) > 0:
	case h.now.Before(noPodBy):
		j.Recheck = noPodBy
	default:
		j.CannotStart = true
	}
	return j
}

// Finished reports whether the Job has ended, either way.
func (j *Job) Finished() bool {
	return j.Succeeded || j.Failed
}

// QuotingFor returns a report that quotes the output of a Pod of the given task, if
// knowsSecretsOf says that it can be redacted.
func (j *Job) QuotingFor(task *workload.Task, knowsSecretsOf func(*corev1.Pod) bool) *Job {
	quoting := *j
	quoting.quoter.knowsSecretsOf = func(pod *corev1.Pod) bool {
		return pod.Annotations[podspec.HashAnnotation] == task.TemplateHash() && knowsSecretsOf(pod)
	}
	return &quoting
}

// Cause says why the Job has failed or cannot start.
func (j *Job) Cause() Cause {
	events := fmt.Sprintf("See its events: kubectl describe job %s -n %s", j.Name, j.Namespace)
	if j.end.Reason == batchv1.JobReasonDeadlineExceeded {
		return Cause{j.end.Reason, fmt.Sprintf("It was stopped after its timeout of %d seconds.", optional.Value(j.Spec.ActiveDeadlineSeconds)), events}
	}
	if j.last.fault != nil {
		message, command := j.last.fault.describe(j.quoter)
		return Cause{j.last.fault.reason, message, command}
	}
	if j.Failed {
		return Cause{j.end.Reason, "Kubernetes says: " + sentence(j.end.Message), events}
	}
	return Cause{v1alpha1.ReasonReplicaFailure, "It has no Pod. " + podsRefusedAdvice, events}
}

// hasBegun is true once a Pod's own container has started, and while an init container is at work.
func hasBegun(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.ContainerStatuses, func(status corev1.ContainerStatus) bool {
		return status.State.Running != nil || status.State.Terminated != nil
	}) || slices.ContainsFunc(pod.Status.InitContainerStatuses, func(status corev1.ContainerStatus) bool {
		isSidecar := optional.Value(podspec.Container(&pod.Spec, status.Name)).RestartPolicy != nil
		return !isSidecar && status.State.Running != nil
	})
}

// Check returns the Job of a canary's check, or nil.
func (h *Health) Check() *Job {
	return h.check
}

// Migrations returns the other Jobs that the Application owns.
func (h *Health) Migrations() []*Job {
	return h.migrations
}

// RunningMigration names the Job of a migration that may be running, or returns nothing.
// The Pod of a deleted Job takes a while to stop, and is named in its place.
func (h *Health) RunningMigration() string {
	for _, job := range h.migrations {
		if !job.Finished() {
			return "Job " + job.Name
		}
	}
	for _, pod := range h.Pods {
		if isMigration(pod) && podspec.IsActive(pod) {
			return "Pod " + pod.Name
		}
	}
	return ""
}

// IsMigrating reports whether a migration may be running.
func (h *Health) IsMigrating() bool {
	return h.RunningMigration() != ""
}

func isMigration(pod metav1.Object) bool {
	process := pod.GetLabels()[v1alpha1.ProcessLabel]
	return process == v1alpha1.ProcessMigration || process == v1alpha1.ProcessPostMigration
}
