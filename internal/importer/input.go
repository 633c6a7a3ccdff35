package importer

import (
	"cmp"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/internal/manifest"
)

// input is a document as a Go struct.
type input[T any] struct {
	*ledger
	// rest holds what is not yet carried over. original never changes.
	rest, original *T
}

// inputs are the documents of the kinds that an Application can absorb or must know of.
type inputs struct {
	deployments   []*input[appsv1.Deployment]
	services      []*input[corev1.Service]
	accounts      []*input[corev1.ServiceAccount]
	autoscalers   []*input[autoscalingv2.HorizontalPodAutoscaler]
	ingresses     []*input[networkingv1.Ingress]
	httpRoutes    []*input[gatewayv1.HTTPRoute]
	budgets       []*input[policyv1.PodDisruptionBudget]
	scaledObjects []*input[scaledObject]
	cronJobs      []*input[batchv1.CronJob]
	jobs          []*input[batchv1.Job]
	// sources says where each object was first found.
	sources map[objectName]string
}

type objectName struct{ kind, namespace, name string }

func (all *inputs) add(document *manifest.Document) (*ledger, error) {
	switch document.APIVersion + " " + document.Kind {
	case "apps/v1 Deployment":
		return read(all, &all.deployments, document, "")
	case "v1 Service":
		return read(all, &all.services, document, "it selects no Deployment of the input")
	case "v1 ServiceAccount":
		return read(all, &all.accounts, document, "keep it as it is")
	case "autoscaling/v1 HorizontalPodAutoscaler":
		converted := *document
		converted.Object = asVersion2(document.Object)
		return read(all, &all.autoscalers, &converted, "it scales no imported Deployment")
	case "autoscaling/v2 HorizontalPodAutoscaler", "autoscaling/v2beta2 HorizontalPodAutoscaler":
		return read(all, &all.autoscalers, document, "it scales no imported Deployment")
	case "networking.k8s.io/v1 Ingress":
		return read(all, &all.ingresses, document, leadsElsewhere)
	case "gateway.networking.k8s.io/v1 HTTPRoute", "gateway.networking.k8s.io/v1beta1 HTTPRoute":
		return read(all, &all.httpRoutes, document, leadsElsewhere)
	case "policy/v1 PodDisruptionBudget", "policy/v1beta1 PodDisruptionBudget":
		return read(all, &all.budgets, document, "it selects no imported Deployment")
	case "kustomize.config.k8s.io/v1beta1 Kustomization":
		return &ledger{document: document, outcome: Skipped, reason: "its images, patches and names are not applied; import the output of `kubectl kustomize` instead"}, nil
	case "keda.sh/v1alpha1 ScaledObject":
		return read(all, &all.scaledObjects, document, "keep it as it is")
	}
	reason := "keep it as it is"
	if slices.Contains([]string{"Deployment", "Service", "HorizontalPodAutoscaler", "Ingress", "HTTPRoute"}, document.Kind) {
		reason = fmt.Sprintf("%s is not a version that can be imported", document.APIVersion)
	}
	return &ledger{document: document, outcome: Skipped, reason: reason}, nil
}

// addWithJobs is [inputs.add] that also reads Jobs and CronJobs.
func (all *inputs) addWithJobs(document *manifest.Document) (*ledger, error) {
	const unclaimed = "no Application that runs in its namespace has its image; keep it as it is"
	switch document.APIVersion + " " + document.Kind {
	case "batch/v1 CronJob":
		return read(all, &all.cronJobs, document, unclaimed)
	case "batch/v1 Job":
		// Hooks may share a name, since each is deleted before the next, or have only a generateName.
		job, err := decode[batchv1.Job](document, unclaimed)
		if err != nil {
			return nil, err
		}
		all.jobs = append(all.jobs, job)
		return job.ledger, nil
	}
	return all.add(document)
}

func decode[T any](document *manifest.Document, unclaimed string) (*input[T], error) {
	object, original := new(T), new(T)
	if err := cmp.Or(document.Decode(object), document.Decode(original)); err != nil {
		return nil, err
	}
	return &input[T]{newLedger(document, object, unclaimed), object, original}, nil
}

// read adds a document to the inputs of its kind. It counts as skipped, for the
// reason given, until it is claimed.
func read[T any](all *inputs, kind *[]*input[T], document *manifest.Document, unclaimed string) (*ledger, error) {
	entry, err := decode[T](document, unclaimed)
	if err != nil {
		return nil, err
	}
	name := objectName{document.Kind, document.Namespace, document.Name}
	if earlier, found := all.sources[name]; found {
		entry.reject(Lost, "it has the name of "+earlier)
		return entry.ledger, nil
	}
	all.sources[name] = document.Source
	*kind = append(*kind, entry)
	return entry.ledger, nil
}
