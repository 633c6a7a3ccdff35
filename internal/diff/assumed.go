package diff

import (
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/snapshot"
	"github.com/apphook/apphook/metacontroller"
)

// inferSettings corrects assumed settings by what shows in a release: a security profile, ingress
// classes and defaults that its spec did not ask for. Without them, the hook would take the spec that runs
// for a new release, and would take the defaults away from the next. before may be nil.
func inferSettings(before, after *snapshot.Snapshot) error {
	if before == nil || !before.SettingsAssumed {
		return nil
	}
	request, err := before.Request()
	if err != nil {
		return nil //nolint:nilerr // A stored spec that cannot be read may be what the file mends.
	}
	text, err := metacontroller.Encode(application.InferSettings(request))
	inferred := map[string]string{settings.Annotation: string(text)}
	before.Controller.Metadata.Annotations, after.Controller.Metadata.Annotations = inferred, inferred
	return err
}
