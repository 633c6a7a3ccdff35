package main

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// shortenBorrowed cuts the descriptions inside Kubernetes' types to their first
// sentence, which is as much as an editor's tooltip needs.
func (t goTypes) shortenBorrowed(kind string, root *schema) {
	t.walkFields(kind, root, nil, func(field goField, property *schema, _ place) {
		if t[field.typeName] == nil {
			ours := property.Description
			walk(property, func(s *schema) { s.Description = firstSentence(s.Description) })
			property.Description = ours
		}
	})
}

// dropRepeatedDescriptions describes each of the API's own fields once, at the first
// place nearest the root: spec.env is described, and spec.sidecars refers to it.
// It describes nothing inside Kubernetes' types, which `kubectl explain pod` does.
func (t goTypes) dropRepeatedDescriptions(kind string, root *schema) {
	described := map[string]place{}
	t.walkFields(kind, root, nil, func(field goField, _ *schema, at place) {
		if first, seen := described[field.id()]; !seen || len(at) < len(first) {
			described[field.id()] = at
		}
	})
	t.walkFields(kind, root, nil, func(field goField, property *schema, at place) {
		description := prose(property.Description)
		for _, inner := range t.fields(field.typeName) {
			if elsewhere := described[inner.id()]; !slices.Equal(elsewhere, append(slices.Clip(at), field.name)) {
				description += " Fields: see " + strings.Join(elsewhere, ".") + "."
				break
			}
		}
		if !slices.Equal(at, described[field.id()]) {
			description = ""
		}
		if t[field.typeName] == nil {
			walk(property, func(s *schema) { s.Description = "" })
		}
		element(property).Description = ""
		property.Description = description
	})
}

// dropRepeatedTitles leaves each pattern's title on one field.
func dropRepeatedTitles(root *schema) {
	seen := map[string]bool{}
	walk(root, func(s *schema) {
		if seen[s.Pattern] {
			s.Title = ""
		}
		seen[s.Pattern] = true
	})
}

// dropImplied removes what the API server assumes anyway.
func dropImplied(root *schema) {
	walk(root, func(s *schema) {
		if s.XListType != nil && *s.XListType == "atomic" {
			s.XListType = nil
		}
		// Only editors need to be told a quantity's types, and the API server forbids it.
		s.AnyOf = nil
		if s.Format == "int64" || s.Format == "int32" && s.Minimum != nil && s.Maximum != nil && *s.Maximum <= math.MaxInt32 {
			s.Format = ""
		}
		// Nothing is merged inside a list that is replaced whole.
		if s.Items != nil && s.XListType == nil {
			walk(s, func(s *schema) { s.XMapType = nil })
		}
	})
}

var quotedOrOperator = regexp.MustCompile(`('(?:[^'\\]|\\.)*')| ?([|][|]|&&|[=!<>]=|[+?:,]) `)

// dropSpaces removes the spaces around the operators of rules. Users see only their messages.
func dropSpaces(root *schema) {
	walk(root, func(s *schema) {
		for i := range s.XValidations {
			s.XValidations[i].Rule = quotedOrOperator.ReplaceAllString(s.XValidations[i].Rule, "$1$2")
		}
	})
}

var sentence = regexp.MustCompile(`^(.*?[a-z)"'\x60]{2}\.) [A-Z]`)

func firstSentence(text string) string {
	text = prose(text)
	if match := sentence.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return text
}
