package diff

import (
	"strings"

	"github.com/apphook/apphook/internal/terminal"
)

// Objects returns a unified diff of two versions of an object that is safe to print.
// Either may be nil. It leaves out the annotations that the hook keeps for itself.
func Objects(name string, have, wanted map[string]any) (string, error) {
	patch, err := unified(name, have, wanted)
	var text strings.Builder
	for line := range strings.Lines(patch) {
		text.WriteString(terminal.Line(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return text.String(), err
}
