package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// writeEditorSchema writes a CRD's schema as plain JSON Schema, which has no
// CEL and must be told that an unknown field is a mistake.
func writeEditorSchema(dir string, crd *definition) error {
	root := crd.schema().DeepCopy()
	edit(root, "metadata", func(s *schema) { s.Properties = nil })
	edit(root, "apiVersion", oneOf(v1alpha1.APIVersion))
	edit(root, "kind", oneOf(crd.Spec.Names.Kind))
	root.Required = append([]string{"apiVersion", "kind", "metadata"}, root.Required...)
	root.Schema, root.Title = "http://json-schema.org/draft-07/schema#", crd.Spec.Names.Kind
	walk(root, func(s *schema) {
		s.XValidations, s.XListType, s.XListMapKeys, s.XMapType, s.XIntOrString = nil, nil, nil, nil, false
		s.XPreserveUnknownFields, s.Not = nil, nil
		if s.Type == "integer" {
			s.Format = ""
		}
		if len(s.Properties) > 0 {
			s.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: false}
		}
	})
	data, err := json.MarshalIndent(root, "", "\t")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, strings.ToLower(crd.Spec.Names.Kind)+".json"), append(data, '\n'), 0o644)
}
