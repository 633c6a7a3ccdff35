package application

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/metacontroller"
)

// Parent is the Application in a request.
type Parent struct {
	v1alpha1.Application
	// zeroes has the paths of the fields that the spec sets to false or 0 and that a profile could fill in.
	zeroes []string
}

// UnmarshalJSONFrom refuses other kinds, and unknown fields in the spec alone.
func (p *Parent) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	var envelope struct {
		*v1alpha1.Application
		Spec jsontext.Value `json:"spec"`
	}
	envelope.Application = &p.Application
	if err := json.UnmarshalDecode(decoder, &envelope); err != nil {
		return err
	}
	switch {
	case p.Kind != "" && p.Kind != v1alpha1.ApplicationKind:
		return &metacontroller.FieldError{Field: "kind", Cause: fmt.Sprintf("must be %s, not %.63q", v1alpha1.ApplicationKind, p.Kind)}
	case p.APIVersion != "" && p.APIVersion != v1alpha1.APIVersion:
		return &metacontroller.FieldError{Field: "apiVersion", Cause: fmt.Sprintf("must be %s, not %.63q", v1alpha1.APIVersion, p.APIVersion)}
	case len(envelope.Spec) == 0:
		return nil
	}
	if err := metacontroller.DecodePartStrict(envelope.Spec, &p.Spec); err != nil || p.Spec.Rollout == nil {
		return metacontroller.Under("spec", err)
	}
	return p.noteZeroes(envelope.Spec)
}

// noteZeroes covers the fields of a profile's defaults that are a bool or a number and no pointer.
func (p *Parent) noteZeroes(spec jsontext.Value) error {
	var written struct {
		Rollout map[string]jsontext.Value `json:"rollout"`
	}
	err := metacontroller.DecodePart(spec, &written)
	for _, name := range []string{"autoRollback", "minReadySeconds"} {
		if value := string(written.Rollout[name]); value == "false" || value == "0" {
			p.zeroes = append(p.zeroes, "rollout."+name)
		}
	}
	return err
}
