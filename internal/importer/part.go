package importer

import (
	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/internal/admission"
	"github.com/apphook/apphook/metacontroller"
)

// part is something that is ready to join an Application, such as a route or a worker.
type part struct {
	// addTo changes nothing that a copy of the spec shares.
	addTo  func(*v1alpha1.ApplicationSpec)
	accept func()
	refuse func(why string)
}

// admit adds the parts with which the Application stays valid. Validation is most of
// the cost of an import, so it tries them all at once, and then each half.
func admit(app *v1alpha1.Application, parts ...part) {
	if len(parts) == 0 {
		return
	}
	with := *app
	for _, part := range parts {
		part.addTo(&with.Spec)
	}
	switch problems := refusals(&with); {
	case problems == "":
		*app = with
		for _, part := range parts {
			part.accept()
		}
	case len(parts) == 1:
		parts[0].refuse(problems)
	default:
		admit(app, parts[:len(parts)/2]...)
		admit(app, parts[len(parts)/2:]...)
	}
}

// refusals says why the API server or the hook would refuse an Application.
func refusals(app *v1alpha1.Application) string {
	_, errs := admission.Admit(untyped(app, metacontroller.EncodeSparse))
	if len(errs) == 0 {
		return ""
	}
	return "the Application would be refused: " + errs.ToAggregate().Error()
}
