package handover

import (
	"fmt"
	"slices"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/metacontroller"
)

// preflightAnnotation marks a copy of an HTTPRoute, and names the original.
const preflightAnnotation = v1alpha1.Group + "/trial-for"

// preflightOf returns a copy of a desired HTTPRoute under another name, if that would
// give a working route another Gateway, listener or host. The API server takes any
// such change, and only then does the Gateway say whether it serves the result. So
// the route changes once its copy is accepted, and the copy goes once the route is.
func (s *Step) preflightOf(desired metacontroller.Object) metacontroller.Object {
	next, _ := desired.(*gatewayv1.HTTPRoute)
	live, exists := s.liveOf(desired).(*gatewayv1.HTTPRoute)
	if !exists || !route.AcceptanceOf(live, route.ParentOf(live)).Attached ||
		route.AttachesTo(live, route.ParentOf(next)) && slices.Equal(live.Spec.Hostnames, next.Spec.Hostnames) {
		return nil
	}
	preflight := next.DeepCopy()
	// The name leaves room for the digest, which keeps an answer about an earlier preflight from counting.
	preflight.Name = strings.TrimRight(fmt.Sprintf("%.200s", next.Name), ".-") + "-" +
		digest.Bytes(fmt.Append(nil, next.Name, route.ParentOf(next), next.Spec.Hostnames))
	annotate(preflight, preflightAnnotation, next.Name)
	return preflight
}

func isPreflight(live metacontroller.Object) bool {
	return live.GetAnnotations()[preflightAnnotation] != ""
}
