package config

import (
	"cmp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/reloader"
)

// Record is what a release stores about the configuration that its Pods started
// with. Both maps are by Kind/name.
type Record struct {
	// Digests cover whole objects, and go into the Pod template's hash.
	Digests map[string]string `json:"config,omitempty"`
	// Read covers what the Pods read of an object, where that is less than the
	// whole. It is outside the template's hash. While it stays the same, the object
	// keeps its entry in Digests and so rolls nothing.
	Read map[string]string `json:"read,omitempty"`
}

func (r *Record) set(name, whole, read string) {
	put := func(digests *map[string]string, value string) {
		if value != "" {
			*digests = labels.Merge(*digests, labels.Set{name: value})
		}
	}
	put(&r.Digests, whole)
	put(&r.Read, read)
}

// Record returns the record for Pods that start now. An object that the request
// says nothing about counts as unchanged since the last record.
func (s *Snapshot) Record(last Record) Record {
	var next Record
	for _, o := range s.objects {
		if name := o.String(); o.data != nil {
			next.set(name, o.digest, s.readDigest(o))
		} else if !o.absent {
			next.set(name, last.Digests[name], last.Read[name])
		}
	}
	return next
}

// Since compares the data with a record. If nothing that should roll the Pods has
// changed, it returns the record to keep, which has the same digests.
func (s *Snapshot) Since(last Record) (kept Record, changed bool) {
	kept = last
	for _, o := range s.objects {
		name := o.String()
		switch {
		case o.ignored:
			// It catches up when the Pods roll for another reason.
		case o.data == nil:
			changed = changed || o.absent && !o.required && last.Digests[name] != "" && !s.mayComeFromStore(o)
		case o.digest == last.Digests[name]:
		case s.readsTheSame(o, last) || s.cameWithThePods(o, last):
			kept.set(name, "", s.readDigest(o))
		case s.wasRestored(o):
			kept.set(name, "", cmp.Or(s.readDigest(o), o.digest))
		default:
			changed = true
		}
	}
	return kept, changed
}

// readDigest returns an object's entry in [Record.Read], or nothing if it needs none.
func (s *Snapshot) readDigest(o *object) string {
	var read string
	if !o.readsAll {
		keys := map[string]string{}
		for _, key := range o.keys {
			keys[key] = o.keyDigest(key)
		}
		read = digest.Map(keys)
	}
	if s.usesSecretsStore && o.Kind == kind.Secret {
		return o.instance() + "." + cmp.Or(read, o.digest)
	}
	return read
}

func (s *Snapshot) readsTheSame(o *object, last Record) bool {
	name, read := o.String(), s.readDigest(o)
	if stored := last.Read[name]; stored != "" || read == "" {
		return stored == cmp.Or(read, o.digest)
	}
	return o.hint == last.Digests[name]+"."+read
}

// cameWithThePods is true for a Secret that the secrets-store driver has just
// made for Pods that were starting. They have its data already, and rolling them
// could delete it and so start the cycle again.
func (s *Snapshot) cameWithThePods(o *object, last Record) bool {
	if !s.usesSecretsStore || o.Kind != kind.Secret {
		return false
	}
	instance, _, recorded := strings.Cut(last.Read[o.String()], ".")
	if !recorded {
		return last.Digests[o.String()] == "" && (o.required || s.mayComeFromStore(o))
	}
	return s.mayComeFromStore(o) && instance != o.instance()
}

// wasRestored is true for a Secret that came from the same backup as the Deployment, and
// has not been written since. Its digests differ only because they are keyed with its UID.
func (s *Snapshot) wasRestored(o *object) bool {
	created := o.meta.GetCreationTimestamp().Time
	// The two times of one write may fall in different seconds.
	return o.Kind == kind.Secret && !s.restoredAt.IsZero() && !created.After(s.restoredAt) && !reloader.DataWrittenAt(o.meta).After(created.Add(time.Second))
}

// WrittenAt returns when data that can roll the Pods was last written, or zero.
func (s *Snapshot) WrittenAt() time.Time {
	var latest time.Time
	for _, o := range s.objects {
		if o.data == nil || o.ignored {
			continue
		}
		if written := reloader.DataWrittenAt(o.meta); written.After(latest) {
			latest = written
		}
	}
	return latest
}

// Identity returns digests that change with the data that can roll the Pods. With
// whole set, they cover the keys that nobody reads too.
func (s *Snapshot) Identity(last Record, whole bool) map[string]string {
	now, digests := s.Record(last), map[string]string{}
	for _, o := range s.objects {
		name := o.String()
		switch {
		case o.ignored || now.Digests[name] == "":
		case whole:
			digests[name] = now.Digests[name]
		case !s.mayComeFromStore(o):
			digests[name] = cmp.Or(now.Read[name], now.Digests[name])
		}
	}
	return digests
}

// Watched lists the objects for the status. A record that an older apphook stored
// has no entries in Read, and an upgrade must not write to the Deployment. So the
// status keeps those entries until the record gets them.
func (s *Snapshot) Watched(record Record) []v1alpha1.WatchedConfig {
	var watched []v1alpha1.WatchedConfig
	for _, o := range s.objects {
		entry := v1alpha1.WatchedConfig{Object: o.String()}
		switch whole := record.Digests[entry.Object]; {
		case whole == "" || o.readsAll || record.Read[entry.Object] != "":
		case o.data != nil && o.digest == whole:
			entry.Digest = whole + "." + s.readDigest(o)
		default:
			entry.Digest = o.hint
		}
		watched = append(watched, entry)
	}
	return watched
}
