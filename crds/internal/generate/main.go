// Command generate finishes the CRDs that controller-gen has written, and makes
// the API reference, the editors' schemas and the Kustomize component from them.
// It runs in the crds directory.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	goyaml "go.yaml.in/yaml/v2"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/crds/v1alpha1"
)

type schema = apiextensionsv1.JSONSchemaProps

// definition is a CRD without the status that is the API server's to write.
type definition struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name        string            `json:"name"`
		Labels      map[string]string `json:"labels,omitempty"`
		Annotations map[string]string `json:"annotations,omitempty"`
	} `json:"metadata"`
	Spec apiextensionsv1.CustomResourceDefinitionSpec `json:"spec"`
}

func (d *definition) schema() *schema { return d.Spec.Versions[0].Schema.OpenAPIV3Schema }

func main() {
	if err := run(); err != nil {
		_, _ = fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run() error {
	// Folding long rules and descriptions would fill the files with indentation.
	goyaml.FutureLineWrap()
	types, err := parseTypes("v1alpha1")
	if err != nil {
		return err
	}
	files, err := filepath.Glob("*.yaml")
	if err != nil {
		return err
	}
	var all []*definition
	for _, file := range files {
		crd, err := finish(file, types)
		if err == nil {
			err = errors.Join(writeCRD(file, *crd, types), writeEditorSchema("../docs/schema", crd))
		}
		if err == nil && crd.Spec.Names.Kind == v1alpha1.ApplicationKind {
			err = writeKustomize("kustomize", crd)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		all = append(all, crd)
	}
	return writeReference("../docs/reference/api.md", all, types)
}

// finish reads what controller-gen has written and adds what its markers cannot say.
func finish(file string, types goTypes) (*definition, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var crd definition
	if err := yaml.UnmarshalStrict(data, &crd); err != nil {
		return nil, err
	}
	types.shortenBorrowed(crd.Spec.Names.Kind, crd.schema())
	types.applyChecks(crd.Spec.Names.Kind, crd.schema())
	if crd.Spec.Names.Kind == v1alpha1.ApplicationKind {
		tightenBorrowed(crd.schema())
		applicationName(crd.schema())
		childNames(crd.schema())
		wholeConditions(crd.schema())
	}
	return &crd, nil
}

// writeCRD writes a CRD with fewer descriptions than the reference and the
// editors' schemas have. Client-side apply keeps a copy of a CRD in an
// annotation, and annotations end at 256 KiB.
func writeCRD(file string, crd definition, types goTypes) error {
	crd.Spec = *crd.Spec.DeepCopy()
	types.dropRepeatedDescriptions(crd.Spec.Names.Kind, crd.schema())
	dropRepeatedTitles(crd.schema())
	dropImplied(crd.schema())
	dropSpaces(crd.schema())
	return writeGenerated(file, crd)
}

func writeGenerated(file string, content any) error {
	data, err := yaml.Marshal(content)
	if err != nil {
		return err
	}
	const header = "# Generated from crds/v1alpha1 by `go generate ./crds/...`. Do not edit.\n"
	return os.WriteFile(file, append([]byte(header), data...), 0o644)
}
