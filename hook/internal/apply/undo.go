package apply

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/metacontroller"
)

// UndoneAnnotation records which edits of a child were last undone, so that a
// writer who repeats them at once meets a report and not a loop of writes.
const UndoneAnnotation = v1alpha1.Group + "/undone"

const (
	// repeatWindow is how soon an edit must come back to count as repeated.
	repeatWindow = time.Minute
	// freshFor is how long an edit may be undone by itself. An older one was made
	// while the hook was down, or under a version that let it stand, and an upgrade
	// must neither restart Pods nor cut off traffic.
	freshFor = 5 * time.Minute
)

// The obstacles to undoing an edit.
const (
	cannotRemove = "server-side apply cannot remove it"
	cameBack     = "it came back after it was undone"
	tooOld       = "it is too old to be undone unasked"
)

// undone is the value of the [UndoneAnnotation].
type undone struct {
	// At is the time of the latest of the edits.
	At time.Time `json:"at"`
	// Fields holds a digest of each one's path.
	Fields []string `json:"fields"`
}

// NextStepUndoing is [NextStep] for a child that other writers may have edited.
// It also returns their edits.
//
// Any write restores a field that the spec sets. But Metacontroller removes only
// what it has sent before, so a field that somebody added takes a step of its own.
func NextStepUndoing(desired, live metacontroller.Object, now time.Time) (metacontroller.Object, []Edit) {
	d := findDrift(desired, live, now)
	if len(d.edits) == 0 {
		return withUndone(NextStep(desired, live), d.keptRecord()), nil
	}

	var last undone
	// If the record is unreadable, the edits are undone once more.
	_ = metacontroller.DecodePart([]byte(d.keptRecord()), &last)
	lastApplied := parseObject([]byte(live.GetAnnotations()[metacontroller.LastAppliedAnnotation]))
	var step []Edit
	for i := range d.edits {
		switch edit := &d.edits[i]; {
		case !d.needsStep(edit, lastApplied):
		case edit.kind == addedPart && !usesDynamicApply(live):
			edit.Obstacle = cannotRemove
		case last.covers(edit) && !d.clearsWithNewTemplate():
			edit.Obstacle = cameBack
		case d.sameSpec && now.Sub(edit.at) > freshFor:
			edit.Obstacle = tooOld
		default:
			step = append(step, *edit)
		}
	}
	if !d.sameSpec {
		// The change of the spec is waited for anyway, and may be what removes the field.
		d.edits = slices.DeleteFunc(d.edits, func(edit Edit) bool { return edit.Obstacle == "" })
	}

	switch {
	case len(step) == 0:
		return withUndone(NextStep(desired, live), d.keptRecord()), d.edits
	case usesDynamicApply(live):
		return withUndone(claim(live, lastApplied, step), last.with(step)), d.edits
	default:
		return withUndone(d.cleared(NextStep(desired, live), step), last.with(step)), d.edits
	}
}

// needsStep is false if sending the desired child undoes the edit.
func (d *drift) needsStep(edit *Edit, lastApplied object) bool {
	if !usesDynamicApply(d.live) {
		// A change of metadata leaves the generation alone, so Metacontroller writes
		// nothing until the answer differs. The record sees to that.
		return edit.kind != changedValue && edit.kind != removedValue
	}
	live, sent := edit.path.in(d.liveObject), edit.path.in(lastApplied)
	switch edit.kind {
	case addedValue, addedPart:
		return sent == nil
	case changedValue:
		return isMerged(live) && differs(edit.path.name(), sent, live)
	default:
		return false
	}
}

// clearsWithNewTemplate is true if undoing an edit is part of a write that rolls the
// Pods anyway, and so cannot start a loop.
func (d *drift) clearsWithNewTemplate() bool {
	desired, live, ok := both[*appsv1.Deployment](d.desired, d.live)
	return ok && !usesDynamicApply(live) && changesTemplate(desired, live)
}

// keptRecord returns the live child's record, which lasts until its spec changes.
// Dropping it sooner would cost a write.
func (d *drift) keptRecord() string {
	if !d.sameSpec && len(d.edits) == 0 {
		return ""
	}
	return d.live.GetAnnotations()[UndoneAnnotation]
}

func (u undone) covers(edit *Edit) bool {
	return edit.at.Sub(u.At) < repeatWindow && slices.Contains(u.Fields, digest.Object(edit.path))
}

// with returns the record that follows a step. It only grows, or two writers could take turns.
func (u undone) with(step []Edit) string {
	for _, edit := range step {
		u.Fields = append(u.Fields, digest.Object(edit.path))
		if edit.at.After(u.At) {
			u.At = edit.at.UTC().Truncate(time.Second)
		}
	}
	u.Fields = u.Fields[max(0, len(u.Fields)-2*maxEdits):]
	return string(digest.JSON(u))
}

func withUndone(child metacontroller.Object, record string) metacontroller.Object {
	if record != "" {
		child.SetAnnotations(labels.Merge(child.GetAnnotations(), labels.Set{UndoneAnnotation: record}))
	}
	return child
}

// cleared sends an empty value for each added one. Server-side apply is forced, so
// it takes the field from its writer, and the next write removes what is left of it.
func (d *drift) cleared(desired metacontroller.Object, edits []Edit) metacontroller.Object {
	root := asObject(desired)
	for _, edit := range edits {
		if edit.kind == addedValue {
			set(root, edit.path, d.emptyFor(edit.path.in(d.liveObject)))
		}
	}
	return &unstructured.Unstructured{Object: root}
}

// emptyFor returns null where it can, which a built-in kind reads as unset. A
// custom resource's schema refuses null.
func (d *drift) emptyFor(live any) any {
	switch live.(type) {
	case []any:
		return []any{}
	case string:
		if kind.Of(d.live).OptIn {
			return ""
		}
	}
	return nil
}

func set(parent any, path fieldPath, value any) {
	fields, isObject := parent.(object)
	switch name := path[:1].name(); {
	case len(path) == 1 && isObject:
		fields[name] = value
	case len(path) > 1:
		if isObject && fields[name] == nil {
			fields[name] = object{}
		}
		set(member(parent, path[0]), path[1:], value)
	}
}
