// Package adoption hands running objects to an Application, and back again.
//
// Metacontroller adopts an object that has the Application's UID as a label, and the hook
// does the rest. So a command here checks that this is safe, makes the object's earlier
// managers let go, and labels it. It works each step out from what it finds in the
// cluster, and so can be run again after it was cut off.
package adoption

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	pollPeriod = 200 * time.Millisecond
	// patience is how long a controller is given to act on a write.
	patience = time.Minute
)

// Plan is what a command is about to do.
type Plan struct {
	// Diff shows how the specs of the objects will change.
	Diff string
	// Notes say what is left to the user.
	Notes []string

	steps []step
}

// step is one write.
type step struct {
	stage stage
	// text says what the write does. It is empty if the step before has said it.
	text  string
	write func(ctx context.Context, dryRun []string) error
	// isDone reports whether Metacontroller has seen the write. It is nil if that does not matter.
	isDone func(context.Context) (bool, error)
}

// A stage begins only when Metacontroller has seen all of the one before. Its caches
// lag independently, and the hook would otherwise replace what it has yet to be shown.
type stage int

const (
	releasingFromHelm stage = iota
	// takingFirst is for routes, and for whatever other children refer to.
	takingFirst
	takingRest
	// takingMain comes last, since the hook changes nothing until it has the main Deployment.
	takingMain
)

// Steps says what the plan does, in order. It is empty if there is nothing to do.
func (p *Plan) Steps() []string {
	var texts []string
	for _, stage := range p.stages() {
		for _, step := range stage {
			if step.text != "" {
				texts = append(texts, step.text)
			}
		}
	}
	return texts
}

func (p *Plan) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, text) {
		p.Notes = append(p.Notes, text)
	}
}

func (p *Plan) stages() [][]step {
	byStage := map[stage][]step{}
	for _, step := range p.steps {
		byStage[step.stage] = append(byStage[step.stage], step)
	}
	var stages [][]step
	for _, stage := range slices.Sorted(maps.Keys(byStage)) {
		stages = append(stages, byStage[stage])
	}
	return stages
}

// rehearse sends every write as a dry run, so that a missing right or an admission
// policy stops the command before it has changed anything.
func (p *Plan) rehearse(ctx context.Context) error {
	for _, step := range p.steps {
		if err := step.write(ctx, dryRun); err != nil {
			return fmt.Errorf("%w; nothing was changed", err)
		}
	}
	return nil
}

// Run carries the plan out, and reports each step once it is done.
func (p *Plan) Run(ctx context.Context, report func(text string)) error {
	for _, stage := range p.stages() {
		for _, step := range stage {
			if err := step.write(ctx, nil); err != nil {
				return fmt.Errorf("%w; run the command again to go on", err)
			}
		}
		for _, step := range stage {
			if step.isDone != nil {
				if err := await(ctx, step.isDone); err != nil {
					return fmt.Errorf("%s: Metacontroller has not taken it over: %w; run the command again to go on", step.text, err)
				}
			}
			if step.text != "" {
				report(step.text)
			}
		}
	}
	return nil
}

func await(ctx context.Context, isDone func(context.Context) (bool, error)) error {
	return wait.PollUntilContextTimeout(ctx, pollPeriod, patience, true, isDone)
}
