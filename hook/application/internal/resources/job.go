package resources

import (
	"cmp"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
)

func newMigrationJob(app *spec.Effective, m *release.Migration) *batchv1.Job {
	if m.Attempt == "" {
		return newJob(app, m.Task)
	}
	job := newAttemptJob(app, m.Task, m.Attempt)
	job.Spec.Template.Annotations[workload.WorkAnnotation] = m.Work()
	return job
}

// newAttemptJob marks the Pod template and not the Job, because the template is
// immutable. A stale sync then cannot give a Job another attempt's marks.
func newAttemptJob(app *spec.Effective, task *workload.Task, attempt string) *batchv1.Job {
	job := newJob(app, task)
	job.Spec.Template.Annotations = labels.Merge(task.Template.Annotations, labels.Set{workload.AttemptAnnotation: attempt})
	return job
}

func newJob(app *spec.Effective, task *workload.Task) *batchv1.Job {
	return &batchv1.Job{
		TypeMeta:   kind.Job.TypeMeta(),
		ObjectMeta: processMeta(app, task.Name, task.Process),
		Spec: batchv1.JobSpec{
			Template:              task.Template,
			BackoffLimit:          new(task.Retries),
			ActiveDeadlineSeconds: task.TimeoutSeconds,
			// By default a retry would start while the Pod before it is still shutting down.
			PodReplacementPolicy: new(batchv1.Failed),
		},
	}
}

func newCronJob(app *spec.Effective, schedule workload.Schedule) *batchv1.CronJob {
	asked := schedule.Asked
	return &batchv1.CronJob{
		TypeMeta:   kind.CronJob.TypeMeta(),
		ObjectMeta: processMeta(app, schedule.Name, schedule.Process),
		Spec: batchv1.CronJobSpec{
			Schedule:          asked.Schedule,
			TimeZone:          optional.UnlessZero(asked.TimeZone),
			Suspend:           new(asked.Suspend || app.Suspend),
			ConcurrencyPolicy: cmp.Or(asked.ConcurrencyPolicy, batchv1.ForbidConcurrent),
			JobTemplate: batchv1.JobTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels.Merge(app.Labels, spec.ProcessSelector(app.Name, schedule.Process))},
				Spec:       newJob(app, schedule.Task).Spec,
			},
		},
	}
}
