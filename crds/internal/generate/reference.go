package main

import (
	_ "embed"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
)

//go:embed reference.md
var referenceIntroduction string

// reference is the API reference: a section for each kind, and in it a table
// for each of the API's own types.
type reference struct {
	strings.Builder
	types   goTypes
	written map[string]bool
}

func writeReference(file string, crds []*definition, types goTypes) error {
	r := reference{types: types, written: map[string]bool{}}
	r.printf("%s", referenceIntroduction)
	for _, crd := range crds {
		names := crd.Spec.Names
		r.printf("\n## %s\n\n%s\n\nScope: %s. For kubectl: `%s`.\n", names.Kind, prose(crd.schema().Description),
			crd.Spec.Scope, strings.Join(append([]string{names.Plural}, names.ShortNames...), "`, `"))
		r.writeType(names.Kind, crd.schema())
	}
	return os.WriteFile(file, []byte(r.String()), 0o644)
}

func (r *reference) printf(format string, args ...any) { _, _ = fmt.Fprintf(r, format, args...) }

func (r *reference) writeType(name string, s *schema) {
	fields := slices.DeleteFunc(r.types.fields(name), func(f goField) bool { return f.name == "metadata" })
	r.printf("\n| Field | Type | Description |\n|---|---|---|\n")
	for _, field := range fields {
		property := s.Properties[field.name]
		text := append([]string{prose(property.Description)}, r.limits(field, &property)...)
		if slices.Contains(s.Required, field.name) {
			text = slices.Insert(text, 0, "**Required.**")
		}
		r.printf("| `%s` | %s | %s |\n", field.name, r.typeOf(field, &property), strings.ReplaceAll(strings.Join(text, " "), "|", `\|`))
	}
	if len(s.XValidations) > 0 {
		r.printf("\nRules:\n\n%s\n", strings.Join(rules(s), "\n"))
	}
	for _, field := range fields {
		if property := s.Properties[field.name]; r.types[field.typeName] != nil && !r.written[field.typeName] {
			r.written[field.typeName] = true
			r.printf("\n### %s\n", field.typeName)
			r.writeType(field.typeName, element(&property))
		}
	}
}

func (r *reference) typeOf(field goField, s *schema) string {
	_, borrowed, _ := strings.Cut(field.typeName, ".")
	switch {
	case s.Items != nil:
		return "list of " + r.typeOf(field, s.Items.Schema)
	case element(s) != s:
		return "map of " + r.typeOf(field, element(s))
	case r.types[field.typeName] != nil:
		return fmt.Sprintf("[%s](#%s)", field.typeName, strings.ToLower(field.typeName))
	case isQuantity(s):
		return "quantity"
	case s.XIntOrString:
		return "integer or string"
	case s.Type == "object":
		return "Kubernetes' " + borrowed
	}
	return s.Type
}

func (r *reference) limits(field goField, s *schema) []string {
	var sentences []string
	add := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if s.Default != nil && s.Type != "object" && !strings.Contains(s.Description, "Default") {
		add("Defaults to `%s`.", s.Default.Raw)
	}
	var unnamed bool
	var values []string
	for _, value := range s.Enum {
		values = append(values, strings.Trim(string(value.Raw), `"`))
		unnamed = unnamed || !strings.Contains(s.Description, values[len(values)-1])
	}
	if unnamed {
		add("One of `%s`.", strings.Join(values, "`, `"))
	}
	switch number := element(s); {
	case number.Minimum == nil || number.Type == "":
	case number.Maximum != nil && *number.Maximum < math.MaxInt32:
		add("From %.0f to %.0f.", *number.Minimum, *number.Maximum)
	case *number.Minimum > 0:
		add("At least %.0f.", *number.Minimum)
	}
	for _, most := range []*int64{s.MaxItems, s.MaxProperties} {
		if most != nil {
			add("At most %d entries.", *most)
		}
	}
	if len(s.XListMapKeys) > 0 {
		add("Each `%s` once.", strings.Join(s.XListMapKeys, "` with `"))
	}
	if s.Type == "array" && r.types[field.typeName] != nil {
		for _, rule := range s.XValidations {
			add("%s.", strings.ToUpper(rule.Message[:1])+rule.Message[1:])
		}
	}
	return sentences
}

// rules lists each message once, after the fields that it is reported at.
func rules(s *schema) []string {
	var messages []string
	fields := map[string][]string{}
	for _, rule := range s.XValidations {
		if !slices.Contains(messages, rule.Message) {
			messages = append(messages, rule.Message)
		}
		if rule.FieldPath != "" {
			fields[rule.Message] = append(fields[rule.Message], "`"+rule.FieldPath[1:]+"`")
		}
	}
	for i, message := range messages {
		at := strings.Join(fields[message], ", ")
		messages[i] = "- " + strings.TrimPrefix(at+": "+prose(message), ": ")
	}
	return messages
}

// prose puts a description on one line.
func prose(text string) string { return strings.Join(strings.Fields(text), " ") }
