package status

import (
	"time"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/internal/optional"
)

// countPods returns the Pods of each workload, the main one's first, and when time
// alone will change a count, or zero.
func countPods(app *v1alpha1.Application, reports health.Reports, now time.Time) (counts []v1alpha1.WorkerStatus, recheck time.Time) {
	for i, report := range reports {
		live := optional.Value(report.Deployment)
		count := v1alpha1.WorkerStatus{Name: report.Worker, Replicas: live.Status.Replicas, ReadyReplicas: live.Status.ReadyReplicas}

		// Kubernetes stops an old Pod as soon as its successor is ready. A write that counts
		// both would be outdated when it lands, so it waits to see whether both stay.
		enough := count
		enough.ReadyReplicas = optional.Value(live.Spec.Replicas)
		progressed := reports[i : i+1].Rollout().LastProgress
		if report.OldPodsServe && count.ReadyReplicas > enough.ReadyReplicas && isRecent(progressed, now) && listsPods(app, enough) {
			count, recheck = enough, health.Earliest(recheck, progressed.Add(recent))
		}
		counts = append(counts, count)
	}
	return counts, recheck
}
