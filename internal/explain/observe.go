package explain

import (
	"reflect"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/snapshot"
)

// Observation is a snapshot, and whether the status that is stored in it can be believed.
//
// A change to a ConfigMap, a Secret, a child or a Pod raises no generation, so the
// status does not show that it predates one. The hook's answer to the snapshot does.
type Observation struct {
	*snapshot.Snapshot
	// Doubt says why a stored Ready or Stalled does not count yet. It is empty if it does.
	Doubt string

	app *v1alpha1.Application
	// partial is true when there are changes that the snapshot could not show.
	partial bool
	// restoration is set if the hook would say that `apphook rollback` has rolled the spec back.
	restoration application.Restoration
}

// Spec returns the spec that was observed.
func (o *Observation) Spec() *v1alpha1.ApplicationSpec { return &o.app.Spec }

// Observe checks a stored Ready or Stalled against what the hook would say now.
func Observe(live *snapshot.Snapshot, now time.Time) (*Observation, error) {
	o := &Observation{Snapshot: live, app: &v1alpha1.Application{}}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(live.Parent.Object, o.app); err != nil {
		return nil, err
	}
	if !isConclusive(o.app) {
		return o, nil
	}
	if awaitsRetry(o.app) {
		o.Doubt = "its status predates the retry"
		return o, nil
	}
	request, err := live.Request()
	var answer *application.Response
	if err == nil {
		answer, err = application.Sync(request, now)
	}
	if err == nil && readinessOf(&answer.Status).reason == v1alpha1.ReasonRolledBack {
		o.restoration = application.RestorationOf(request, now)
	}
	switch {
	case err != nil:
		// The cluster's hook has answered for this spec, so it is a newer one than this.
		o.partial = true
	case o.predatesRollback(&answer.Status):
		o.Doubt = "its status predates the rollback"
	case readinessOf(&answer.Status) == readinessOf(&o.app.Status):
		configMaps := snapshot.Key(corev1.SchemeGroupVersion.WithKind("ConfigMap"))
		o.partial = live.SecretsUnread || live.Children[configMaps] == nil
	case o.assumptionsMayMislead() && !lostChild(live, &o.app.Status) && !changedUnderAnySettings(request, now):
		// The answer differs only because of what had to be assumed.
		o.partial = true
	default:
		o.Doubt = "its status predates a change"
	}
	return o, nil
}

// awaitsRetry needs no more than the Application, so it holds whatever else had to be assumed.
func awaitsRetry(app *v1alpha1.Application) bool {
	reason, release := readinessOf(&app.Status).reason, releaseOf(app)
	failed := reason == v1alpha1.ReasonMigrationFailed && release.Phase == v1alpha1.ReleaseIdle || reason == v1alpha1.ReasonCanaryAborted
	return failed && release.Attempt != "" && release.Attempt == app.Annotations[v1alpha1.RetryAnnotation]
}

// predatesRollback goes by what no assumption changes. A rollback has one reason from
// its start, as any earlier one had, so only the message shows that the status has seen its end.
func (o *Observation) predatesRollback(answer *v1alpha1.ApplicationStatus) bool {
	if o.restoration == "" {
		return false
	}
	stored, now := readyCondition(o.app), meta.FindStatusCondition(answer.Conditions, v1alpha1.ConditionReady)
	if stored.Reason != v1alpha1.ReasonRolledBack {
		return stored.Status == metav1.ConditionTrue
	}
	// The stored message may go on about a Secret that the user cannot read.
	return o.restoration == application.Restored && !strings.HasPrefix(stored.Message, now.Message)
}

// assumptionsMayMislead reports whether what could not be read may change the answer.
// Unread Secrets are taken to be in order, so they alone cannot take Ready away.
func (o *Observation) assumptionsMayMislead() bool {
	onlySecrets := o.SecretsUnread && len(o.Assumed) == 1
	return len(o.Assumed) > 0 && (!onlySecrets || readinessOf(&o.app.Status).stalled)
}

// isConclusive reports whether the status says Ready or Stalled of the present spec.
func isConclusive(app *v1alpha1.Application) bool {
	stored := readinessOf(&app.Status)
	return readyCondition(app) != nil && (stored.ready || stored.stalled)
}

// readiness is the part of a status that decides how a wait ends.
type readiness struct {
	ready, stalled bool
	reason         string
}

func readinessOf(status *v1alpha1.ApplicationStatus) readiness {
	r := readiness{stalled: meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionStalled)}
	if ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady); ready != nil {
		r.ready, r.reason = ready.Status == metav1.ConditionTrue, ready.Reason
	}
	return r
}

// lostChild reports whether a status lists a child that is gone, among the kinds that could be read.
func lostChild(live *snapshot.Snapshot, stored *v1alpha1.ApplicationStatus) bool {
	for _, child := range stored.Children {
		kind, name, _ := strings.Cut(child, "/")
		for key, objects := range live.Children {
			if strings.HasPrefix(key, kind+".") && objects[name] == nil {
				return true
			}
		}
	}
	return false
}

// changedUnderAnySettings looks for the changes that show even if the platform's
// settings, or some children, are unknown.
func changedUnderAnySettings(request *application.Request, now time.Time) bool {
	stored, deployments := &request.Parent.Status, request.Children.Deployments
	for _, worker := range stored.Workers {
		if live := deployments.Get(request.Parent.Name + "-" + worker.Name); live != nil && hasMovedOn(live, worker.Replicas, worker.ReadyReplicas, stored) {
			return true
		}
	}
	main := deployments.Get(request.Parent.Name)
	return main != nil && (hasMovedOn(main, stored.Replicas, stored.ReadyReplicas, stored) || configChanged(*request, main, now))
}

// hasMovedOn reports whether a Deployment is no longer the one that a status counted.
func hasMovedOn(deployment *appsv1.Deployment, replicas, ready int32, stored *v1alpha1.ApplicationStatus) bool {
	live := deployment.Status
	return live.ObservedGeneration < deployment.Generation || live.Replicas != replicas || live.ReadyReplicas != ready ||
		readinessOf(stored).ready && live.UpdatedReplicas != live.Replicas
}

// configChanged asks the hook twice: with the ConfigMaps and Secrets, and without
// them, when it takes them to be unchanged. A wrong assumption affects both answers alike.
func configChanged(request application.Request, deployment *appsv1.Deployment, now time.Time) bool {
	// Under another security profile the Pods would roll anyway, and then even
	// configuration that is ignored makes a difference.
	if running := application.RunningSpec(deployment); running != nil {
		request.Parent = new(*request.Parent)
		request.Parent.Spec.Security = running.Security
	}
	with, err := application.Sync(&request, now)
	request.Related.ConfigMaps, request.Related.Secrets = nil, nil
	without, otherErr := application.Sync(&request, now)
	// For the moment that changed data waits, it may show only in the reason of Reconciling.
	sameReason := func(a, b metav1.Condition) bool { return a.Status == b.Status && a.Reason == b.Reason }
	return err == nil && otherErr == nil &&
		(!slices.EqualFunc(with.Status.Conditions, without.Status.Conditions, sameReason) || !reflect.DeepEqual(with.Children, without.Children))
}
