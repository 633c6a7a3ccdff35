package application

import (
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/config"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/workload"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/metacontroller"
)

// Restoration says how far the release that `apphook rollback` has named has got.
type Restoration string

// The states of a [Restoration]. `apphook explain -o json` prints them.
const (
	Restoring         Restoration = "restoring"
	Restored          Restoration = "restored"
	RestorationFailed Restoration = "failed"
)

// RestorationOf returns nothing unless such a rollback is in force. The status cannot
// tell, because it is Stalled with one reason from the start, as after an automatic rollback.
func RestorationOf(request *Request, now time.Time) Restoration {
	seen, err := observe(request)
	if err != nil || seen.rollback == nil || seen.refusal() != nil {
		return ""
	}
	plan := seen.plan(now)
	switch canary := optional.Value(plan.Canary); {
	case plan.ByHand == nil:
		return ""
	case plan.ByHand.Obstacle != "" || canary.IsOverdue:
		return RestorationFailed
	case plan.Health.Worst().Ready && canary.Stage == "":
		return Restored
	case plan.Trouble != release.None || len(plan.StandInMissing) > 0:
		return RestorationFailed
	default:
		return Restoring
	}
}

// RollbackTo returns the value of the [v1alpha1.RollbackAnnotation] that goes back to
// a release, or else why [Sync] would not.
func RollbackTo(request *Request, number int64, to *Release, now time.Time) (string, error) {
	seen, err := observe(request)
	if err != nil {
		return "", err
	}
	seen.rollback, seen.rollbackErr = release.NewRollback(seen.app, number, to.stored), nil
	if refusal := seen.refusal(); refusal != nil {
		return "", errors.New("no child changes for as long as the spec is refused: " + refusal.Message())
	}
	plan := seen.plan(now)
	switch {
	case plan.ByHand == nil:
		return "", errors.New("it cannot run")
	case plan.ByHand.Obstacle != "":
		return "", errors.New(plan.ByHand.Obstacle)
	default:
		return seen.rollback.Encode(), nil
	}
}

// Needs lists the ConfigMaps, Secrets, claims and account that the release's Pods use
// and that the Application does not make.
func (r *Release) Needs(app *v1alpha1.Application) []corev1.TypedLocalObjectReference {
	var needs []corev1.TypedLocalObjectReference
	add := func(kind, name string) {
		if need := (corev1.TypedLocalObjectReference{Kind: kind, Name: name}); !slices.Contains(needs, need) {
			needs = append(needs, need)
		}
	}
	reader := r.readerForRollback(app)
	for _, reference := range reader.References() {
		if !reference.Optional {
			add(reference.Kind.Name, reference.Name)
		}
	}
	for _, pod := range reader.Pods {
		for _, volume := range pod.Volumes {
			if claim := volume.PersistentVolumeClaim; claim != nil {
				add("PersistentVolumeClaim", claim.ClaimName)
			}
		}
	}
	if account := optional.Value(r.Spec.ServiceAccount); !account.Create && account.Name != "" {
		add(kind.ServiceAccount.Name, account.Name)
	}
	return needs
}

// MissingConfig describes what the release's Pods cannot start without, given those
// of its [Release.Needs] that exist. A nil map says nothing about its kind.
func (r *Release) MissingConfig(app *v1alpha1.Application, configMaps metacontroller.Objects[corev1.ConfigMap], secrets metacontroller.Objects[corev1.Secret]) []string {
	return config.Sources{ConfigMaps: configMaps, Secrets: secrets}.Read(r.readerForRollback(app)).Missing
}

// readerForRollback leaves out the migrations and checks, since a rollback runs none.
func (r *Release) readerForRollback(app *v1alpha1.Application) config.Reader {
	effective := r.stored.Effective(&spec.Effective{Name: app.Name, Namespace: app.Namespace})
	effective.Migration, effective.PostMigration, effective.Rollout = nil, nil, nil
	return config.Reader{Pods: workload.PodSpecs(effective), Files: r.Files, AskedFor: func(kind.Ref) bool { return true }}
}

// plan returns what [Sync] would decide, for a spec that it does not refuse.
func (o *observed) plan(now time.Time) *release.Plan {
	return release.Decide(o.forRelease(o.asked(), health.Assess(o.forHealth(), now), now), now)
}
