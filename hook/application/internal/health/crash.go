package health

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/podspec"
)

const (
	// recoveryMargin is how much longer than its last run a container must
	// live to be out of its crash loop. A busy kubelet goes on calling a container
	// ready for well over ten seconds after its liveness probe has killed it.
	recoveryMargin = 30 * time.Second
	// longestCrashRun is the run after which the kubelet forgets earlier crashes.
	longestCrashRun = 10 * time.Minute
)

// crash is how a container's last run ended.
type crash struct {
	// ExitCode is negative if the kubelet has forgotten the run.
	*corev1.ContainerStateTerminated
	// loops is true when the run was short and not the container's first.
	loops bool
	// restarted is true when the run's log is the container's previous one.
	restarted bool
}

// lastCrash returns how a container ended if that still matters, or nil. A loop
// goes through waiting, running and terminated, and may even look ready on the way.
func (e *examiner) lastCrash(pod *corev1.Pod, container *corev1.Container, status *corev1.ContainerStatus) *crash {
	state, last := status.State, status.LastTerminationState.Terminated
	switch {
	case state.Terminated != nil:
		if state.Terminated.ExitCode == 0 && runsToCompletion(pod, container) {
			return nil
		}
		return &crash{state.Terminated, status.RestartCount > 0 && isShort(state.Terminated), false}
	case optional.Value(state.Waiting).Reason == "CrashLoopBackOff":
		exit := cmp.Or(last, &corev1.ContainerStateTerminated{ExitCode: -1})
		// The kubelet also backs off for a moment after a first exit.
		return &crash{exit, (status.RestartCount > 0 || last == nil) && isShort(exit), true}
	case last == nil:
		return e.forgottenCrash(pod, status)
	case state.Running == nil:
		return &crash{last, status.RestartCount > 1 && isShort(last), true}
	}

	loops := status.RestartCount > 1 && isShort(last)
	if status.Ready && !loops || !isShort(last) {
		return nil
	}
	recovered := state.Running.StartedAt.Add(lengthOf(last) + recoveryMargin)
	if !status.Ready {
		recovered = recovered.Add(probeAllowance(container))
	}
	if !e.isBefore(recovered) {
		return nil
	}
	return &crash{last, loops, true}
}

// forgottenCrash finds a loop whose last run the kubelet has lost, as it does when it
// collects dead containers during a restart. The average run stands in for that one.
func (e *examiner) forgottenCrash(pod *corev1.Pod, status *corev1.ContainerStatus) *crash {
	running := status.State.Running
	if running == nil || status.RestartCount < 2 || pod.Status.StartTime == nil {
		return nil
	}
	average := running.StartedAt.Sub(pod.Status.StartTime.Time) / time.Duration(status.RestartCount)
	if average >= longestCrashRun || !e.isBefore(running.StartedAt.Add(average+recoveryMargin)) {
		return nil
	}
	return &crash{&corev1.ContainerStateTerminated{ExitCode: -1}, true, false}
}

func lengthOf(run *corev1.ContainerStateTerminated) time.Duration {
	return run.FinishedAt.Sub(podspec.StartOf(run))
}

func isShort(run *corev1.ContainerStateTerminated) bool {
	return lengthOf(run) < longestCrashRun
}

// CrashLoops reports whether a Pod of one of the templates is in a crash loop.
func (h *Health) CrashLoops(templateHashes []string) bool {
	return h.hasLoop(templateHashes, func(time.Time) bool { return true })
}

// CrashLoopedBetween is [Health.CrashLoops] for a loop that was under way at some
// moment between two times.
func (h *Health) CrashLoopedBetween(templateHashes []string, from, until time.Time) bool {
	return h.hasLoop(templateHashes, func(moment time.Time) bool { return !moment.Before(from) && !moment.After(until) })
}

func (h *Health) hasLoop(templateHashes []string, counts func(moment time.Time) bool) bool {
	return slices.ContainsFunc(h.pods, func(pod podHealth) bool {
		return slices.Contains(templateHashes, pod.Annotations[podspec.HashAnnotation]) && slices.ContainsFunc(pod.loopMoments, counts)
	})
}

// noteLoop records the moments at which a crash loop is known to have been under way.
func (e *examiner) noteLoop(pod *corev1.Pod, status *corev1.ContainerStatus, c *crash) {
	if !c.loops {
		return
	}
	if c.FinishedAt.IsZero() && status.State.Running != nil {
		// Its crashes may all be from before it was ready, so they must fall in no probation.
		e.loopMoments = append(e.loopMoments, time.Time{})
		return
	}
	e.loopMoments = append(e.loopMoments, podspec.StartOf(c.ContainerStateTerminated), cmp.Or(c.FinishedAt.Time, e.now))
	if ready := podCondition(pod, corev1.PodReady); status.State.Running == nil && ready.Status == corev1.ConditionFalse {
		e.loopMoments = append(e.loopMoments, ready.LastTransitionTime.Time)
	}
}

func (c *crash) fault(pod *corev1.Pod, container *corev1.Container) *fault {
	if c.Reason == "OOMKilled" {
		return &fault{v1alpha1.ReasonOOMKilled, func(quoter) (string, string) {
			limit := "no limit"
			if memory, limited := container.Resources.Limits[corev1.ResourceMemory]; limited {
				limit = "a limit of " + memory.String()
			}
			return fmt.Sprintf("Container %q ran out of memory, with %s, and was killed (exit code %d). Give it more memory in its resources, or make it use less.", container.Name, limit, c.ExitCode), ""
		}}
	}
	if c.Reason == "StartError" || c.Reason == "ContainerCannotRun" {
		return cannotStart(pod, container, c.Message)
	}
	return &fault{v1alpha1.ReasonCrashLoopBackOff, func(q quoter) (string, string) {
		command := fmt.Sprintf("See its log: kubectl logs %s -n %s -c %s", pod.Name, pod.Namespace, container.Name)
		if c.restarted {
			command += " --previous"
		}
		return c.describe(pod, container, q), command
	}}
}

func (c *crash) describe(pod *corev1.Pod, container *corev1.Container, q quoter) string {
	message := fmt.Sprintf("Container %q exited", container.Name)
	if c.loops {
		message = fmt.Sprintf("Container %q keeps exiting", container.Name)
	}
	if c.ExitCode >= 0 {
		message += fmt.Sprintf(" with exit code %d", c.ExitCode)
	}
	if words, safe := q.output(pod, c.Message); !safe {
		message += ". Its last words are left out, because they may hold a Secret that apphook cannot recognise"
	} else if words = lastWords(words); words != "" {
		message += ". Its last words: " + words
	}
	if stoppedBySignal := c.ExitCode == 0 || c.ExitCode == 137 || c.ExitCode == 143; stoppedBySignal && cmp.Or(container.LivenessProbe, container.StartupProbe) != nil {
		message += ". A failing liveness or startup probe may be stopping it"
	}
	return message + "."
}

// cannotStart is the fault of a container whose process never ran, and so has no log.
func cannotStart(pod *corev1.Pod, container *corev1.Container, runtimeError string) *fault {
	return &fault{v1alpha1.ReasonCrashLoopBackOff, func(q quoter) (string, string) {
		// The runtime puts the cause last, after a long list of the layers that passed it on.
		cause, _ := q.output(pod, runtimeError)
		const marker = "unable to start container process: "
		if i := strings.LastIndex(cause, marker); i >= 0 {
			cause = cause[i+len(marker):]
		}
		advice := "Check that its command exists in the image and is executable, and check its workingDir and mounts."
		if strings.Contains(runtimeError, context.DeadlineExceeded.Error()) || strings.Contains(runtimeError, context.Canceled.Error()) {
			advice = "The container runtime did not answer in time, so check the load on the Pod's node."
		}
		return fmt.Sprintf("Container %q cannot be started: %s %s", container.Name, sentence(cause), advice), ""
	}}
}
