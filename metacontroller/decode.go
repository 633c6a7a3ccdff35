package metacontroller

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/apimachinery/pkg/api/resource"
)

var (
	decodeOptions = json.WithUnmarshalers(json.UnmarshalFunc(decodeQuantity))
	strictOptions = json.JoinOptions(decodeOptions, json.RejectUnknownMembers(true))

	hugeExponent = regexp.MustCompile(`[eE][-+]?0*[1-9][0-9]{3}`)
	identifier   = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
)

// FieldError says where a document is wrong, and how. It never quotes a value,
// which might be a Secret's.
type FieldError struct {
	// Field is a path such as parent.spec.env[0].name, or empty for the whole document.
	Field string
	Cause string
}

func (e *FieldError) Error() string {
	if e.Field == "" {
		return e.Cause
	}
	return e.Field + ": " + e.Cause
}

// Under returns err with its field as seen from the enclosing document, in which
// the part that was decoded stands at path.
func Under(path string, err error) error {
	var inner *FieldError
	if !errors.As(err, &inner) || path == "" {
		return err
	}
	if inner.Field != "" && inner.Field[0] != '[' {
		path += "."
	}
	return &FieldError{path + inner.Field, inner.Cause}
}

// Decode reads JSON into message and ignores unknown fields, except inside a
// [Strict]. Its errors are of type [*FieldError].
func Decode(data []byte, message any) error {
	return explain(json.Unmarshal(data, message, decodeOptions))
}

// DecodeStrict is [Decode] that refuses unknown fields everywhere.
func DecodeStrict(data []byte, message any) error {
	return explain(json.Unmarshal(data, message, strictOptions))
}

// Strict is a part of a request in which unknown fields are refused. A hook
// that ignored a field newer than itself would delete the children that the
// field asks for.
type Strict[T any] struct {
	Value T
}

// UnmarshalJSONFrom reads the value and refuses unknown fields.
func (s *Strict[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	return json.UnmarshalDecode(decoder, &s.Value, json.RejectUnknownMembers(true))
}

// MarshalJSONTo writes the bare value.
func (s Strict[T]) MarshalJSONTo(encoder *jsontext.Encoder) error {
	return json.MarshalEncode(encoder, &s.Value)
}

// decodeQuantity keeps values such as 1e999999999 from the parser, which would
// work out every digit. It takes any float64, which is what the API server stores for
// a bare number, because a request that cannot be read gets no status.
func decodeQuantity(data []byte, quantity *resource.Quantity) error {
	const maxLength = 64
	if len(data) > maxLength || hugeExponent.Match(data) {
		return errors.New("the quantity is out of range")
	}
	if err := quantity.UnmarshalJSON(data); err != nil {
		return errors.New("must be a quantity such as 250m, 2 or 512Mi")
	}
	return nil
}

func explain(err error) error {
	var (
		syntax   *jsontext.SyntacticError
		semantic *json.SemanticError
	)
	switch {
	case err == nil:
		return nil
	case errors.As(err, &syntax):
		cause := "invalid JSON"
		if errors.Is(err, io.ErrUnexpectedEOF) {
			cause += ": it ends too soon"
		} else if syntax.Err != nil {
			cause += ": " + syntax.Err.Error()
		}
		return &FieldError{fieldPath(syntax.JSONPointer), fmt.Sprintf("%s (at byte %d)", cause, syntax.ByteOffset)}
	case errors.As(err, &semantic) && errors.As(semantic.Err, new(*FieldError)):
		return Under(fieldPath(semantic.JSONPointer), semantic.Err)
	case errors.As(err, &semantic):
		return &FieldError{fieldPath(semantic.JSONPointer), semanticCause(semantic)}
	default:
		return &FieldError{Cause: err.Error()}
	}
}

func semanticCause(err *json.SemanticError) string {
	switch {
	case errors.Is(err, json.ErrUnknownName):
		return "unknown field"
	case errors.Is(err, strconv.ErrRange):
		return "the number is out of range"
	case errors.As(err.Err, new(*time.ParseError)):
		return "must be a time such as 2030-01-31T12:00:00Z"
	case err.Err == nil || errors.Is(err, strconv.ErrSyntax):
		return "must be " + describe(err.GoType)
	default:
		return err.Err.Error()
	}
}

func describe(goType reflect.Type) string {
	switch kind := goType.Kind(); {
	case kind == reflect.Pointer:
		return describe(goType.Elem())
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.String, kind == reflect.Slice && goType.Elem().Kind() == reflect.Uint8:
		return "a string"
	case kind == reflect.Slice:
		return "a list"
	case kind == reflect.Struct, kind == reflect.Map:
		return "an object"
	case kind == reflect.Float64:
		return "a number"
	default:
		return "an integer"
	}
}

// fieldPath turns /spec/env/0/name into spec.env[0].name.
func fieldPath(pointer jsontext.Pointer) string {
	const maxLength = 256
	var path strings.Builder
	for token := range pointer.Tokens() {
		if path.Len()+len(token) > maxLength {
			path.WriteString("…")
			break
		}
		if _, err := strconv.ParseUint(token, 10, 32); err == nil {
			fmt.Fprintf(&path, "[%s]", token)
		} else if identifier.MatchString(token) {
			fmt.Fprintf(&path, ".%s", token)
		} else {
			fmt.Fprintf(&path, "[%q]", token)
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}
