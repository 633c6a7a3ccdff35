package health

import (
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/podspec"
)

// Report is the health of one workload.
type Report struct {
	// Deployment is the workload's live Deployment, or nil.
	Deployment *appsv1.Deployment
	// Worker is the worker's name, or empty for the main workload.
	Worker string
	Progress
	// Ready is true when the workload is rolled out and enough of its Pods have no fault.
	Ready bool

	// Degraded is true when some Pods crash or fail their probes, while others of the
	// same template are healthy and no rollout is under way.
	Degraded bool

	fault *fault
	// recheck is when time alone will change the fault, or zero.
	recheck time.Time
	quoter  quoter
}

// Cause says why a workload is not ready, as the reason and message of a condition.
type Cause struct {
	Reason, Message string
	// PodCommand says how to learn more, for as long as the Pod at fault exists.
	PodCommand string
}

// Text returns the message and the command.
func (c Cause) Text() string {
	return strings.TrimSpace(c.Message + " " + c.PodCommand)
}

func (h *Health) report(w *workload.Workload, wasReady bool, q quoter) Report {
	live := h.Deployments.Get(w.Name)
	if live == nil {
		return Report{Worker: w.Worker}
	}
	// A template that was edited by hand has to be rolled out again.
	wasReady = wasReady && !h.hasOtherPods(w)
	r := Report{Deployment: live, Worker: w.Worker, Progress: progress(live, w, wasReady), quoter: q}
	var (
		healthy       int32
		newestHealthy time.Time
		lastEvicted   podHealth
	)
	for _, pod := range h.pods {
		switch {
		case !isCurrent(pod.Pod, live, w):
		case !podspec.IsActive(pod.Pod):
			if pod.fault != nil && (lastEvicted.Pod == nil || lastEvicted.CreationTimestamp.Before(&pod.CreationTimestamp)) {
				lastEvicted = pod
			}
		default:
			r.fault, r.recheck = worse(r.fault, pod.fault), Earliest(r.recheck, pod.recheck)
			if pod.isHealthy() {
				healthy, newestHealthy = healthy+1, Latest(newestHealthy, pod.CreationTimestamp.Time)
			}
		}
	}
	remains := func(pod *corev1.Pod) bool {
		return podspec.IsActive(pod) && pod.Labels[v1alpha1.ProcessLabel] == w.Worker
	}
	if w.Scale.Suspended && slices.ContainsFunc(h.Pods, remains) {
		// A Deployment stops counting a Pod as soon as it begins to shut down.
		r.RolledOut = false
	}
	r.Ready = r.RolledOut && (r.fault == nil || healthy >= enoughPods(live, w.Scale))
	r.Degraded = healthy > 0 && !r.OldPodsServe && r.fault != nil && slices.Contains(runtimeFaults, r.fault.reason)
	// An evicted Pod stays for days. It is to blame only until a later one is healthy.
	if lastEvicted.Pod != nil && !newestHealthy.After(lastEvicted.CreationTimestamp.Time) {
		r.fault = worse(r.fault, lastEvicted.fault)
	}
	return r
}

// hasOtherPods reports whether a workload runs Pods of another template.
func (h *Health) hasOtherPods(w *workload.Workload) bool {
	return slices.ContainsFunc(h.pods, func(pod podHealth) bool {
		hash := pod.Annotations[podspec.HashAnnotation]
		return pod.Labels[v1alpha1.ProcessLabel] == w.Worker && hash != "" && hash != w.TemplateHash() && podspec.IsActive(pod.Pod)
	})
}

// runtimeFaults are those of a container that did start.
var runtimeFaults = []string{v1alpha1.ReasonCrashLoopBackOff, v1alpha1.ReasonOOMKilled, v1alpha1.ReasonProbeFailing}

// isCurrent is false for the Pods of another template, and also for those from
// before a `kubectl rollout restart` or from a hand-edited image.
func isCurrent(pod *corev1.Pod, live *appsv1.Deployment, w *workload.Workload) bool {
	return pod.Annotations[podspec.HashAnnotation] == w.TemplateHash() &&
		pod.Annotations[podspec.RestartedAtAnnotation] == live.Spec.Template.Annotations[podspec.RestartedAtAnnotation] &&
		apply.RunsImages(pod, live, &w.Template)
}

// Cause gives the best known reason why a workload that has a Deployment is not ready.
// overdue says that it has had its time.
func (r *Report) Cause(overdue bool) Cause {
	cause := r.cause(overdue)
	// While all goes well, naming each workload in turn would only cost writes of the status.
	if r.Worker != "" && r.Worker != v1alpha1.ProcessCanary && cause.Reason != v1alpha1.ReasonDeploymentProgressing {
		cause.Message = fmt.Sprintf("Worker %q: %s", r.Worker, cause.Message)
	}
	return cause
}

// podsRefusedAdvice names the usual reasons for the API server to refuse a Pod.
const podsRefusedAdvice = "Check the namespace's quota and Pod Security level, and that the ServiceAccount exists."

func (r *Report) cause(overdue bool) Cause {
	live := r.Deployment
	refusal := deploymentCondition(live, appsv1.DeploymentReplicaFailure)
	switch {
	case r.fault != nil:
		message, command := r.fault.describe(r.quoter)
		return Cause{r.fault.reason, message, command}
	case r.statusIsCurrent && refusal.Status == corev1.ConditionTrue:
		return Cause{
			Reason:  v1alpha1.ReasonReplicaFailure,
			Message: "Pods cannot be created: " + sentence(refusal.Message) + " " + podsRefusedAdvice,
		}
	case overdue && !apply.IsPausedByUser(live):
		return Cause{
			v1alpha1.ReasonProgressDeadlineExceeded, "The Pods did not become available.",
			fmt.Sprintf("See their events: apphook explain %s -n %s", strings.TrimSuffix(live.Name, "-"+r.Worker), live.Namespace),
		}
	default:
		return r.Progressing()
	}
}

// Progressing is the cause when nothing is known to be wrong. Its message counts
// no Pods, because each new count would cost a write of the status.
func (r *Report) Progressing() Cause {
	message := "Waiting for the Pods of this spec to replace any others and become available."
	if live := r.Deployment; apply.IsPausedByUser(live) {
		message = fmt.Sprintf("The Deployment is paused. Resume it: kubectl rollout resume deployment/%s -n %s", live.Name, live.Namespace)
	}
	return Cause{Reason: v1alpha1.ReasonDeploymentProgressing, Message: message}
}
