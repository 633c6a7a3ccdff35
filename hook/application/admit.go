package application

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/status"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/validation"
	"github.com/apphook/apphook/metacontroller"
)

// Validate returns what is wrong with an Application, whether or not the API
// server has set its defaults. It applies the CRD's rules, and the few that a CRD
// cannot express.
func Validate(app *v1alpha1.Application) field.ErrorList {
	return validation.Application(app)
}

// admit checks a spec by itself, and then against the platform's security floor.
func admit(app *v1alpha1.Application, floor v1alpha1.SecurityProfile) field.ErrorList {
	if errs := Validate(app); len(errs) > 0 {
		return errs
	}
	return spec.BelowFloor(&app.Spec, floor)
}

// admitDefaults checks a valid spec against its pinned floor, and the profile itself
// when a release is about to take it. A faulty profile thus harms nothing that runs.
func admitDefaults(asked *spec.Resolved, before spec.Pin, platform *settings.Settings) field.ErrorList {
	if profile := platform.ProfileFor(asked.Namespace); profile != nil && asked.Pin.Revision != before.Revision && asked.Pin.Revision == profile.Revision() {
		if errs := spec.CheckProfile(profile, ""); len(errs) > 0 {
			return errs
		}
	}
	return spec.BelowProfile(asked.Written, asked.Pin.Profile, asked.Pin.Floor)
}

// refusal says why the spec will not be built at all, or returns nil.
func (o *observed) refusal() *status.Result {
	if refusal := o.specRefusal(); refusal != nil {
		return refusal
	}
	return o.awaitsAdoption()
}

func (o *observed) specRefusal() *status.Result {
	if !o.platform.Watches(o.app.Namespace) {
		return status.NotWatched(o.app.Namespace)
	}
	var errs field.ErrorList
	if floor := o.platform.SecurityProfile; o.runsAskedSpec() {
		// Validation is most of the cost of a sync, and this spec passed it on its way
		// into the Deployment. Only the floor can have changed since.
		errs = spec.BelowFloor(&o.stored.State.Current.Spec, floor)
	} else if errs = admit(o.app, floor); len(errs) == 0 {
		errs = admitDefaults(o.asked(), o.current().Pin, &o.platform)
	}
	if o.rollbackErr != nil {
		errs = append(errs, field.Forbidden(field.NewPath("metadata", "annotations").Key(v1alpha1.RollbackAnnotation),
			"cannot be read; remove it, or run `apphook rollback` again"))
	}
	if len(errs) > 0 {
		return status.InvalidSpec(errs)
	}
	return nil
}

func (o *observed) runsAskedSpec() bool {
	if o.isCurrent == nil {
		o.isCurrent = new(o.stored.State != nil && o.resolvesToCurrent())
	}
	return *o.isCurrent
}

func (o *observed) resolvesToCurrent() bool {
	files := metacontroller.Objects[corev1.ConfigMap]{}
	for _, configMap := range o.Children.ConfigMaps.Sorted() {
		files[configMap.Name] = configMap
	}
	source, current := o.source(), &o.stored.State.Current
	filled, _ := source.Filled(current.Defaults())
	return spec.ResolvesTo(*filled, source.Floor(&current.Pin), &current.Spec, files)
}
