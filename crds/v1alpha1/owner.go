package v1alpha1

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RestoredAnnotation is on a child that `apphook adopt` has given back to its
// Application, and holds the time. A Secret that was restored before then has a new UID,
// and would otherwise count as changed.
const RestoredAnnotation = Group + "/restored"

// OwnedByApplication reports whether an object is the child of an Application.
func OwnedByApplication(object metav1.Object) bool {
	owner := metav1.GetControllerOfNoCopy(object)
	return owner != nil && owner.Kind == ApplicationKind && strings.HasPrefix(owner.APIVersion, Group+"/")
}
