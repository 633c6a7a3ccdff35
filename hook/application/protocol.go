package application

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/istio"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/metacontroller"
)

type (
	// Request is the body of POST /sync.
	Request = metacontroller.CompositeRequest[Parent, Children, Related]
	// Response is the answer to a [Request].
	Response = metacontroller.CompositeResponse[v1alpha1.ApplicationStatus]
	// CustomizeRequest is the body of POST /customize.
	CustomizeRequest = metacontroller.CustomizeRequest[Parent]
)

// Children are the objects that the Application owns.
type Children struct {
	Deployments           metacontroller.Objects[appsv1.Deployment]                     `json:"Deployment.apps/v1,omitzero"`
	Jobs                  metacontroller.Objects[batchv1.Job]                           `json:"Job.batch/v1,omitzero"`
	CronJobs              metacontroller.Objects[batchv1.CronJob]                       `json:"CronJob.batch/v1,omitzero"`
	Services              metacontroller.Objects[corev1.Service]                        `json:"Service.v1,omitzero"`
	ConfigMaps            metacontroller.Objects[corev1.ConfigMap]                      `json:"ConfigMap.v1,omitzero"`
	ServiceAccounts       metacontroller.Objects[corev1.ServiceAccount]                 `json:"ServiceAccount.v1,omitzero"`
	Autoscalers           metacontroller.Objects[autoscalingv2.HorizontalPodAutoscaler] `json:"HorizontalPodAutoscaler.autoscaling/v2,omitzero"`
	DisruptionBudgets     metacontroller.Objects[policyv1.PodDisruptionBudget]          `json:"PodDisruptionBudget.policy/v1,omitzero"`
	Ingresses             metacontroller.Objects[networkingv1.Ingress]                  `json:"Ingress.networking.k8s.io/v1,omitzero"`
	HTTPRoutes            metacontroller.Objects[gatewayv1.HTTPRoute]                   `json:"HTTPRoute.gateway.networking.k8s.io/v1,omitzero"`
	NetworkPolicies       metacontroller.Objects[networkingv1.NetworkPolicy]            `json:"NetworkPolicy.networking.k8s.io/v1,omitzero"`
	AuthorizationPolicies metacontroller.Objects[istio.AuthorizationPolicy]             `json:"AuthorizationPolicy.security.istio.io/v1,omitzero"`
	Others                metacontroller.Unexpected                                     `json:",embed"`
}

func (c *Children) index() apply.Observed {
	var all apply.Observed
	apply.Collect(&all, c.Deployments)
	apply.Collect(&all, c.Jobs)
	apply.Collect(&all, c.CronJobs)
	apply.Collect(&all, c.Services)
	apply.Collect(&all, c.ConfigMaps)
	apply.Collect(&all, c.ServiceAccounts)
	apply.Collect(&all, c.Autoscalers)
	apply.Collect(&all, c.DisruptionBudgets)
	apply.Collect(&all, c.Ingresses)
	apply.Collect(&all, c.HTTPRoutes)
	apply.Collect(&all, c.NetworkPolicies)
	apply.Collect(&all, c.AuthorizationPolicies)
	return all
}

// Related are the objects that [Customize] asked for.
type Related struct {
	Pods       metacontroller.Objects[corev1.Pod]       `json:"Pod.v1,omitzero"`
	ConfigMaps metacontroller.Objects[corev1.ConfigMap] `json:"ConfigMap.v1,omitzero"`
	Secrets    metacontroller.Objects[corev1.Secret]    `json:"Secret.v1,omitzero"`
	// Jobs are the schedules' runs, and whatever has the name of a migration's Job.
	Jobs metacontroller.Objects[batchv1.Job] `json:"Job.batch/v1,omitzero"`
	// Namesakes are the objects that have a desired child's kind and name, whoever owns them.
	Namesakes map[string]metacontroller.Objects[metav1.PartialObjectMetadata] `json:",embed"`
}

// sameName returns [Related.Namesakes] with the Jobs, which are decoded whole.
func (r *Related) sameName() map[string]metacontroller.Objects[metav1.PartialObjectMetadata] {
	jobs := metacontroller.Objects[metav1.PartialObjectMetadata]{}
	for _, job := range r.Jobs.Sorted() {
		jobs[job.Name] = &metav1.PartialObjectMetadata{ObjectMeta: job.ObjectMeta}
	}
	all := map[string]metacontroller.Objects[metav1.PartialObjectMetadata]{kind.Job.Key(): jobs}
	maps.Copy(all, r.Namesakes)
	return all
}

// runs returns the Jobs that an Application's schedules have started.
func (r *Related) runs(application string) []*batchv1.Job {
	return slices.DeleteFunc(r.Jobs.Sorted(), func(job *batchv1.Job) bool { return job.Labels[v1alpha1.PartOfLabel] != application })
}
