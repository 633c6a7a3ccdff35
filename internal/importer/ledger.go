package importer

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/apphook/apphook/internal/manifest"
	"github.com/apphook/apphook/metacontroller"
)

// ledger accounts for everything in one document.
type ledger struct {
	document *manifest.Document
	// outcome and reason are for the whole document, and empty once it is claimed.
	outcome Outcome
	reason  string

	rest any
	// unknown is the part of the document that the Go struct has no fields for.
	unknown any
	reasons map[string]string
	notes   []Finding

	// helmLabelsInUse is the same for all documents of an import.
	helmLabelsInUse sets.Set[string]
}

func newLedger(document *manifest.Document, object any, unclaimed string) *ledger {
	content := maps.Clone(document.Object)
	delete(content, "status")
	return &ledger{
		document: document, outcome: Skipped, reason: unclaimed,
		rest: object, unknown: without(content, untyped(object, metacontroller.Encode)),
		reasons: map[string]string{"metadata.ownerReferences": "another object owns this one, and may put it back"},
	}
}

func (l *ledger) claim() { l.outcome, l.reason = "", "" }

func (l *ledger) reject(outcome Outcome, reason string) { l.outcome, l.reason = outcome, reason }

// explain says why what is left at a path, if anything, could not be taken.
func (l *ledger) explain(path *field.Path, reason string) { l.reasons[path.String()] = reason }

func (l *ledger) changed(path *field.Path, how string) { l.note(path, Changed, how) }

// note reports on a value that was taken, or with no path on the whole document.
func (l *ledger) note(path *field.Path, outcome Outcome, reason string) {
	finding := Finding{Document: l.document, Outcome: outcome, Reason: reason}
	if path != nil {
		finding.Path = path.String()
	}
	l.notes = append(l.notes, finding)
}

// draft returns a claimed ledger for a copy of the object, so that taking from it can come to nothing.
func (l *ledger) draft(rest any) *ledger {
	return &ledger{document: l.document, rest: rest, unknown: l.unknown, reasons: maps.Clone(l.reasons), helmLabelsInUse: l.helmLabelsInUse}
}

func (l *ledger) findings() []Finding {
	if l.outcome != "" {
		return []Finding{{l.document, "", l.outcome, l.reason}}
	}
	rest := untyped(l.rest, metacontroller.EncodeSparse)
	for _, name := range []string{"apiVersion", "kind", "status"} {
		delete(rest, name)
	}
	// Each rule of an Ingress, and each Application that takes from it, may have said the same.
	said := map[Finding]bool{}
	return slices.DeleteFunc(slices.Concat(l.lost(nil, l.unknown, "unknown field"), l.lost(nil, rest, ""), l.notes), func(finding Finding) (repeats bool) {
		repeats, said[finding] = said[finding], true
		return repeats
	})
}

// lost lists the values in a tree, or in their place an explained path above them.
func (l *ledger) lost(path *field.Path, value any, reason string) []Finding {
	var found []Finding
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			found = append(found, l.lost(childPath(path, name), value[name], reason)...)
		}
	case []any:
		for i, item := range value {
			found = append(found, l.lost(path.Index(i), item, reason)...)
		}
	default:
		found = []Finding{{l.document, path.String(), Lost, reason}}
	}
	if explained, ok := l.reasons[path.String()]; ok && len(found) > 0 && reason == "" {
		return []Finding{{l.document, path.String(), Lost, explained}}
	}
	return found
}

func childPath(path *field.Path, name string) *field.Path {
	if strings.ContainsAny(name, "./") {
		return path.Key(name)
	}
	return path.Child(name)
}
