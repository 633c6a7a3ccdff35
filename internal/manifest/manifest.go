// Package manifest reads Kubernetes objects from YAML and JSON files, with the
// reader that kubectl uses, and writes them as YAML.
package manifest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/apphook/apphook/internal/terminal"
)

// MaxFileBytes is the size of the largest file that is read.
const MaxFileBytes = 16 << 20

// builders has, by the file that marks a directory of sources, the command that makes manifests of it.
var builders = map[string]string{"Chart.yaml": "helm template", "kustomization.yaml": "kubectl kustomize", "kustomization.yml": "kubectl kustomize"}

// ReadFiles reads files in order. The name "-" is stdin, and a directory stands
// for the .yaml, .yml and .json files directly in it, as it does for kubectl.
func ReadFiles(names []string, stdin io.Reader) ([]*Document, error) {
	var all []*Document
	for _, name := range names {
		documents, err := readPath(name, stdin)
		if err != nil {
			return nil, err
		}
		all = append(all, documents...)
	}
	return all, nil
}

func readPath(name string, stdin io.Reader) ([]*Document, error) {
	if name == "-" {
		return Read("stdin", stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err != nil || !info.IsDir() {
		documents, err := Read(name, file)
		if builder := builders[filepath.Base(name)]; err != nil && builder != "" {
			err = fmt.Errorf("%w; this directory must be built first: pipe `%s` in, and give - as the file", err, builder)
		}
		return documents, err
	}
	entries, err := os.ReadDir(name)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(entry.Name())) {
			names = append(names, filepath.Join(name, entry.Name()))
		}
	}
	return ReadFiles(names, stdin)
}

// Read returns the objects of one file, with each List replaced by its items.
// An error names the file, the document and, where there is one, the field.
func Read(name string, file io.Reader) ([]*Document, error) {
	values, err := ReadRaw(name, file)
	if err != nil {
		return nil, err
	}
	var documents []*Document
	for i, value := range values {
		if value == nil {
			continue
		}
		if documents, err = collect(documents, sourceOf(name, i), value); err != nil {
			return nil, err
		}
	}
	return documents, nil
}

// ReadRaw returns whatever each document of a file holds, nil for an empty one.
func ReadRaw(name string, file io.Reader) ([]any, error) {
	text, err := readText(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	values, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", sourceOf(name, len(values)), err)
	}
	return values, nil
}

func sourceOf(name string, index int) string {
	return fmt.Sprintf("%s: document %d", terminal.Quote(name), index+1)
}

// ReadValues reads a file with at most one object of no kind, such as a chart's values.
func ReadValues(file io.Reader) (map[string]any, error) {
	text, err := readText(file)
	if err != nil {
		return nil, err
	}
	values, err := parse(text)
	values = slices.DeleteFunc(values, func(value any) bool { return value == nil })
	if err != nil || len(values) == 0 {
		return nil, err
	}
	object, ok := values[0].(map[string]any)
	if !ok || len(values) > 1 {
		return nil, errors.New("must hold one object")
	}
	return object, nil
}
