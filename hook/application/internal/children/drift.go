package children

import (
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/metacontroller"
)

// Drift is another writer's edit of a child.
type Drift struct {
	Child kind.Ref
	apply.Edit
}

// nextStep returns what to send for a desired child, and notes the live one's drift.
func (r *reconciler) nextStep(desired, live metacontroller.Object) metacontroller.Object {
	if apply.NeedsClaim(desired, live) {
		return r.claim(live)
	}
	step, edits := apply.NextStepUndoing(desired, live, r.Now)
	for _, edit := range edits {
		r.Drift = append(r.Drift, Drift{kind.RefOf(desired), edit})
	}
	return step
}
