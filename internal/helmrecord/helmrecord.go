// Package helmrecord edits the record that Helm keeps of one revision of a release.
//
// `helm uninstall` deletes the objects in the record's manifest. It reads even
// helm.sh/resource-policy there, so no label or annotation on a live object saves it.
package helmrecord

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"
)

const (
	// Key is the key of the record in its Secret.
	Key = "release"
	// PolicyAnnotation tells Helm what to do with an object that leaves its release.
	PolicyAnnotation = "helm.sh/resource-policy"
	// Keep is the policy that stops Helm from deleting the object.
	Keep = "keep"

	// mostBytes is far more than a megabyte of gzip holds of any real chart.
	mostBytes = 128 << 20
)

// errUnreadable has no cause, because a decoder's error might quote the release's Secrets.
var errUnreadable = errors.New("not a release as Helm 3 and 4 store it")

// separator is where Helm itself splits a manifest.
var separator = regexp.MustCompile(`(?m)^---`)

// Fate is what becomes of an object in the manifest.
type Fate int

const (
	// Unchanged objects stay in the release, and are deleted with it.
	Unchanged Fate = iota
	// Kept objects stay in the release, and outlive it.
	Kept
	// Removed objects are no longer the release's.
	Removed
)

// Edit gives each object of a record its fate. It returns the new record, or nil if nothing changes.
func Edit(record []byte, fateOf func(*unstructured.Unstructured) Fate) ([]byte, error) {
	release, manifest, err := decode(record)
	if err != nil {
		return nil, errUnreadable
	}
	documents := separator.Split(manifest, -1)
	for i, document := range documents {
		if documents[i], err = editDocument(document, fateOf); err != nil {
			return nil, errUnreadable
		}
	}
	if edited := strings.Join(documents, "---"); edited != manifest {
		return encode(release, edited)
	}
	return nil, nil
}

// IsKept reports whether an object of a manifest outlives its release.
func IsKept(object *unstructured.Unstructured) bool {
	return object.GetAnnotations()[PolicyAnnotation] == Keep
}

// editDocument returns the very same text if nothing in it changes.
func editDocument(text string, fateOf func(*unstructured.Unstructured) Fate) (string, error) {
	var fields map[string]any
	if err := yaml.Unmarshal([]byte(text), &fields, keepNumbers); err != nil || fields == nil {
		return text, err
	}
	switch stays, changed := editObject(fields, fateOf); {
	case !stays:
		return "\n", nil
	case !changed:
		return text, nil
	default:
		edited, err := yaml.Marshal(fields)
		return "\n" + string(edited), err
	}
}

func keepNumbers(decoder *json.Decoder) *json.Decoder {
	decoder.UseNumber()
	return decoder
}

func editObject(fields map[string]any, fateOf func(*unstructured.Unstructured) Fate) (stays, changed bool) {
	if items, isList := fields["items"].([]any); isList {
		left := []any{}
		for _, item := range items {
			itemFields, _ := item.(map[string]any)
			itemStays, itemChanged := editObject(itemFields, fateOf)
			if changed = changed || itemChanged; itemStays {
				left = append(left, item)
			}
		}
		fields["items"] = left
		return true, changed
	}
	object := &unstructured.Unstructured{Object: fields}
	switch fate := fateOf(object); {
	case fate == Removed:
		return false, true
	case fate == Kept && !IsKept(object):
		object.SetAnnotations(labels.Merge(object.GetAnnotations(), labels.Set{PolicyAnnotation: Keep}))
		return true, true
	default:
		return true, false
	}
}

// decode leaves every field but the manifest as it is, whichever version of Helm wrote it.
func decode(record []byte) (release map[string]json.RawMessage, manifest string, err error) {
	text, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(record)))
	if err != nil {
		return nil, "", err
	}
	if err := json.NewDecoder(io.LimitReader(text, mostBytes)).Decode(&release); err != nil || release["manifest"] == nil {
		return release, "", err
	}
	err = json.Unmarshal(release["manifest"], &manifest)
	return release, manifest, err
}

func encode(release map[string]json.RawMessage, manifest string) (record []byte, err error) {
	if release["manifest"], err = json.Marshal(manifest); err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(writer).Encode(release), writer.Close()); err != nil {
		return nil, err
	}
	return base64.StdEncoding.AppendEncode(nil, packed.Bytes()), nil
}
