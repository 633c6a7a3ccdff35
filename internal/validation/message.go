package validation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The validators decide what is wrong. This file only words it for a user, who
// should not have to read "spec.env[0].name in body should match '^[ -<>-~]+$'".

var typeNames = map[string]string{
	"object":  "an object",
	"array":   "a list",
	"string":  "a string; put a number, yes or no in quotes",
	"integer": "a whole number",
	"boolean": "true or false",
	// An int-or-string has no type in a schema.
	"": `a whole number or a string; put a fraction in quotes, as in "0.5"`,
}

func rewordSchemaError(err *field.Error, object map[string]any) {
	s, value := lookUp(err.Field, object)
	if s == nil {
		return
	}
	limits := cmp.Or(s.ValueValidation, &schema.ValueValidation{})
	_, isText := value.(string)
	_, isFraction := value.(float64)
	switch {
	case err.Type == field.ErrorTypeTypeInvalid || isFraction && !s.XPreserveUnknownFields:
		err.Type, err.BadValue, err.Detail = field.ErrorTypeTypeInvalid, field.OmitValueType{}, "must be "+typeNames[s.Type]
	case err.Type == field.ErrorTypeDuplicate:
		// The value is an object with the list's keys, most often just a name.
		if keys, ok := err.BadValue.(map[string]any); ok {
			var parts []string
			for _, name := range slices.Sorted(maps.Keys(keys)) {
				parts = append(parts, fmt.Sprint(keys[name]))
			}
			err.BadValue = strings.Join(parts, " ")
		}
	case err.Type == field.ErrorTypeRequired:
		err.Detail = describeText(s)
	case len(s.Properties) > 0 && limits.MaxProperties != nil && *limits.MaxProperties == 1:
		err.Type, err.Detail = field.ErrorTypeForbidden, "must have exactly one of "+strings.Join(slices.Sorted(maps.Keys(s.Properties)), ", ")
	case len(s.Properties) > 0 && err.Type == field.ErrorTypeTooMany:
		err.Type, err.Detail = field.ErrorTypeForbidden, "must have only its type, and the one field that goes with it"
	case err.Type != field.ErrorTypeInvalid:
	case s.Type == "object" || s.Type == "array":
		err.BadValue, err.Detail = field.OmitValueType{}, "must not be empty"
	case isText:
		err.Detail = cmp.Or(describeText(s), "must not be empty")
	default:
		err.Detail = cmp.Or(describeRange(limits), err.Detail)
	}
}

// addValue quotes the value that a rule refused, if that is a string or a number.
func addValue(err *field.Error, object map[string]any) {
	switch _, value := lookUp(err.Field, object); value.(type) {
	case string, int64:
		err.BadValue = value
	}
}

// describeText says what a string must be, in the words of its rule or its pattern.
func describeText(s *schema.Structural) string {
	switch {
	case s.Type == "string" && len(s.XValidations) > 0:
		// The rule of a +apphook:check marker, which gives the form of the text, comes last.
		return s.XValidations[len(s.XValidations)-1].Message
	case s.ValueValidation == nil || s.ValueValidation.Pattern == "":
		return ""
	}
	pattern := s.ValueValidation.Pattern
	return "must be " + cmp.Or(applicationCRD().patternTitles[pattern], "text that matches "+pattern)
}

func describeRange(limits *schema.ValueValidation) string {
	switch {
	case limits.Minimum == nil:
		return ""
	case limits.Maximum == nil:
		return fmt.Sprintf("must be %.0f or more", *limits.Minimum)
	}
	return fmt.Sprintf("must be from %.0f to %.0f", *limits.Minimum, *limits.Maximum)
}

// lookUp returns the schema and the value at a path such as spec.env[0].name.
// Either is nil if there is none.
func lookUp(path string, object map[string]any) (*schema.Structural, any) {
	s, value := applicationCRD().schema, any(object)
	for path != "" {
		fields, _ := value.(map[string]any)
		if s.AdditionalProperties != nil {
			// A map's key may have dots in it, and every map in the API holds scalars.
			return s.AdditionalProperties.Structural, fields[path]
		}
		var step string
		step, path, _ = strings.Cut(path, ".")
		name, index, isItem := strings.Cut(strings.TrimSuffix(step, "]"), "[")
		property, known := s.Properties[name]
		if !known {
			return nil, nil
		}
		s, value = &property, fields[name]
		if isItem {
			items, _ := value.([]any)
			i, err := strconv.Atoi(index)
			if err != nil || i >= len(items) || s.Items == nil {
				return nil, nil
			}
			s, value = s.Items, items[i]
		}
	}
	return s, value
}

// tidy makes errors fit for a status: short, and in a fixed order. The
// validators walk maps, and a status that varies would be written for ever.
func tidy(errs field.ErrorList) field.ErrorList {
	const maxQuoted = 80
	for _, err := range errs {
		text, isText := err.BadValue.(string)
		switch {
		case isText && text == "" && err.Type == field.ErrorTypeInvalid:
			// A Go struct cannot tell an empty string from one that was left out.
			err.Type = field.ErrorTypeRequired
		case len(text) > maxQuoted:
			err.BadValue = strings.ToValidUTF8(text[:maxQuoted], "") + "…"
		}
	}
	slices.SortFunc(errs, func(a, b *field.Error) int {
		if a.Field != b.Field {
			return strings.Compare(a.Field, b.Field)
		}
		return strings.Compare(a.ErrorBody(), b.ErrorBody())
	})
	return slices.CompactFunc(errs, func(a, b *field.Error) bool { return a.Field == b.Field && a.ErrorBody() == b.ErrorBody() })
}
