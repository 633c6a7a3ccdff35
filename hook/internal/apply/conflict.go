package apply

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/metacontroller"
)

// CreateRetry is how soon to sync again while a desired child does not exist.
// When another object has its name, dynamic apply gives up with no event, and
// does not try again once the name is free.
const CreateRetry = 5 * time.Second

// Conflicting returns the related object that has a desired child's name and is
// not the parent's, or nil. Such a child must not be sent: server-side apply would
// take the object over and later delete it with the parent.
func Conflicting(related metacontroller.Objects[metav1.PartialObjectMetadata], name string, parent metav1.Object) *metav1.PartialObjectMetadata {
	existing := related.Get(name)
	if existing == nil || metav1.IsControlledBy(existing, parent) {
		return nil
	}
	return existing
}

// IsOrphan reports whether Metacontroller once made an object for a parent, and no parent
// controls it now. A restore from a backup leaves such objects, and so does an orphaning delete.
func IsOrphan(object metav1.Object) bool {
	wasMade := object.GetLabels()[metacontroller.ParentLabel] != "" || object.GetAnnotations()[metacontroller.AttachmentAnnotation] != ""
	return wasMade && metav1.GetControllerOfNoCopy(object) == nil
}

// ConflictingAttachment is [Conflicting] for a DecoratorController. Its parent may
// control objects that others made, so an attachment must also have the
// annotation by which Metacontroller recognises it.
func ConflictingAttachment(related metacontroller.Objects[metav1.PartialObjectMetadata], name string, parent metav1.Object) *metav1.PartialObjectMetadata {
	if existing := related.Get(name); existing != nil && existing.Annotations[metacontroller.AttachmentAnnotation] == "" {
		return existing
	}
	return Conflicting(related, name, parent)
}
