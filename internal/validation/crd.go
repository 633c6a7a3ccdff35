package validation

import (
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	openapi "k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/yaml"

	"github.com/apphook/apphook/crds"
	"github.com/apphook/apphook/crds/v1alpha1"
)

// crd is the Application's schema, in the forms that Kubernetes' validators take.
type crd struct {
	schema  *schema.Structural
	openAPI *spec.Schema
	rules   *ruleTree
	// restricted is the spec's tree, with only the restricted profile's rules at its root.
	restricted *ruleTree
	// patternTitles says in words what each pattern allows. To save room, the CRD
	// has a pattern's title on only one of the fields with that pattern.
	patternTitles map[string]string
}

// applicationCRD reads the CRD on first use, so a process that validates nothing
// pays nothing. It panics on an error, since the CRD is part of the binary.
var applicationCRD = sync.OnceValue(func() *crd {
	var definition apiextensionsv1.CustomResourceDefinition
	utilruntime.Must(yaml.Unmarshal([]byte(crds.Application), &definition))
	var root apiextensions.JSONSchemaProps
	utilruntime.Must(apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(definition.Spec.Versions[0].Schema.OpenAPIV3Schema, &root, nil))
	delete(root.Properties, "status")

	c := &crd{patternTitles: map[string]string{}}
	var err error
	_, c.openAPI, err = openapi.NewSchemaValidator(&root)
	utilruntime.Must(err)
	c.schema, err = schema.NewStructural(&root)
	utilruntime.Must(err)
	visit(c.schema, func(s *schema.Structural) {
		if s.Title != "" {
			c.patternTitles[s.ValueValidation.Pattern] = s.Title
		}
		// Without their text, the copies of a type are equal and share their compiled rules.
		s.Title, s.Description = "", ""
	})

	trees := ruleTrees{}
	c.rules = trees.of(c.schema)
	restricted := c.schema.Properties["spec"]
	restricted.XValidations = slices.DeleteFunc(slices.Clone(restricted.XValidations), func(rule apiextensionsv1.ValidationRule) bool {
		return !strings.Contains(rule.Rule, "'"+string(v1alpha1.ProfileRestricted)+"'")
	})
	c.restricted = trees.of(&restricted)
	return c
})

// visit lets change edit a schema and every schema inside it.
func visit(root *schema.Structural, change func(*schema.Structural)) {
	visitor := schema.Visitor{Structural: func(s *schema.Structural) bool {
		change(s)
		return true
	}}
	visitor.Visit(root)
}

func pruneUnknownFields(object map[string]any) (errs field.ErrorList) {
	options := schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	for _, path := range pruning.PruneWithOptions(object, applicationCRD().schema, true, options) {
		errs = append(errs, field.Forbidden(field.NewPath(path), "unknown field"))
	}
	return errs
}

func setDefaults(object map[string]any) {
	defaulting.PruneNonNullableNullsWithoutDefaults(object, applicationCRD().schema)
	defaulting.Default(object, applicationCRD().schema)
}

// checkCRD takes the API server's steps. Where a rule and the schema refuse the
// same field it keeps the rule's error, whose message was written for users.
func checkCRD(object map[string]any) field.ErrorList {
	errs := checkSchema(object)
	if slices.ContainsFunc(errs, blocksRules) {
		return errs
	}
	broken := checkRules(applicationCRD().rules, object)
	explained := map[string]bool{}
	for _, err := range broken {
		explained[err.Field] = true
	}
	return append(broken, slices.DeleteFunc(errs, func(err *field.Error) bool { return explained[err.Field] })...)
}

// blocksRules reports whether the API server would skip the CEL rules, which
// rely on the schema's types, required fields and bounds.
func blocksRules(err *field.Error) bool {
	return slices.Contains([]field.ErrorType{
		field.ErrorTypeTypeInvalid, field.ErrorTypeRequired, field.ErrorTypeNotSupported, field.ErrorTypeTooLong, field.ErrorTypeTooMany,
	}, err.Type)
}

func checkSchema(object map[string]any) field.ErrorList {
	errs := openapi.ValidateCustomResource(nil, object, openAPIRun{applicationCRD().openAPI, map[string]int{}})
	errs = append(errs, listtype.ValidateListSetsAndMaps(nil, applicationCRD().schema, object)...)
	// A value of the wrong type, or a negative quantity, also draws errors that name no field.
	if named := slices.DeleteFunc(slices.Clone(errs), func(err *field.Error) bool { return err.Field == (*field.Path)(nil).String() }); len(named) > 0 {
		errs = named
	}
	for _, err := range errs {
		rewordSchemaError(err, object)
	}
	return errs
}
