package spec

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/internal/validation"
)

// baselineCapabilities are those that the baseline Pod Security Standard lets a container add.
var baselineCapabilities = []corev1.Capability{
	"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD",
	"NET_BIND_SERVICE", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT",
}

// RaiseToFloor changes a spec to run under the platform's security profile, if
// that is stricter than its own.
func RaiseToFloor(spec *v1alpha1.ApplicationSpec, floor v1alpha1.SecurityProfile) {
	security := optional.Value(spec.Security)
	if floor == v1alpha1.ProfileRestricted && (security.Profile == "" || security.Profile == v1alpha1.ProfileBaseline) {
		security.Profile = floor
		spec.Security = &security
	}
}

// Stricter returns the stricter of two security profiles, either of which may be empty.
func Stricter(a, b v1alpha1.SecurityProfile) v1alpha1.SecurityProfile {
	if a == "" || b == v1alpha1.ProfileRestricted {
		return b
	}
	return a
}

// BelowFloor lists what a valid spec asks for that the platform's security profile forbids.
func BelowFloor(spec *v1alpha1.ApplicationSpec, floor v1alpha1.SecurityProfile) field.ErrorList {
	return below(spec, floor, "settings")
}

// BelowProfile is [BelowFloor] for the security profile that a namespace's profile sets.
func BelowProfile(spec *v1alpha1.ApplicationSpec, profile string, floor v1alpha1.SecurityProfile) field.ErrorList {
	return below(spec, floor, "settings.profiles["+profile+"]")
}

func below(spec *v1alpha1.ApplicationSpec, floor v1alpha1.SecurityProfile, setBy string) field.ErrorList {
	var errs field.ErrorList
	switch {
	case optional.Value(spec.Security).Profile == v1alpha1.ProfileRestricted:
		// Validation has already held the spec to the strictest profile.
	case floor == v1alpha1.ProfileRestricted:
		errs = validation.Restricted(spec)
	case floor == v1alpha1.ProfileBaseline:
		root := field.NewPath("spec")
		errs = beyondBaseline(root, optional.Value(spec.Security).Privileges)
		for i, sidecar := range spec.Sidecars {
			errs = append(errs, beyondBaseline(root.Child("sidecars").Index(i), optional.Value(sidecar.Security).Privileges)...)
		}
		for i, step := range spec.InitContainers {
			errs = append(errs, beyondBaseline(root.Child("initContainers").Index(i), optional.Value(step.Security).Privileges)...)
		}
	}
	for _, err := range errs {
		err.Detail += " (the platform's " + setBy + ".securityProfile is " + string(floor) + ")"
	}
	return errs
}

func beyondBaseline(container *field.Path, privileges v1alpha1.Privileges) field.ErrorList {
	var errs field.ErrorList
	for i, capability := range optional.Value(privileges.Capabilities).Add {
		if !slices.Contains(baselineCapabilities, capability) {
			errs = append(errs, field.NotSupported(container.Child("security", "capabilities", "add").Index(i), capability, baselineCapabilities))
		}
	}
	return errs
}
