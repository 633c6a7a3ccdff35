// Package config looks up the ConfigMaps and Secrets that a release reads, and
// tells whether what it reads of them has changed.
package config

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/podspec"
	"github.com/apphook/apphook/hook/internal/reloader"
	"github.com/apphook/apphook/metacontroller"
)

// secretsStoreDriver copies what it mounts into Secrets. It creates them only
// once a Pod mounts its volume, and deletes them with the last such Pod.
const (
	secretsStoreDriver = "secrets-store.csi.k8s.io"
	secretsStoreLabel  = secretsStoreDriver + "/managed"
)

// Sources are the ConfigMaps and Secrets in a request. A nil map says nothing
// about its kind.
type Sources struct {
	ConfigMaps metacontroller.Objects[corev1.ConfigMap]
	Secrets    metacontroller.Objects[corev1.Secret]
	// Watched are the objects that the previous status listed. The customize hook
	// has asked for them.
	Watched []v1alpha1.WatchedConfig
	// RestoredAt is the time in the [v1alpha1.RestoredAnnotation], or zero.
	RestoredAt time.Time
}

// Snapshot is the present state of the objects that a release reads, without their values.
type Snapshot struct {
	// Missing describes what the Pods cannot start without.
	Missing []string

	objects []*object
	// usesSecretsStore is true when the Pods mount a volume of the secrets-store CSI driver.
	usesSecretsStore bool
	restoredAt       time.Time
}

// object is a ConfigMap or Secret, as one release sees it.
type object struct {
	kind.Ref
	// data is nil if the object is not in the request.
	*data
	// absent is true if the request shows that the object does not exist.
	absent   bool
	required bool
	ignored  bool
	// readsAll is false if only the keys are read.
	readsAll bool
	keys     []string
	// hint is the digest that the previous status gave for the object.
	hint string
}

// Reader describes a release to [Sources.Read].
type Reader struct {
	Pods []*corev1.PodSpec
	// Files names the ConfigMaps that the release owns, which are left out.
	Files []string
	// Restarts is false if no change of data should roll the Pods.
	Restarts bool
	// AskedFor says whether the customize hook is known to have asked for an object,
	// apart from those that are watched. Only then does its absence mean anything.
	AskedFor func(kind.Ref) bool
}

// References lists the ConfigMaps and Secrets that a release reads and does not own.
func (r Reader) References() []podspec.Reference {
	var all []podspec.Reference
	for _, pod := range r.Pods {
		all = append(all, podspec.References(pod)...)
	}
	return slices.DeleteFunc(all, func(reference podspec.Reference) bool {
		return reference.Kind == kind.ConfigMap && slices.Contains(r.Files, reference.Name)
	})
}

// Read looks up everything that a release reads.
func (s Sources) Read(reader Reader) *Snapshot {
	snapshot := &Snapshot{usesSecretsStore: slices.ContainsFunc(reader.Pods, usesSecretsStore), restoredAt: s.RestoredAt}
	objects := map[kind.Ref]*object{}
	for _, reference := range reader.References() {
		o := objects[reference.Ref]
		if o == nil {
			o = s.lookUp(reference.Ref, reader)
			objects[reference.Ref], snapshot.objects = o, append(snapshot.objects, o)
		}
		o.required = o.required || !reference.Optional
		o.readsAll, o.keys = o.readsAll || len(reference.Keys) == 0, append(o.keys, reference.Keys...)
		if missing := snapshot.describeMissing(reference, o); missing != "" && !slices.Contains(snapshot.Missing, missing) {
			snapshot.Missing = append(snapshot.Missing, missing)
		}
	}
	return snapshot
}

func (s Sources) lookUp(ref kind.Ref, reader Reader) *object {
	o, kindIsSent := &object{Ref: ref}, s.ConfigMaps != nil
	if ref.Kind == kind.Secret {
		o.data, kindIsSent = secretData(s.Secrets.Get(ref.Name)), s.Secrets != nil
	} else {
		o.data = configMapData(s.ConfigMaps.Get(ref.Name))
	}
	watched := slices.IndexFunc(s.Watched, func(w v1alpha1.WatchedConfig) bool { return w.Object == ref.String() })
	if watched >= 0 {
		o.hint = s.Watched[watched].Digest
	}
	o.absent = o.data == nil && kindIsSent && (watched >= 0 || reader.AskedFor(ref))
	o.ignored = !reader.Restarts || o.data != nil && reloader.Ignored(o.meta)
	return o
}

// describeMissing returns nothing if a Pod can start as far as one reference goes.
func (s *Snapshot) describeMissing(reference podspec.Reference, o *object) string {
	switch {
	case reference.Optional || s.mayComeFromStore(o):
	case o.absent:
		return fmt.Sprintf("%s %q does not exist", o.Kind.Name, o.Name)
	case o.data != nil:
		for _, key := range reference.Keys {
			if o.keyDigest(key) == "" {
				return fmt.Sprintf("%s %q has no key %q", o.Kind.Name, o.Name, key)
			}
		}
	}
	return ""
}

// mayComeFromStore is true for a Secret that the secrets-store driver has made,
// or may yet make. Waiting for it would keep the Pod that brings it from starting.
func (s *Snapshot) mayComeFromStore(o *object) bool {
	return s.usesSecretsStore && o.Kind == kind.Secret && (o.data == nil || o.meta.GetLabels()[secretsStoreLabel] == "true")
}

// Reads reports whether the release reads an object.
func (s *Snapshot) Reads(ref kind.Ref) bool {
	return s.object(ref) != nil
}

func (s *Snapshot) object(ref kind.Ref) *object {
	if i := slices.IndexFunc(s.objects, func(o *object) bool { return o.Ref == ref }); i >= 0 {
		return s.objects[i]
	}
	return nil
}

func usesSecretsStore(pod *corev1.PodSpec) bool {
	return slices.ContainsFunc(pod.Volumes, func(volume corev1.Volume) bool {
		return volume.CSI != nil && volume.CSI.Driver == secretsStoreDriver
	})
}

// RefOf reads the name of a watched object. It reports false for another kind.
func RefOf(watched v1alpha1.WatchedConfig) (kind.Ref, bool) {
	for _, k := range []*kind.Kind{kind.ConfigMap, kind.Secret} {
		if name, found := strings.CutPrefix(watched.Object, k.Name+"/"); found && name != "" {
			return k.Named(name), true
		}
	}
	return kind.Ref{}, false
}
