package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/internal/manifest"
)

// reservedNames are the names that the CRD refuses for a worker or a schedule.
var reservedNames = []string{v1alpha1.ProcessMain, v1alpha1.ProcessMigration, v1alpha1.ProcessPostMigration, v1alpha1.ProcessOneOff, "canary", "check"}

// childNames says which document has each name, now or once it is imported.
type childNames map[objectName]*manifest.Document

// nameProcess returns a free name for a worker or a schedule: the object's own, less
// the words that the Application's name starts with too.
func (names childNames) nameProcess(document *manifest.Document, namespace, app string, siblings []string) string {
	longest, fallback := 63, "worker"
	if document.Kind == "CronJob" {
		longest, fallback = 52, "schedule"
	}
	name := nameOf(document)
	name = cmp.Or(strings.Trim(strings.ReplaceAll(name[sharedPrefix(name, app):], ".", "-"), "-"), fallback)
	for n, suffix := 2, ""; ; n, suffix = n+1, fmt.Sprint("-", n) {
		// Where not even one letter fits, validation says so.
		room := max(1, longest-len(app)-1-len(suffix))
		candidate := strings.TrimRight(name[:min(room, len(name))], "-") + suffix
		child := objectName{document.Kind, namespace, app + "-" + candidate}
		if cmp.Or(names[child], document) == document && !slices.Contains(reservedNames, candidate) && !slices.Contains(siblings, candidate) {
			names[child] = document
			return candidate
		}
	}
}

// nameOf is an object's name, or its generateName.
func nameOf(document *manifest.Document) string {
	meta, _ := document.Object["metadata"].(map[string]any)
	prefix, _ := meta["generateName"].(string)
	return cmp.Or(document.Name, strings.TrimRight(prefix, "-"))
}

// sharedPrefix returns the length of the whole words that both names start with.
func sharedPrefix(a, b string) (length int) {
	endsWord := func(name string, i int) bool { return i == len(name) || name[i] == '-' }
	for i := 0; ; i++ {
		if endsWord(a, i) && endsWord(b, i) {
			length = i
		}
		if i == len(a) || i == len(b) || a[i] != b[i] {
			return length
		}
	}
}

// wordPrefixes returns a name, then the same less one word after another, and last the empty one.
func wordPrefixes(name string) (prefixes []string) {
	for ; name != ""; name = name[:max(0, strings.LastIndexByte(name, '-'))] {
		prefixes = append(prefixes, name)
	}
	return append(prefixes, "")
}
