package docs_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/internal/manifest"
	"github.com/apphook/apphook/test/docs"
)

// otherLanguages are the code blocks that hold no YAML. Any other fence is an
// error, so that a block marked "yml", or not at all, cannot escape the tests.
var otherLanguages = []string{"sh", "console", "json", "go", "text"}

// examples is the YAML of one page.
type examples struct {
	// applications are whole objects, also where the page shows only a fragment.
	applications []example[map[string]any]
	values       []example[string]
}

type example[T any] struct {
	line    int
	content T
}

func examplesOf(page docs.Page) (examples, error) {
	var found examples
	for _, block := range page.Blocks() {
		if err := found.add(block); err != nil {
			return found, fmt.Errorf("%s:%d: %w", page.Path, block.Line, err)
		}
	}
	return found, nil
}

func (e *examples) add(block docs.Block) error {
	switch {
	case slices.Contains(otherLanguages, block.Language):
		return nil
	case block.Language != "yaml":
		return fmt.Errorf("unknown language %q", block.Language)
	case block.FileName() == "kustomization.yaml":
		// The page's transcript builds it.
		return nil
	case block.FileName() == "values.yaml":
		e.values = append(e.values, example[string]{block.Line, block.Text})
		return nil
	case strings.HasPrefix(block.Text, "spec:\n"):
		return e.addFragment(block)
	default:
		return e.addObjects(block)
	}
}

// addFragment lays the fragment's fields over those of the page's first Application.
func (e *examples) addFragment(block docs.Block) error {
	if len(e.applications) == 0 {
		return errors.New("a fragment of a spec needs a whole Application earlier on the page")
	}
	var fragment struct {
		Spec map[string]any `json:"spec"`
	}
	if err := yaml.UnmarshalStrict([]byte(block.Text), &fragment); err != nil {
		return err
	}
	app, spec := maps.Clone(e.applications[0].content), map[string]any{}
	base, _ := app["spec"].(map[string]any)
	maps.Copy(spec, base)
	maps.Copy(spec, fragment.Spec)
	app["spec"] = spec
	e.applications = append(e.applications, example[map[string]any]{block.Line, app})
	return nil
}

// addObjects keeps the Applications, and checks the other objects against their Go types.
func (e *examples) addObjects(block docs.Block) error {
	documents, err := manifest.Read("block", strings.NewReader(block.Text))
	if err != nil {
		return fmt.Errorf(`not objects, a fragment that starts with "spec:", or values that start with "# values.yaml": %w`, err)
	}
	for _, document := range documents {
		if document.Kind == v1alpha1.ApplicationKind {
			e.applications = append(e.applications, example[map[string]any]{block.Line, document.Object})
		} else if err := checkFields(document); err != nil {
			return err
		}
	}
	return nil
}

func checkFields(document *manifest.Document) error {
	if document.APIVersion == v1alpha1.APIVersion && document.Kind == "RebootPolicy" {
		return document.DecodeStrict(&v1alpha1.RebootPolicy{})
	}
	object, err := scheme.Scheme.New(schema.FromAPIVersionAndKind(document.APIVersion, document.Kind))
	if err != nil {
		return err
	}
	return document.DecodeStrict(object)
}

func TestNoBlockIsSkippedSilently(t *testing.T) {
	for name, c := range map[string]struct{ page, want string }{
		"another fence":         {"```yml\nspec: {}\n```", `page.md:1: unknown language "yml"`},
		"no language":           {"```\nspec: {}\n```", `unknown language ""`},
		"unmarked values":       {"```yaml\nsettings: {domain: example.com}\n```", "not objects"},
		"inside a list":         {"1. Step\n\n   ```yaml\n   replicas: 2\n   ```", "page.md:3: not objects"},
		"a fragment on its own": {"```yaml\nspec:\n  replicas: 2\n```", "needs a whole Application"},
		"an unknown kind":       {"```yaml\napiVersion: v1\nkind: Widget\n```", "Widget"},
		"an unknown field":      {"```yaml\napiVersion: v1\nkind: ConfigMap\ndate: {}\n```", "date"},
	} {
		_, err := examplesOf(docs.Page{Path: "page.md", Text: c.page})
		assert.ErrorContains(t, err, c.want, name)
	}
}
