package main

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// kustomizeKind is a kind as Kustomize's configuration names it.
type kustomizeKind struct {
	Group   string `json:"group,omitempty"`
	Version string `json:"version,omitempty"`
	Kind    string `json:"kind"`
}

// Argo CD has a kind named Application too, so the group is never left out.
var applicationKind = kustomizeKind{Group: v1alpha1.Group, Kind: v1alpha1.ApplicationKind}

// references are the fields that name another object, by how their paths end.
var references = []struct {
	kind    kustomizeKind
	endings []string
}{
	{kustomizeKind{Version: "v1", Kind: "ConfigMap"}, []string{"configMap/name", "configMapRef/name", "configMapKeyRef/name"}},
	{kustomizeKind{Version: "v1", Kind: "Secret"}, []string{
		"secret/name", "secretRef/name", "secretKeyRef/name", "secretName", "nodePublishSecretRef/name", "imagePullSecrets[]/name",
	}},
	{kustomizeKind{Version: "v1", Kind: "ServiceAccount"}, []string{"serviceAccount/name"}},
	{kustomizeKind{Version: "v1", Kind: "PersistentVolumeClaim"}, []string{"claimName"}},
	{kustomizeKind{Group: "scheduling.k8s.io", Kind: "PriorityClass"}, []string{"priorityClassName"}},
	{kustomizeKind{Group: "node.k8s.io", Kind: "RuntimeClass"}, []string{"runtimeClassName"}},
	{kustomizeKind{Group: "networking.k8s.io", Kind: "IngressClass"}, []string{"ingressClassName"}},
	{kustomizeKind{Group: "gateway.networking.k8s.io", Kind: "Gateway"}, []string{"gateway/name"}},
	{kustomizeKind{Group: "certificates.k8s.io", Kind: "ClusterTrustBundle"}, []string{"clusterTrustBundle/name"}},
	{applicationKind, []string{"application"}},
}

// mayBeReference matches a field that must be in references or in notReferences, so
// that a new one cannot be forgotten.
var mayBeReference = regexp.MustCompile(`(/name|Name|Ref)$`)

// notReferences name a part of the Application, one of its children, or something that
// is no object. The kind of a describedObject is in another field, where Kustomize does not look.
var notReferences = []string{
	"additionalPorts[]/name", "port/name", "ports[]/name", "env[]/name", "mounts[]/name", "httpHeaders[]/name", "options[]/name",
	"initContainers[]/name", "sidecars[]/name", "workers[]/name", "schedules[]/name", "service/name",
	"metric/name", "resource/name", "containerResource/name", "describedObject/name",
	"containerName", "volumeName", "schedulerName", "sectionName", "signerName",
}

// keyedByName are the lists whose items need a name by a CEL rule, and which the
// schema therefore cannot mark as keyed.
var keyedByName = []string{"additionalPorts", "sidecars[]/ports"}

// fieldSpec is a field that one of Kustomize's transformers changes.
type fieldSpec struct {
	kustomizeKind
	Path   string `json:"path"`
	Create bool   `json:"create,omitempty"`
}

type nameReference struct {
	kustomizeKind
	FieldSpecs []fieldSpec `json:"fieldSpecs"`
}

// transformerConfig is a file of a kustomization's `configurations`.
type transformerConfig struct {
	Images         []fieldSpec     `json:"images"`
	Replicas       []fieldSpec     `json:"replicas"`
	CommonLabels   []fieldSpec     `json:"commonLabels"`
	TemplateLabels []fieldSpec     `json:"templateLabels"`
	NameReference  []nameReference `json:"nameReference"`
}

// mergeSchema is as much of an OpenAPI schema as a strategic merge patch reads.
type mergeSchema struct {
	Kinds      []kustomizeKind         `json:"x-kubernetes-group-version-kind,omitempty"`
	Type       string                  `json:"type,omitempty"`
	Strategy   string                  `json:"x-kubernetes-patch-strategy,omitempty"`
	Keys       []string                `json:"x-kubernetes-list-map-keys,omitempty"`
	Items      *mergeSchema            `json:"items,omitempty"`
	Properties map[string]*mergeSchema `json:"properties,omitempty"`
}

// writeKustomize writes the generated files of the Kustomize component.
func writeKustomize(dir string, crd *definition) error {
	spec := crd.schema().Properties["spec"]
	config, err := transformersOf(&spec)
	if err != nil {
		return err
	}
	kind := applicationKind
	kind.Version = crd.Spec.Versions[0].Name
	root := mergeSchema{Kinds: []kustomizeKind{kind}, Properties: map[string]*mergeSchema{"spec": mergeSchemaOf(&spec, "spec")}}
	return errors.Join(
		writeGenerated(filepath.Join(dir, "fields.yaml"), config),
		writeGenerated(filepath.Join(dir, "application-schema", "openapi.yaml"), map[string]map[string]mergeSchema{"definitions": {crd.Metadata.Name: root}}),
	)
}

func transformersOf(spec *schema) (*transformerConfig, error) {
	podLabels := []fieldSpec{{applicationKind, "spec/podLabels", true}}
	config := &transformerConfig{
		// `replicas:` chooses by the object's name alone, so it would give every worker the same number.
		Replicas: []fieldSpec{{applicationKind, "spec/replicas", true}},
		// Kustomize adds these labels to the selectors of other objects, which must still find the Pods.
		CommonLabels: podLabels, TemplateLabels: podLabels,
	}
	paths, known := stringPaths(spec, "spec"), slices.Clone(notReferences)
	for _, reference := range references {
		known = append(known, reference.endings...)
		if fields := fieldsEndingIn(paths, reference.endings...); len(fields) > 0 {
			config.NameReference = append(config.NameReference, nameReference{reference.kind, fields})
		}
	}
	for _, path := range paths {
		if mayBeReference.MatchString(path) && !endsIn(path, known...) {
			return nil, fmt.Errorf("%s may name another object: add it to references or notReferences in crds/internal/generate/kustomize.go", path)
		}
	}
	// Kustomize changes the init containers of every kind already.
	config.Images = slices.DeleteFunc(fieldsEndingIn(paths, "image"), func(f fieldSpec) bool { return f.Path == "spec/initContainers/image" })
	return config, nil
}

// stringPaths lists the string fields below a schema, as Kustomize spells their paths.
func stringPaths(s *schema, path string) []string {
	switch {
	case s.Type == "string":
		return []string{path}
	case s.Items != nil:
		return stringPaths(s.Items.Schema, path+"[]")
	}
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		paths = append(paths, stringPaths(new(s.Properties[name]), path+"/"+name)...)
	}
	return paths
}

func fieldsEndingIn(paths []string, endings ...string) []fieldSpec {
	var fields []fieldSpec
	for _, path := range paths {
		if endsIn(path, endings...) {
			// With the brackets, Kustomize would turn a list that is null into an empty one, which inherits nothing.
			fields = append(fields, fieldSpec{kustomizeKind: applicationKind, Path: strings.ReplaceAll(path, "[]", "")})
		}
	}
	return fields
}

func endsIn(path string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(path, "/"+ending) })
}

// mergeSchemaOf keeps the keyed lists and the way to them, and is nil if there are none.
// A patch replaces any other list whole, with all that is in it.
func mergeSchemaOf(s *schema, path string) *mergeSchema {
	if s.Items != nil {
		keys := s.XListMapKeys
		if endsIn(path, keyedByName...) {
			keys = []string{"name"}
		}
		if len(keys) == 0 {
			return nil
		}
		return &mergeSchema{Type: "array", Strategy: "merge", Keys: keys, Items: mergeSchemaOf(s.Items.Schema, path+"[]")}
	}
	properties := map[string]*mergeSchema{}
	for name, property := range s.Properties {
		if inner := mergeSchemaOf(&property, path+"/"+name); inner != nil {
			properties[name] = inner
		}
	}
	if len(properties) == 0 {
		return nil
	}
	return &mergeSchema{Properties: properties}
}
