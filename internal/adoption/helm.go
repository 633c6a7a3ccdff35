package adoption

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/helmrecord"
	"github.com/apphook/apphook/internal/kube"
)

var secrets = corev1.SchemeGroupVersion.WithResource("secrets")

// releaseFromHelm adds the steps that take the adopted objects out of their Helm releases.
func (a *adopter) releaseFromHelm(ctx context.Context) error {
	seen := sets.New[types.NamespacedName]()
	for _, o := range a.taken {
		name := o.GetAnnotations()[helmReleaseAnnotation]
		if name == "" {
			continue
		}
		storage, err := a.storageNamespace(ctx, o)
		if err != nil {
			return err
		}
		if release := (types.NamespacedName{Namespace: storage, Name: name}); !seen.Has(release) {
			seen.Insert(release)
			if err := a.editRelease(ctx, release, o.GetAnnotations()[helmNamespaceAnnotation]); err != nil {
				return fmt.Errorf("the Helm release %s: %w", name, err)
			}
		}
	}
	if len(seen) > 0 && !helmrecord.IsKept(a.snapshot.Parent) {
		a.steps = append(a.steps, step{stage: releasingFromHelm, write: a.outliveRollbacks})
	}
	return nil
}

// outliveRollbacks is for when the chart comes to have the Application. A rollback to a revision
// without it would delete it and all that it took, which that revision no longer brings back.
// Helm looks at the live object then, and at the manifest for an uninstall.
func (a *adopter) outliveRollbacks(ctx context.Context, dryRun []string) error {
	keep := metadata{Annotations: map[string]*string{helmrecord.PolicyAnnotation: new(helmrecord.Keep)}}
	return applicationObject(a.cluster, a.snapshot.Parent).patch(ctx, keep, dryRun)
}

// editRelease edits every revision, because `helm rollback` makes an old one the latest.
// An object of the release that names no namespace is in target.
func (a *adopter) editRelease(ctx context.Context, release types.NamespacedName, target string) error {
	selector, err := labels.ValidatedSelectorFromSet(labels.Set{"owner": "helm", "name": release.Name})
	if err != nil {
		return err
	}
	records, err := kube.For[corev1.Secret](a.cluster, secrets, release.Namespace).List(ctx, metav1.ListOptions{LabelSelector: selector.String()})
	if err != nil {
		return err
	}
	if len(records) == 0 {
		a.note("The Helm release %s has no record among the Secrets of %s. If Helm stores it elsewhere, never uninstall it: that would delete what is adopted.", release.Name, release.Namespace)
		return nil
	}
	revision := func(record *corev1.Secret) int { n, _ := strconv.Atoi(record.Labels["version"]); return n }
	slices.SortFunc(records, func(x, y *corev1.Secret) int { return revision(y) - revision(x) })
	if status := records[0].Labels["status"]; strings.HasPrefix(status, "pending") || status == "uninstalling" {
		return fmt.Errorf("its status is %s: wait until Helm is done", status)
	}

	fates := a.fates()
	for i, record := range records {
		var byFate [helmrecord.Removed + 1][]string
		edited, err := helmrecord.Edit(record.Data[helmrecord.Key], func(o *unstructured.Unstructured) helmrecord.Fate {
			fate := helmrecord.Unchanged
			if cmp.Or(o.GetNamespace(), target) == a.app.GetNamespace() {
				fate = fates[nameOf(o)]
			}
			if fate == helmrecord.Removed || !helmrecord.IsKept(o) {
				byFate[fate] = append(byFate[fate], nameOf(o))
			}
			return fate
		})
		if err != nil {
			return fmt.Errorf("its record %s: %w", record.Name, err)
		}
		var text string
		if i == 0 {
			text = a.describeRelease(release.Name, byFate[helmrecord.Removed], byFate[helmrecord.Kept], byFate[helmrecord.Unchanged])
		}
		if edited != nil {
			a.steps = append(a.steps, step{stage: releasingFromHelm, text: text, write: a.writeRecord(record, edited)})
		}
	}
	return nil
}

func (a *adopter) fates() map[string]helmrecord.Fate {
	fates := map[string]helmrecord.Fate{}
	for _, child := range a.desired {
		for _, name := range application.Dependencies(child) {
			fates[name] = helmrecord.Kept
		}
	}
	for _, o := range a.taken {
		fates[o.String()] = helmrecord.Removed
	}
	return fates
}

func (a *adopter) describeRelease(name string, removed, kept, left []string) string {
	if app := v1alpha1.ApplicationKind + "/" + a.app.Name; slices.Contains(left, app) {
		a.note("The Helm release %s has %s, so uninstalling it deletes all that is adopted.", name, app)
	}
	if len(left) > 0 {
		a.note("`helm uninstall %s` will still delete %s.", name, strings.Join(left, ", "))
	}
	text := fmt.Sprintf("Helm release %s: lets go of %s", name, cmp.Or(strings.Join(removed, ", "), "nothing more"))
	if len(kept) > 0 {
		text += fmt.Sprintf(", and leaves %s behind when it is uninstalled", strings.Join(kept, ", "))
	}
	return text
}

func (a *adopter) writeRecord(record *corev1.Secret, edited []byte) func(context.Context, []string) error {
	return func(ctx context.Context, dryRun []string) error {
		body, err := json.Marshal(corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{ResourceVersion: record.ResourceVersion}, Data: map[string][]byte{helmrecord.Key: edited},
		})
		if err == nil {
			_, err = a.cluster.Dynamic.Resource(secrets).Namespace(record.Namespace).
				Patch(ctx, record.Name, types.MergePatchType, body, metav1.PatchOptions{FieldManager: fieldManager, DryRun: dryRun})
		}
		return err
	}
}
