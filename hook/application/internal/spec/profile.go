package spec

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/validation"
	"github.com/apphook/apphook/metacontroller"
)

// Given returns what a profile gave the release.
func (e *Effective) Given() Given {
	_, given := e.onlyGiven()
	return given
}

// PinnedProfile returns as much of the release's profile as the release shows, or nil if it has none.
func (e *Effective) PinnedProfile() *settings.Profile {
	if e.Pin.Profile == "" {
		return nil
	}
	values, _ := e.onlyGiven()
	return &settings.Profile{Name: e.Pin.Profile, Namespaces: []string{"*"}, SecurityProfile: e.Pin.Floor, Defaults: *convert[settings.Defaults](values)}
}

func (e *Effective) onlyGiven() (*v1alpha1.ApplicationSpec, Given) {
	return (&Source{App: &v1alpha1.Application{}}).Filled(Defaults{Pin{Given: e.Pin.Given}, &e.ApplicationSpec})
}

// CheckProfile returns an error for each default of a profile that no Application could
// have under its security profile and a floor, which may be empty.
func CheckProfile(profile *settings.Profile, floor v1alpha1.SecurityProfile) field.ErrorList {
	app := &v1alpha1.Application{Spec: *convert[v1alpha1.ApplicationSpec](&profile.Defaults)}
	app.Name, app.Spec.Image = "any", "any"
	errs := validation.Application(app)
	if len(errs) == 0 {
		errs = BelowProfile(&app.Spec, profile.Name, profile.SecurityProfile)
	}
	if len(errs) == 0 {
		errs = BelowFloor(&app.Spec, floor)
	}
	for _, err := range errs {
		err.Field = fmt.Sprintf("settings.profiles[%s].defaults%s", profile.Name, strings.TrimPrefix(err.Field, "spec"))
	}
	return errs
}

// convert goes between a spec and a profile's defaults, which have the same JSON.
func convert[T any](from any) *T {
	to := new(T)
	if err := metacontroller.Decode(digest.JSON(from), to); err != nil {
		panic(err) // It was encoded just now, from fields of the same types.
	}
	return to
}
