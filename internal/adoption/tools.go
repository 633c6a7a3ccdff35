package adoption

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/apphook/apphook/internal/kube"
)

// The marks by which Helm, Flux and Argo CD know an object as theirs.
const (
	managedByLabel          = "app.kubernetes.io/managed-by"
	helmChartLabel          = "helm.sh/chart"
	helmReleaseAnnotation   = "meta.helm.sh/release-name"
	helmNamespaceAnnotation = "meta.helm.sh/release-namespace"

	fluxKustomizationLabel  = "kustomize.toolkit.fluxcd.io/name"
	fluxHelmReleaseLabel    = "helm.toolkit.fluxcd.io/name"
	fluxHelmNamespaceLabel  = "helm.toolkit.fluxcd.io/namespace"
	fluxReconcileAnnotation = "kustomize.toolkit.fluxcd.io/reconcile"

	argoInstanceLabel      = "argocd.argoproj.io/instance"
	argoTrackingAnnotation = "argocd.argoproj.io/tracking-id"
	argoManager            = "argocd-controller"
)

var helmReleases = schema.GroupVersionResource{Group: "helm.toolkit.fluxcd.io", Version: "v2", Resource: "helmreleases"}

// releaseFromTools returns the patch that makes those tools and kubectl leave an object alone. The label
// app.kubernetes.io/instance stays, since others select by it and Argo CD prunes nothing that has an owner.
func releaseFromTools(o *object) metadata {
	change := metadata{Labels: map[string]*string{}, Annotations: map[string]*string{}}
	for _, key := range []string{
		managedByLabel, helmChartLabel, argoInstanceLabel,
		fluxKustomizationLabel, "kustomize.toolkit.fluxcd.io/namespace", fluxHelmReleaseLabel, fluxHelmNamespaceLabel,
	} {
		change.Labels[key] = nil
	}
	for _, key := range []string{helmReleaseAnnotation, helmNamespaceAnnotation, argoTrackingAnnotation, corev1.LastAppliedConfigAnnotation} {
		change.Annotations[key] = nil
	}
	if o.GetLabels()[fluxKustomizationLabel] != "" {
		// Flux then neither applies the object nor prunes it, whatever Git says.
		change.Annotations[fluxReconcileAnnotation] = new("disabled")
	}
	return change
}

// gitOpsTool names the tool that applies an object from Git, or returns nothing.
func gitOpsTool(o metav1.Object) string {
	byArgo := slices.ContainsFunc(o.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == argoManager })
	switch {
	case cmp.Or(o.GetLabels()[fluxKustomizationLabel], o.GetLabels()[fluxHelmReleaseLabel]) != "":
		return "Flux"
	case byArgo || cmp.Or(o.GetLabels()[argoInstanceLabel], o.GetAnnotations()[argoTrackingAnnotation]) != "":
		return "Argo CD"
	default:
		return ""
	}
}

func (a *adopter) noteGitOps() {
	for _, tool := range []struct{ name, when string }{{"Flux", ""}, {"Argo CD", ", before its next sync"}} {
		var names []string
		for _, o := range a.taken {
			if gitOpsTool(o) == tool.name {
				names = append(names, o.String())
			}
		}
		if len(names) > 0 {
			a.note("%s applies %s. Once they are adopted, replace them with the Application in Git%s.", tool.name, strings.Join(names, ", "), tool.when)
		}
	}
}

// helmRelease holds the fields that are read from one of Flux's HelmReleases.
type helmRelease struct {
	Spec struct {
		Suspend          bool   `json:"suspend"`
		StorageNamespace string `json:"storageNamespace"`
	} `json:"spec"`
}

// storageNamespace returns where the records of an object's Helm release are. It refuses
// while Flux drives that release, because Flux would answer an edited record with an upgrade.
func (a *adopter) storageNamespace(ctx context.Context, o *object) (string, error) {
	name, namespace := o.GetLabels()[fluxHelmReleaseLabel], o.GetLabels()[fluxHelmNamespaceLabel]
	if name == "" {
		return cmp.Or(o.GetAnnotations()[helmNamespaceAnnotation], o.GetNamespace()), nil
	}
	release, err := kube.For[helmRelease](a.cluster, helmReleases, namespace).Get(ctx, name)
	switch {
	case apierrors.IsNotFound(err):
		return namespace, nil
	case err != nil:
		return "", err
	case !release.Spec.Suspend:
		return "", fmt.Errorf("%s belongs to a HelmRelease, and Flux would take it back: first run `flux suspend helmrelease %s -n %s`", o, name, namespace)
	default:
		return cmp.Or(release.Spec.StorageNamespace, namespace), nil
	}
}
