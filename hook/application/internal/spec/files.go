package spec

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/metacontroller"
)

// Files are the inline files of one mount.
type Files struct {
	ConfigMap string
	Data      map[string]string
	// Immutable is true when the ConfigMap is named after its content, so that new
	// files make new Pods and old Pods keep theirs. Otherwise it is named after its
	// volume and updated in place.
	Immutable bool
}

// extractFiles changes each mount of inline files to mount a ConfigMap, and
// returns what those ConfigMaps must hold.
func (e *Effective) extractFiles() []Files {
	var all []Files
	for _, container := range e.Containers() {
		for i := range container.Mounts {
			mount := &container.Mounts[i]
			if mount.Files == nil {
				continue
			}
			files := Files{Data: mount.Files, Immutable: e.RestartsOnConfigChange()}
			if files.Immutable {
				files.ConfigMap = e.Name + "-" + digest.Map(mount.Files)
			} else {
				files.ConfigMap = e.Name + "-" + digest.Bytes([]byte(container.VolumeName(mount)))
			}
			mount.Files = nil
			mount.ConfigMap = &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: files.ConfigMap}}
			if !slices.ContainsFunc(all, func(other Files) bool { return other.ConfigMap == files.ConfigMap }) {
				all = append(all, files)
			}
		}
	}
	return all
}

// ResolvesTo reports whether a written spec is the one that an effective spec was
// resolved from, given the ConfigMaps of its inline files. Unlike [Source.Resolve], it
// is safe to call on a spec that has not been validated.
func ResolvesTo(written v1alpha1.ApplicationSpec, floor v1alpha1.SecurityProfile, effective *v1alpha1.ApplicationSpec, files metacontroller.Objects[corev1.ConfigMap]) bool {
	original := Effective{ApplicationSpec: *effective.DeepCopy()}
	for _, container := range original.Containers() {
		for i := range container.Mounts {
			if mount := &container.Mounts[i]; mount.ConfigMap != nil && files[mount.ConfigMap.Name] != nil {
				mount.Files, mount.ConfigMap = files[mount.ConfigMap.Name].Data, nil
			}
		}
	}
	RaiseToFloor(&written, floor)
	return equality.Semantic.DeepEqual(&written, &original.ApplicationSpec)
}
