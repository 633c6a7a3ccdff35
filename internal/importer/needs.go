package importer

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

// needs works out the settings under which the platform would run every Application as it is.
type needs struct {
	given, needed settings.Settings
	// additions are the entries that each list of needed lacks.
	additions map[*[]string]sets.Set[string]
}

func newNeeds(platform settings.Settings) *needs {
	// A list in the values replaces the default one, so it must repeat that.
	platform.AllowedIngressAnnotations = platform.IngressAnnotationPatterns()
	n := &needs{given: platform, needed: platform, additions: map[*[]string]sets.Set[string]{}}
	n.needed.Profiles = slices.Clone(platform.Profiles)
	return n
}

func (n *needs) add(list *[]string, entry string, from *ledger, setting string) {
	if n.additions[list] == nil {
		n.additions[list] = sets.New[string]()
	}
	n.additions[list].Insert(entry)
	from.note(nil, NeedsSetting, setting+" lacks "+entry)
}

func (n *needs) allowRoute(route *v1alpha1.Route, from *ledger, namespace string) {
	platform, profile := n.given.For(namespace), cmp.Or(n.needed.ProfileFor(namespace), &settings.Profile{})
	// A profile's list, if it has one, is the one that counts.
	inForce := func(ofProfile, general *[]string, overrides bool) *[]string {
		if overrides {
			return ofProfile
		}
		return general
	}
	if host := cmp.Or(route.Host, v1alpha1.AnyHost); !platform.AllowsHost(host) {
		n.add(inForce(&profile.AllowedHosts, &n.needed.AllowedHosts, len(profile.AllowedHosts) > 0), host, from, "allowedHosts")
	}
	if class := route.IngressClassName; class != "" && !platform.AllowsIngressClass(class) {
		n.add(inForce(&profile.AllowedIngressClasses, &n.needed.AllowedIngressClasses, profile.AllowedIngressClasses != nil), class, from, "allowedIngressClasses")
	}
	if gateway := route.Gateway; gateway != nil && !platform.AllowsGateway(*gateway, namespace) {
		name := cmp.Or(gateway.Namespace, namespace, corev1.NamespaceDefault) + "/" + gateway.Name
		n.add(inForce(&profile.AllowedGateways, &n.needed.AllowedGateways, profile.AllowedGateways != nil), name, from, "allowedGateways")
	}
	for _, key := range slices.Sorted(maps.Keys(route.Annotations)) {
		if !platform.AllowsIngressAnnotation(key) {
			n.add(&n.needed.AllowedIngressAnnotations, key, from, "allowedIngressAnnotations")
		}
	}
}

// allowPods is given an Application that has no routes yet.
func (n *needs) allowPods(app *v1alpha1.Application, from *ledger) {
	if app.Namespace != "" && !n.given.Watches(app.Namespace) {
		n.add(&n.needed.WatchNamespaces, app.Namespace, from, "watchNamespaces")
	}
	lowerFloor(&n.needed.SecurityProfile, n.given.SecurityProfile, app, from)
	if profile := n.needed.ProfileFor(app.Namespace); profile != nil {
		lowerFloor(&profile.SecurityProfile, n.given.ProfileFor(app.Namespace).SecurityProfile, app, from)
	}
}

// lowerFloor makes a securityProfile no stricter than the Application can run under.
func lowerFloor(needed *v1alpha1.SecurityProfile, given v1alpha1.SecurityProfile, app *v1alpha1.Application, from *ledger) {
	floors := []v1alpha1.SecurityProfile{"", v1alpha1.ProfileBaseline, v1alpha1.ProfileRestricted}
	for i := slices.Index(floors, given); i > 0; i-- {
		_, err := application.Render(app, settings.Settings{SecurityProfile: floors[i]})
		if err == nil {
			return
		}
		if floors[i] == given {
			from.note(nil, NeedsSetting, "a weaker securityProfile, unless you change the Application: "+err.Error())
		}
		*needed = floors[min(i-1, slices.Index(floors, *needed))]
	}
}

// values returns the chart's values that have to change, each in full, since Helm merges no lists.
func (n *needs) values() map[string]any {
	for list, entries := range n.additions {
		*list = slices.Concat(*list, sets.List(entries))
	}
	given, changed := untyped(n.given, metacontroller.Encode), untyped(n.needed, metacontroller.Encode)
	maps.DeleteFunc(changed, func(key string, value any) bool { return reflect.DeepEqual(value, given[key]) })
	if n.needed.SecurityProfile != n.given.SecurityProfile {
		changed["securityProfile"] = string(n.needed.SecurityProfile)
	}
	values := map[string]any{}
	if namespaces, ok := changed["watchNamespaces"]; ok {
		values["watchNamespaces"] = namespaces
		delete(changed, "watchNamespaces")
	}
	if len(changed) > 0 {
		values["settings"] = changed
	}
	return values
}
