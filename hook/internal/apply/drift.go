package apply

import (
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/metacontroller"
)

// maxEdits bounds the work for one child. Any further ones are found once these are gone.
const maxEdits = 100

// Edit is a field of a child that another writer has made differ from the spec.
type Edit struct {
	// Writer is the field manager. It is empty for a removal, which leaves no trace of one.
	Writer string
	// Obstacle says why the edit stays. It is empty while the edit is being undone.
	Obstacle string

	path fieldPath
	at   time.Time
	kind editKind
}

type editKind int

const (
	// changedValue is another value for a field that the spec sets.
	changedValue editKind = iota
	// changedMetadata is another value, or none, for a label or an annotation that the spec sets.
	changedMetadata
	// addedValue is a field that one writer owns as a whole, such as args.
	addedValue
	// addedPart is an item or a struct that several writers can own together, such as a container.
	addedPart
	// removedValue is a field or an item that the spec sets, and that is gone.
	removedValue
)

// Field returns a path such as spec.template.spec.containers[name=shop].args.
func (e Edit) Field() string {
	return e.path.String()
}

// drift compares a live child with the desired one, but only in the fields that
// other writers own or have removed. Everything else that differs is the API
// server's doing or admission's.
type drift struct {
	desired, live metacontroller.Object
	// sameSpec is false while the child has yet to take a change of the spec, which
	// explains any value that differs.
	sameSpec bool
	edits    []Edit

	// These are filled in only if there is something to compare.
	desiredObject, liveObject object
	ours                      fieldSet
}

func findDrift(desired, live metacontroller.Object, now time.Time) *drift {
	d := &drift{desired: desired, live: live}
	// An object without a spec hash is being adopted, and nothing is known to be another writer's yet.
	if live == nil || SpecHash(live) == "" || live.GetDeletionTimestamp() != nil || len(live.GetManagedFields()) == 0 {
		return d
	}
	d.sameSpec = SpecHash(live) == SpecHash(desired)
	writers := otherWriters(live)
	for _, w := range writers {
		if desired, live, ok := both[*appsv1.Deployment](desired, live); ok {
			dropOwnPodMetadata(w, desired, live)
		}
		if content := contentOf(w.fields); len(content) > 0 {
			d.load()
			d.compareMembers(w, nil, content, d.desiredObject, d.liveObject)
		}
	}
	if d.sameSpec {
		d.findRemoved()
		d.compareMetadata("f:labels", desired.GetLabels(), live.GetLabels(), writers, now)
		d.compareMetadata("f:annotations", desired.GetAnnotations(), live.GetAnnotations(), writers, now)
	}
	return d
}

func (d *drift) load() {
	if d.liveObject == nil {
		d.desiredObject, d.liveObject, d.ours = asObject(d.desired), asObject(d.live), ourFields(d.live)
	}
}

// contentKeys are the parts of a child that say what it does.
var contentKeys = []string{"f:spec", "f:data", "f:binaryData"}

// contentOf returns a writer's fields without those that anybody may write: the
// scale, the pause, and the child's labels and annotations.
func contentOf(fields fieldSet) fieldSet {
	spec := fields["f:spec"]
	delete(spec, "f:replicas")
	delete(spec, "f:paused")
	if len(spec["f:template"].members()) == 0 {
		delete(spec, "f:template")
	}
	content := maps.Clone(fields)
	maps.DeleteFunc(content, func(key string, node fieldSet) bool {
		return !slices.Contains(contentKeys, key) || len(node.members()) == 0
	})
	return content
}

func (d *drift) compareMembers(w writer, path fieldPath, owned fieldSet, desired, live any) {
	for _, key := range owned.members() {
		if len(d.edits) < maxEdits {
			d.compare(w, append(slices.Clip(path), key), owned[key], member(desired, key), member(live, key))
		}
	}
}

func (d *drift) compare(w writer, path fieldPath, owned fieldSet, desired, live any) {
	_, isList := live.([]any)
	name, isWhole := path.name(), len(owned.members()) == 0
	switch {
	case live == nil || desired == nil && isHarmless(path.parent(), name, live):
	case !isWhole && (desired != nil || isList || slices.Contains(mayBeEmpty, name)):
		d.compareMembers(w, path, owned, desired, live)
	case desired == nil && isWhole && name != "" && !isQuantity(path):
		d.add(Edit{Writer: w.name, at: w.at, path: path, kind: addedValue})
	case desired == nil:
		d.add(Edit{Writer: w.name, at: w.at, path: path, kind: addedPart})
	// A writer may also own just a list or a struct, whose members are ours.
	case d.sameSpec && !w.former && differs(name, desired, live) && len(d.ours.at(path)) == 0:
		d.add(Edit{Writer: w.name, at: w.at, path: path, kind: changedValue})
	}
}

// isQuantity is true for a request or a limit. Clearing one would set it to zero.
func isQuantity(path fieldPath) bool {
	return slices.Contains(path, "f:limits") || slices.Contains(path, "f:requests")
}

func (d *drift) compareMetadata(field string, desired, live map[string]string, writers []writer, now time.Time) {
	for _, key := range slices.Sorted(maps.Keys(desired)) {
		isState := field == "f:annotations" && strings.HasPrefix(key, v1alpha1.Group+"/")
		if value, has := live[key]; has && value == desired[key] || isState {
			continue
		}
		d.load()
		edit := Edit{at: now, path: fieldPath{"f:metadata", field, "f:" + key}, kind: changedMetadata}
		if i := slices.IndexFunc(writers, func(w writer) bool { return w.fields.at(edit.path) != nil }); i >= 0 {
			edit.Writer, edit.at = writers[i].name, writers[i].at
		}
		// If the key is still ours, admission has changed it.
		if d.ours.at(edit.path) == nil {
			d.add(edit)
		}
	}
}

// add lists a field once, however many writers share it.
func (d *drift) add(edit Edit) {
	if !d.has(edit.path) {
		d.edits = append(d.edits, edit)
	}
}

func (d *drift) has(path fieldPath) bool {
	return slices.ContainsFunc(d.edits, func(found Edit) bool { return slices.Equal(found.path, path) })
}
