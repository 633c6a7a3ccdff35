package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// goTypes are the API's own structs by name. A schema does not say which of
// its parts are borrowed from Kubernetes, or which are the same type.
type goTypes map[string]*ast.StructType

// goField is a property of one of those structs.
type goField struct {
	// owner is the struct that declares the field, which may be inlined in others.
	owner string
	name  string
	// typeName is the type without its pointers, slices and maps, such as Port, or corev1.EnvVar.
	typeName string
	// check is the value of a +apphook:check marker.
	check string
}

func (f goField) id() string { return f.owner + "." + f.name }

func parseTypes(dir string) (goTypes, error) {
	files, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	types := goTypes{}
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				if fields, ok := spec.Type.(*ast.StructType); ok {
					types[spec.Name.Name] = fields
				}
			}
		}
	}
	return types, nil
}

// fields lists a struct's properties in order, with those of the API's own
// inlined structs.
func (t goTypes) fields(typeName string) []goField {
	if t[typeName] == nil {
		return nil
	}
	var fields []goField
	for _, f := range t[typeName].Fields.List {
		if f.Tag == nil {
			continue
		}
		name, _, _ := strings.Cut(reflect.StructTag(strings.Trim(f.Tag.Value, "`")).Get("json"), ",")
		if name == "-" {
			continue
		}
		if name == "" {
			fields = append(fields, t.fields(elementName(f.Type))...)
		} else {
			_, marked, _ := strings.Cut(f.Doc.Text(), "+apphook:check=")
			check, _, _ := strings.Cut(marked, "\n")
			fields = append(fields, goField{typeName, name, elementName(f.Type), check})
		}
	}
	return fields
}

// place is the path of the struct that has a field.
type place []string

// walkFields visits the properties of a struct's schema, and before each those
// of the API's own structs inside it.
func (t goTypes) walkFields(typeName string, s *schema, at place, visit func(field goField, property *schema, at place)) {
	for _, field := range t.fields(typeName) {
		edit(s, field.name, func(property *schema) {
			t.walkFields(field.typeName, element(property), append(slices.Clip(at), field.name), visit)
			visit(field, property, at)
		})
	}
}

func elementName(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.StarExpr:
		return elementName(e.X)
	case *ast.ArrayType:
		return elementName(e.Elt)
	case *ast.MapType:
		return elementName(e.Value)
	case *ast.SelectorExpr:
		return elementName(e.X) + "." + e.Sel.Name
	case *ast.Ident:
		return e.Name
	}
	return ""
}
