package resources

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
)

// policyForFamilies is spelled out, because the API server would keep a Service's
// policy and then refuse another number of families.
var policyForFamilies = map[int]corev1.IPFamilyPolicy{1: corev1.IPFamilyPolicySingleStack, 2: corev1.IPFamilyPolicyRequireDualStack}

func newService(app *spec.Effective, ports []corev1.ServicePort, track string) *corev1.Service {
	if app.Port == nil {
		return nil
	}
	asked := optional.Value(app.Service)
	meta := childMeta(app, app.ServiceName())
	for key, value := range asked.Labels {
		if key != spec.NameLabel && key != managedByLabel {
			meta.Labels[key] = value
		}
	}
	meta.Annotations = asked.Annotations
	return &corev1.Service{
		TypeMeta:   kind.Service.TypeMeta(),
		ObjectMeta: meta,
		Spec: corev1.ServiceSpec{
			Type:                     cmp.Or(asked.Type, corev1.ServiceTypeClusterIP),
			Selector:                 spec.TrackSelector(app.Name, track),
			Ports:                    ports,
			SessionAffinity:          asked.SessionAffinity,
			ExternalTrafficPolicy:    asked.ExternalTrafficPolicy,
			LoadBalancerSourceRanges: asked.LoadBalancerSourceRanges,
			LoadBalancerClass:        optional.UnlessZero(asked.LoadBalancerClass),
			LoadBalancerIP:           asked.LoadBalancerIP,
			ClusterIP:                asked.ClusterIP,
			IPFamilies:               asked.IPFamilies,
			IPFamilyPolicy:           optional.UnlessZero(cmp.Or(asked.IPFamilyPolicy, policyForFamilies[len(asked.IPFamilies)])),
			InternalTrafficPolicy:    optional.UnlessZero(asked.InternalTrafficPolicy),
			TrafficDistribution:      optional.UnlessZero(asked.TrafficDistribution),
			PublishNotReadyAddresses: asked.PublishNotReadyAddresses,
		},
	}
}
