// Package metacontroller is Metacontroller's hook protocol as Go types, with
// the JSON codec that goes with them.
//
// A hook names the kinds it expects in a struct of [Objects], keyed as
// Metacontroller keys them:
//
//	type Children struct {
//		Deployments Objects[appsv1.Deployment] `json:"Deployment.apps/v1"`
//		Others      Unexpected                 `json:",embed"`
//	}
package metacontroller

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// LastAppliedAnnotation is where dynamic apply keeps what it last wrote to a
// child. Server-side apply removes it.
const LastAppliedAnnotation = "metacontroller.k8s.io/last-applied-configuration"

// AttachmentAnnotation names the DecoratorController that created an object.
const AttachmentAnnotation = "metacontroller.k8s.io/decorator-controller"

// ParentLabel holds the parent's UID on each of its children. Metacontroller adopts
// an object that has the label and no controller.
const ParentLabel = "controller-uid"

// Controller is what hooks read of the CompositeController or
// DecoratorController that calls them.
type Controller struct {
	Metadata ControllerMetadata `json:"metadata"`
}

// ControllerMetadata names a controller and carries the platform's settings.
type ControllerMetadata struct {
	Name        string            `json:"name,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Object is a typed Kubernetes object. Its apiVersion and kind must be set.
type Object interface {
	metav1.Object
	runtime.Object
}

// CompositeRequest is the body of a CompositeController's sync call.
type CompositeRequest[Parent, Children, Related any] struct {
	Controller Controller `json:"controller"`
	Parent     *Parent    `json:"parent"`
	Children   Children   `json:"children"`
	Related    Related    `json:"related"`
	Finalizing bool       `json:"finalizing"`
}

// CompositeResponse answers a [CompositeRequest]. Metacontroller deletes every
// child that it leaves out.
type CompositeResponse[Status any] struct {
	Status             Status  `json:"status"`
	Children           Desired `json:"children"`
	ResyncAfterSeconds float64 `json:"resyncAfterSeconds,omitzero"`
	Outcome            Outcome `json:"-"`
}

// DecoratorRequest is the body of a DecoratorController's sync call.
type DecoratorRequest[Target, Attachments, Related any] struct {
	Controller  Controller  `json:"controller"`
	Object      *Target     `json:"object"`
	Attachments Attachments `json:"attachments"`
	Related     Related     `json:"related"`
	Finalizing  bool        `json:"finalizing"`
}

// DecoratorResponse answers a [DecoratorRequest]. A nil label or annotation is
// removed from the target. A status replaces the target's own, unless the target
// has changed since the request: leave it nil for a kind that is not ours.
type DecoratorResponse struct {
	Labels             map[string]*string `json:"labels,omitempty"`
	Annotations        map[string]*string `json:"annotations,omitempty"`
	Status             any                `json:"status,omitzero"`
	Attachments        Desired            `json:"attachments"`
	ResyncAfterSeconds float64            `json:"resyncAfterSeconds,omitzero"`
	Outcome            Outcome            `json:"-"`
}

// CustomizeRequest asks which other objects a parent's sync calls should carry.
type CustomizeRequest[Parent any] struct {
	Controller Controller `json:"controller"`
	Parent     *Parent    `json:"parent"`
}

// CustomizeResponse answers a [CustomizeRequest]. Metacontroller caches it for
// 20 minutes by the parent's UID and generation.
type CustomizeResponse struct {
	RelatedResources []RelatedRule `json:"relatedResources"`
}

// RelatedRule selects related objects by Names or by LabelSelector, never both.
// With neither, it selects everything in the namespace.
type RelatedRule struct {
	APIVersion    string                `json:"apiVersion"`
	Resource      string                `json:"resource"`
	Namespace     string                `json:"namespace,omitempty"`
	Names         []string              `json:"names,omitempty"`
	LabelSelector *metav1.LabelSelector `json:"labelSelector,omitempty"`
}

// Outcome sums up a sync for logs and metrics. It is not sent to Metacontroller.
type Outcome struct {
	// Reason is one of a fixed set of words, so that it can label a metric.
	Reason string
	// Changed is false when the answer repeats what the cluster already has.
	Changed bool
}
