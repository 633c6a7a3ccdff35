package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/metacontroller"
)

var (
	metadataPath = field.NewPath("metadata")
	specPath     = field.NewPath("spec")
)

// isBookkeeping reports whether a label or annotation is one that a program writes for itself.
func isBookkeeping(key string) bool {
	return application.IsBookkeeping(key) || hasAnyPrefix(key, "meta.helm.sh/", "helm.toolkit.fluxcd.io/") || slices.Contains([]string{
		"argocd.argoproj.io/instance",
		"argocd.argoproj.io/tracking-id",
		"kustomize.toolkit.fluxcd.io/name",
		"kustomize.toolkit.fluxcd.io/namespace",
		corev1.LastAppliedConfigAnnotation,
		"controller-uid",
		"deployment.kubernetes.io/revision",
		"kubectl.kubernetes.io/restartedAt",
		metacontroller.LastAppliedAnnotation,
		"pod-template-hash",
		v1alpha1.ApplicationLabel,
	}, key)
}

// dismissBookkeeping clears an object's identity, and what the cluster and Helm have added to it.
func dismissBookkeeping(meta *metav1.ObjectMeta) {
	*meta = metav1.ObjectMeta{
		Labels:          meta.Labels,
		Annotations:     meta.Annotations,
		OwnerReferences: meta.OwnerReferences,
		Finalizers:      slices.DeleteFunc(meta.Finalizers, func(name string) bool { return name == "service.kubernetes.io/load-balancer-cleanup" }),
	}
	for _, entries := range []map[string]string{meta.Labels, meta.Annotations} {
		maps.DeleteFunc(entries, func(key, _ string) bool { return isBookkeeping(key) })
	}
	maps.DeleteFunc(meta.Labels, isHelmLabel)
}

// takeAnnotations returns those of a main Deployment's annotations that are for people and for
// the tool that applies it, and so belong on the Application now.
func takeAnnotations(deployment *ledger, annotations map[string]string) map[string]string {
	dismissNeedless(deployment, annotations)
	moved := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if hasAnyPrefix(key, "a8r.io/", "argocd.argoproj.io/", "helm.sh/resource-policy", "kubernetes.io/change-cause", "kubernetes.io/description") || key == "description" {
			moved[key] = annotations[key]
			delete(annotations, key)
			deployment.changed(childPath(metadataPath.Child("annotations"), key), "is now on the Application")
		}
	}
	return takeMap(&moved)
}

// dismissNeedless clears the annotations of a Deployment that would add nothing.
func dismissNeedless(deployment *ledger, annotations map[string]string) {
	leaveOut := func(key, why string) {
		delete(annotations, key)
		deployment.changed(metadataPath.Child("annotations").Key(key), "is left out, since "+why)
	}
	if annotations[defaultContainerAnnotation] != "" {
		leaveOut(defaultContainerAnnotation, "kubectl reads it only on a Pod")
	}
	for _, key := range []string{"reloader.stakater.com/auto", "configmap.reloader.stakater.com/auto", "secret.reloader.stakater.com/auto"} {
		if annotations[key] == "true" {
			leaveOut(key, "an Application itself rolls its Pods when their ConfigMaps and Secrets change")
		}
	}
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// applicationName returns a Deployment's name in a form that a Service may have too.
func applicationName(deployment *ledger) string {
	name := deployment.document.Name
	if len(validation.IsDNS1035Label(name)) == 0 || len(validation.IsDNS1123Subdomain(name)) > 0 {
		return name
	}
	if name[0] <= '9' {
		name = "app-" + name
	}
	name = strings.TrimRight(fmt.Sprintf("%.63s", strings.ReplaceAll(name, ".", "-")), "-")
	deployment.changed(metadataPath.Child("name"), "the Application is named "+name+", since a Service must be able to have its name")
	return name
}

// takeMap takes labels or annotations, but for the platform's own, which a spec may not set.
func takeMap(entries *map[string]string) (taken map[string]string) {
	for key, value := range *entries {
		if strings.HasPrefix(key, v1alpha1.Group+"/") {
			continue
		}
		if taken == nil {
			taken = map[string]string{}
		}
		taken[key] = value
		delete(*entries, key)
	}
	return taken
}
