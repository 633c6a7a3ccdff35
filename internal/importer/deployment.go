package importer

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// newApplication converts a Deployment and its Service, which may be nil.
func newApplication(deployment *input[appsv1.Deployment], service *input[corev1.Service], accounts accounts) *v1alpha1.Application {
	deployment.claim()
	meta, from := &deployment.rest.ObjectMeta, &deployment.rest.Spec
	dismissBookkeeping(meta)
	app := &v1alpha1.Application{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.APIVersion, Kind: v1alpha1.ApplicationKind},
		ObjectMeta: metav1.ObjectMeta{Name: applicationName(deployment.ledger), Namespace: deployment.document.Namespace, Labels: takeMap(&meta.Labels)},
	}
	app.Annotations, app.Spec.Labels = takeAnnotations(deployment.ledger, meta.Annotations), labelsForChildren(app)
	// The Application has a selector of its own, and its Pods keep the labels that this one matched.
	take(&from.Selector)

	spec := &app.Spec
	if replicas := take(&from.Replicas); ptr.Deref(replicas, 1) == 0 {
		spec.Suspend = true
	} else {
		spec.Replicas = replicas
	}
	hasClaim := slices.ContainsFunc(from.Template.Spec.Volumes, func(v corev1.Volume) bool { return v.PersistentVolumeClaim != nil })
	spec.Rollout = takeRollout(from, hasClaim)
	deploymentPod(deployment).take(spec, service, accounts)
	if service != nil {
		spec.Service = takeService(service, app)
	}
	return app
}

func takeRollout(from *appsv1.DeploymentSpec, hasClaim bool) *v1alpha1.Rollout {
	dismissOptional(&from.ProgressDeadlineSeconds, 600)
	dismissOptional(&from.RevisionHistoryLimit, 10)
	rollout := v1alpha1.Rollout{
		Strategy:                takeUnless(&from.Strategy.Type, appsv1.RollingUpdateDeploymentStrategyType),
		MinReadySeconds:         take(&from.MinReadySeconds),
		ProgressDeadlineSeconds: take(&from.ProgressDeadlineSeconds),
		RevisionHistoryLimit:    take(&from.RevisionHistoryLimit),
	}
	if rolling := from.Strategy.RollingUpdate; rolling != nil && rollout.Strategy == "" {
		quarter := intstr.FromString("25%")
		dismissOptional(&rolling.MaxSurge, quarter)
		rollout.MaxSurge, rollout.MaxUnavailable = take(&rolling.MaxSurge), take(&rolling.MaxUnavailable)
		if surge := rollout.MaxSurge.String(); surge == "0" || surge == "0%" {
			rollout.MaxUnavailable = cmp.Or(rollout.MaxUnavailable, &quarter)
		}
	}
	if hasClaim {
		rollout.Strategy = cmp.Or(rollout.Strategy, appsv1.RollingUpdateDeploymentStrategyType)
	}
	return unlessZero(rollout)
}

func deploymentPod(deployment *input[appsv1.Deployment]) *pod {
	return &pod{ledger: deployment.ledger, rest: &deployment.rest.Spec.Template, original: &deployment.original.Spec.Template, path: specPath.Child("template")}
}
