package status

import (
	"fmt"
	"strings"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// serviceCannotChange is Stalled at once, since no retry can help. The hook does not
// delete the Service itself, because its clients would lose its addresses.
func (c *checker) serviceCannotChange() *Result {
	if len(c.Children.Immutable) == 0 {
		return nil
	}
	var kept []string
	for _, field := range c.Children.Immutable {
		kept = append(kept, fmt.Sprintf("spec.service.%s stays %s", field.Field, field.Value))
	}
	return &Result{stalled, v1alpha1.ReasonNotApplied, fmt.Sprintf(
		"%s, which Kubernetes cannot change on an existing Service. Undo the edit, or get a new Service with new addresses: "+
			"set spec.service.name, or run kubectl delete service %s -n %s",
		strings.Join(kept, " and "), c.Plan.App.ServiceName(), c.App.Namespace)}
}
