package importer

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// Each function here converts a copy of its object, and returns the ledger of that copy.

func newWorker(name string, deployment *input[appsv1.Deployment], app *v1alpha1.Application, accounts accounts) (v1alpha1.Worker, *ledger) {
	rest := deployment.original.DeepCopy()
	draft := deployment.draft(rest)
	takeIdentity(draft, &rest.ObjectMeta, app, "worker", name)
	dismissNeedless(draft, rest.Annotations)
	take(&rest.Spec.Selector)

	h := newProcessPod(deploymentPod(&input[appsv1.Deployment]{draft, rest, deployment.original}), app, accounts)
	h.own.Rollout, h.inherited.Rollout = takeRollout(&rest.Spec, false), app.Spec.Rollout.DeepCopy()
	if rollout := h.inherited.Rollout; rollout != nil {
		dismiss(&rollout.Strategy, appsv1.RollingUpdateDeploymentStrategyType)
	}
	dismissOptional(&rest.Spec.Replicas, 1)
	worker := v1alpha1.Worker{Name: name, Replicas: take(&rest.Spec.Replicas), Probes: take(&h.own.Probes)}
	worker.Strategy = h.takeStrategy()
	if first := take(&h.own.Port); first != nil {
		for _, port := range append([]v1alpha1.AdditionalPort{{Port: *first}}, take(&h.own.AdditionalPorts)...) {
			worker.Ports = append(worker.Ports, v1alpha1.WorkerPort{Name: port.Name, ContainerPort: port.ContainerPort, Protocol: port.Protocol})
		}
	}
	if grace, differs := override(&h.own.TerminationGracePeriodSeconds, &h.inherited.TerminationGracePeriodSeconds); differs {
		worker.TerminationGracePeriodSeconds = cmp.Or(grace, new(int64(corev1.DefaultTerminationGracePeriodSeconds)))
	}
	worker.Process = h.takeProcess()
	return worker, draft
}

// takeStrategy returns a worker's strategy if that is not the Application's.
func (h *processPod) takeStrategy() appsv1.DeploymentStrategyType {
	own, inherited := cmp.Or(h.own.Rollout, &v1alpha1.Rollout{}), cmp.Or(h.inherited.Rollout, &v1alpha1.Rollout{})
	strategy, differs := override(&own.Strategy, &inherited.Strategy)
	if strategy == appsv1.RecreateDeploymentStrategyType {
		inherited.MaxSurge, inherited.MaxUnavailable = nil, nil
	}
	if !differs {
		return ""
	}
	return cmp.Or(strategy, appsv1.RollingUpdateDeploymentStrategyType)
}

func newSchedule(name string, cronJob *input[batchv1.CronJob], app *v1alpha1.Application, accounts accounts) (v1alpha1.Schedule, *ledger) {
	rest := cronJob.original.DeepCopy()
	draft, from := cronJob.draft(rest), &rest.Spec
	takeIdentity(draft, &rest.ObjectMeta, app, "schedule", name)
	dismissBookkeeping(&from.JobTemplate.ObjectMeta)
	dismissSharedLabels(&from.JobTemplate.ObjectMeta, app)
	dismissOptional(&from.SuccessfulJobsHistoryLimit, 3)
	dismissOptional(&from.FailedJobsHistoryLimit, 1)
	concurrency := cmp.Or(take(&from.ConcurrencyPolicy), batchv1.AllowConcurrent)
	return v1alpha1.Schedule{
		Name:              name,
		Schedule:          take(&from.Schedule),
		TimeZone:          ptr.Deref(take(&from.TimeZone), ""),
		Suspend:           ptr.Deref(take(&from.Suspend), false),
		ConcurrencyPolicy: takeUnless(&concurrency, batchv1.ForbidConcurrent),
		Task:              takeTask(&from.JobTemplate.Spec, newTaskPod(cronJobPod(&input[batchv1.CronJob]{draft, rest, cronJob.original}), app, accounts)),
	}, draft
}

func newMigration(job *hook, app *v1alpha1.Application, accounts accounts) (*v1alpha1.Task, *ledger) {
	rest := job.original.DeepCopy()
	draft := job.draft(rest)
	takeIdentity(draft, &rest.ObjectMeta, app, job.slot.field, job.slot.process)
	job.takeAnnotations(draft, rest.Annotations)
	h := newTaskPod(jobPod(&input[batchv1.Job]{draft, rest, job.original}), app, accounts)
	h.dropClaims()
	return new(takeTask(&rest.Spec, h)), draft
}

// takeIdentity says what an object has become, since its name is seldom what it was.
func takeIdentity(draft *ledger, meta *metav1.ObjectMeta, app *v1alpha1.Application, role, process string) {
	draft.changed(nil, "is now a "+role+" of "+app.Name+", as the "+draft.document.Kind+" "+app.Name+"-"+process)
	if meta.Namespace != app.Namespace {
		draft.changed(metadataPath.Child("namespace"), "is now that of "+app.Name)
	}
	dismissBookkeeping(meta)
	dismissSharedLabels(meta, app)
	for key, value := range labels.Merge(app.Spec.Labels, fixedLabels(app)) {
		draft.explain(childPath(metadataPath.Child("labels"), key), "is now "+value+", as on every child")
	}
}

// newTaskPod is [newProcessPod] for a Pod that runs to completion.
func newTaskPod(p *pod, app *v1alpha1.Application, accounts accounts) *processPod {
	if take(&p.rest.Spec.RestartPolicy) != corev1.RestartPolicyNever {
		p.changed(p.specPath().Child("restartPolicy"), "is now Never, so each retry is a new Pod")
	}
	// The Job controller writes these.
	for _, label := range []string{"job-name", batchv1.JobNameLabel, batchv1.ControllerUidLabel} {
		delete(p.rest.Labels, label)
	}
	h := newProcessPod(p, app, accounts)
	h.inherited.TopologySpreadConstraints = nil
	if hooks := h.inherited.Lifecycle; hooks != nil {
		hooks.PreStop = nil
	}
	return h
}

func takeTask(from *batchv1.JobSpec, h *processPod) v1alpha1.Task {
	const defaultBackoffLimit = 6
	take(&from.Selector)
	take(&from.ManualSelector)
	dismissOptional(&from.Parallelism, 1)
	dismissOptional(&from.Completions, 1)
	dismissOptional(&from.CompletionMode, batchv1.NonIndexedCompletion)
	dismissOptional(&from.Suspend, false)
	dismissOptional(&from.PodReplacementPolicy, batchv1.Failed, batchv1.TerminatingOrFailed)
	return v1alpha1.Task{Process: h.takeProcess(), TimeoutSeconds: take(&from.ActiveDeadlineSeconds), Retries: ptr.Deref(take(&from.BackoffLimit), defaultBackoffLimit)}
}

func jobPod(job *input[batchv1.Job]) *pod {
	return &pod{ledger: job.ledger, rest: &job.rest.Spec.Template, original: &job.original.Spec.Template, path: specPath.Child("template")}
}

func cronJobPod(cronJob *input[batchv1.CronJob]) *pod {
	return &pod{
		ledger: cronJob.ledger, path: specPath.Child("jobTemplate", "spec", "template"),
		rest: &cronJob.rest.Spec.JobTemplate.Spec.Template, original: &cronJob.original.Spec.JobTemplate.Spec.Template,
	}
}
