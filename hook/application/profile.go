package application

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/hook/settings"
)

// The functions in this file let the commands say what a profile does.

// ValidateProfiles returns an error for each default that no Application could have.
func ValidateProfiles(platform *settings.Settings) field.ErrorList {
	var errs field.ErrorList
	for _, profile := range platform.Profiles {
		// A sync only leaves out a default that is below the platform's floor, so this is where it shows.
		errs = append(errs, spec.CheckProfile(&profile, platform.SecurityProfile)...)
	}
	return errs
}

// Origin is a value that an Application has and did not write.
type Origin struct {
	// Field is a path such as spec.resources.requests.cpu, and Value is JSON.
	Field, Value string
	// From names a profile, a setting or apphook.
	From string
}

// OriginsOf returns the origins of the release that runs, or of the first release if none runs yet.
func OriginsOf(request *Request) []Origin {
	seen, err := observe(request)
	switch {
	case err != nil:
		return nil
	case seen.stored.State != nil:
		return origins(seen.currentSpec(), &seen.app.Spec, &seen.platform)
	case seen.refusal() != nil:
		return nil
	default:
		return origins(&seen.asked().Effective, &seen.app.Spec, &seen.platform)
	}
}

func origins(app *spec.Effective, written *v1alpha1.ApplicationSpec, platform *settings.Settings) []Origin {
	var all []Origin
	add := func(path string, value any, from string) {
		all = append(all, Origin{"spec." + path, string(digest.JSON(value)), from})
	}
	pinned := fmt.Sprintf("profile %s, revision %s", app.Pin.Profile, app.Pin.Revision)
	for _, given := range app.Given() {
		add(given.Path, given.Value, pinned)
	}
	if security := optional.Value(app.Security).Profile; security != optional.Value(written.Security).Profile && !slices.Contains(app.Pin.Given, "security.profile") {
		switch security {
		case app.Pin.Floor:
			add("security.profile", security, pinned)
		case platform.SecurityProfile:
			add("security.profile", security, "settings.securityProfile")
		}
	}
	if app.Pin.PlainPort && app.Port != nil && app.Port.Name != "" {
		add("port.name", app.Port.Name, "apphook, since nothing suggests HTTP")
	}
	profile := platform.ProfileFor(app.Namespace)
	if profile == nil {
		return all
	}
	for i, route := range app.WithRouteDefaults(platform).Routes {
		path, own, from := fmt.Sprintf("routes[%d].", i), app.Routes[i], "profile "+profile.Name
		if own.Host == "" && !own.DefaultBackend && profile.Domain != "" {
			add(path+"host", app.Host(own, platform), from)
		}
		if !equality.Semantic.DeepEqual(route.TLS, own.TLS) {
			add(path+"tls", route.TLS, from)
		}
		if len(route.Annotations) > len(own.Annotations) {
			add(path+"annotations", route.Annotations, from)
		}
	}
	return all
}

// InferSettings returns as much of the platform's settings as shows in the release
// that runs and in its Ingresses, for somebody who may not read them.
func InferSettings(request *Request) settings.Settings {
	var inferred settings.Settings
	seen, err := observe(request)
	if err != nil {
		return inferred
	}
	running := seen.currentSpec()
	if profile := running.PinnedProfile(); profile != nil {
		inferred.Profiles = []settings.Profile{*profile}
	}
	if optional.Value(running.Security).Profile == v1alpha1.ProfileRestricted && optional.Value(seen.app.Spec.Security).Profile != v1alpha1.ProfileRestricted {
		inferred.SecurityProfile = v1alpha1.ProfileRestricted
	}
	inferIngressClasses(&inferred, seen)
	return inferred
}

// inferIngressClasses allows the classes that the live Ingresses were given, and takes one that
// no route chooses for the default. Under other classes, the hook would move their addresses.
func inferIngressClasses(inferred *settings.Settings, seen *observed) {
	for i, live := range seen.Children.Ingresses.Sorted() {
		class := route.ClassOf(apply.Hold(live))
		if class != "" {
			inferred.AllowedIngressClasses = append(inferred.AllowedIngressClasses, class)
		}
		isChosen := class != "" && slices.ContainsFunc(seen.app.Spec.Routes, func(r v1alpha1.Route) bool { return r.IngressClassName == class })
		if i == 0 || !isChosen {
			inferred.IngressClassName = class
		}
	}
}
