package apply

import (
	"maps"
	"reflect"
	"slices"

	"github.com/apphook/apphook/hook/internal/digest"
	"github.com/apphook/apphook/hook/internal/kind"
)

// findRemoved lists what the spec sets, the live child lacks, and Metacontroller no
// longer owns. What admission strips stays Metacontroller's, so that is a writer's
// doing. The next write restores it, but the API server may refuse that write.
func (d *drift) findRemoved() {
	if !mayLack(reflect.ValueOf(kind.DesiredState(d.desired)), reflect.ValueOf(kind.DesiredState(d.live))) {
		return
	}
	d.load()
	for _, key := range contentKeys {
		d.compareRemoved(fieldPath{key}, member(d.desiredObject, key), member(d.liveObject, key))
	}
}

func (d *drift) compareRemoved(path fieldPath, desired, live any) {
	ours := d.ours.at(path)
	// A struct that has lost all our fields looks like one that we own as a whole.
	_, isStruct := desired.(object)
	mayHaveLostAll := isStruct && slices.Contains(mayBeEmpty, path.name())
	if mayHaveLostAll && live == nil {
		live = object{}
	}
	fields, isObject := live.(object)
	isEmptied := mayHaveLostAll || isObject && len(fields) == 0
	stillOurs := ours != nil && (live == nil || len(ours) == 0 && !isEmptied)
	if desired == nil || stillOurs || len(d.edits) >= maxEdits || d.has(path) {
		return
	}
	if live == nil {
		d.add(Edit{path: path, kind: removedValue})
		return
	}
	for _, key := range keysOf(desired, ours) {
		d.compareRemoved(append(slices.Clip(path), key), member(desired, key), member(live, key))
	}
}

// keysOf returns the keys of a value's fields or items, as managedFields spells them.
func keysOf(value any, ours fieldSet) []string {
	var keys []string
	switch value := value.(type) {
	case object:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			keys = append(keys, "f:"+name)
		}
	case []any:
		owned, names := ours.members(), keyNamesOf(value, ours)
		for _, item := range value {
			if i := slices.IndexFunc(owned, func(key string) bool { return hasFields(item, itemKey(key)) }); i >= 0 {
				keys = append(keys, owned[i])
			} else if len(names) > 0 {
				key := object{}
				for _, name := range names {
					key[name] = member(item, "f:"+name)
				}
				keys = append(keys, "k:"+string(digest.JSON(key)))
			}
		}
	}
	return keys
}

// keyNamesOf returns the fields that identify a list's items. If no item is ours any more, it guesses.
func keyNamesOf(items []any, ours fieldSet) []string {
	if owned := ours.members(); len(owned) > 0 {
		return slices.Collect(maps.Keys(itemKey(owned[0])))
	}
	if name := mergeKeyOf(items); name != "" {
		return []string{name}
	}
	return nil
}

// mayLack is false if a live value has something wherever the desired one has. It
// spares nearly every sync the cost of turning the child into JSON.
func mayLack(desired, live reflect.Value) bool {
	switch desired.Kind() {
	case reflect.Pointer:
		return !desired.IsNil() && (live.IsNil() || mayLack(desired.Elem(), live.Elem()))
	case reflect.Struct:
		for i := range desired.NumField() {
			if desired.Field(i).CanInterface() && mayLack(desired.Field(i), live.Field(i)) {
				return true
			}
		}
		return false
	case reflect.Slice:
		for i := range desired.Len() {
			if i >= live.Len() || mayLack(desired.Index(i), live.Index(i)) {
				return true
			}
		}
		return false
	case reflect.Map:
		return slices.ContainsFunc(desired.MapKeys(), func(key reflect.Value) bool { return !live.MapIndex(key).IsValid() })
	default:
		// Another name at the same index may mean that an item is gone.
		return !desired.IsZero() && !desired.Equal(live)
	}
}
