// Package podspec answers questions about Pods and Pod templates.
package podspec

import (
	"iter"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// HashAnnotation is on the Pod templates that apphook builds, and so on their
// Pods. It is a digest of the template and of the configuration that it reads.
const HashAnnotation = v1alpha1.Group + "/template-hash"

// RestartedAtAnnotation is what `kubectl rollout restart` sets on a Pod template.
const RestartedAtAnnotation = "kubectl.kubernetes.io/restartedAt"

// Hash returns the value of a template's [HashAnnotation].
func Hash(template *corev1.PodTemplateSpec) string {
	return template.Annotations[HashAnnotation]
}

// TemplateOf returns the Pod template of a Deployment, a Job or a CronJob, and otherwise nil.
func TemplateOf(object any) *corev1.PodTemplateSpec {
	switch object := object.(type) {
	case *appsv1.Deployment:
		return &object.Spec.Template
	case *batchv1.Job:
		return &object.Spec.Template
	case *batchv1.CronJob:
		return &object.Spec.JobTemplate.Spec.Template
	default:
		return nil
	}
}

// EndOf returns the condition by which a Job has no Pod running and will start no more, or nil.
func EndOf(job *batchv1.Job) *batchv1.JobCondition {
	for i, c := range job.Status.Conditions {
		if c.Status == corev1.ConditionTrue && (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed) {
			return &job.Status.Conditions[i]
		}
	}
	return nil
}

// Containers yields the Pod's containers and then its init containers.
func Containers(pod *corev1.PodSpec) iter.Seq[*corev1.Container] {
	return func(yield func(*corev1.Container) bool) {
		for _, containers := range [][]corev1.Container{pod.Containers, pod.InitContainers} {
			for i := range containers {
				if !yield(&containers[i]) {
					return
				}
			}
		}
	}
}

// Container returns the container or init container of that name, or nil.
func Container(pod *corev1.PodSpec, name string) *corev1.Container {
	for container := range Containers(pod) {
		if container.Name == name {
			return container
		}
	}
	return nil
}

// Volume returns the volume of that name, or nil.
func Volume(pod *corev1.PodSpec, name string) *corev1.Volume {
	for i := range pod.Volumes {
		if pod.Volumes[i].Name == name {
			return &pod.Volumes[i]
		}
	}
	return nil
}

// IsActive reports whether a Pod has not finished. One that is shutting down is still active.
func IsActive(pod *corev1.Pod) bool {
	return pod.Status.Phase != corev1.PodFailed && pod.Status.Phase != corev1.PodSucceeded
}

// StartOf returns when a container's run began. The runtime reports the epoch for
// a container that it could not start, and that run began when it ended.
func StartOf(exit *corev1.ContainerStateTerminated) time.Time {
	if exit.StartedAt.Unix() <= 0 {
		return exit.FinishedAt.Time
	}
	return exit.StartedAt.Time
}
