// Package explain tells a developer in a few lines what is wrong with an
// Application, including what its hook cannot see.
package explain

import (
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/terminal"
	"github.com/apphook/apphook/metacontroller"
)

// report is an explanation being written.
type report struct {
	*Facts
	now time.Time
	app v1alpha1.Application
	// refusal is the error that the hook would answer with, in place of response.
	request  *application.Request
	response *application.Response
	refusal  error

	text     strings.Builder
	findings []Finding
}

// Explanation is what there is to say about an Application. Its JSON is the output
// of `explain -o json`, so no name in it may change.
type Explanation struct {
	Namespace  string `json:"namespace"`
	Name       string `json:"name"`
	Generation int64  `json:"generation"`
	// Ready and Stalled are both false while the stored status cannot be believed.
	Ready   bool `json:"ready"`
	Stalled bool `json:"stalled"`
	// Reason and Phase are empty then, and Message says why.
	Reason  string                `json:"reason"`
	Message string                `json:"message"`
	Phase   v1alpha1.ReleasePhase `json:"phase,omitempty"`
	// Image, and the fields down to Aborted, repeat the status. They are empty then too.
	Image   string `json:"image,omitempty"`
	Step    int32  `json:"step,omitempty"`
	Steps   int32  `json:"steps,omitempty"`
	Weight  *int32 `json:"weight,omitempty"`
	Aborted bool   `json:"aborted,omitempty"`
	// Rollback is set while `apphook rollback` is in force.
	Rollback application.Restoration `json:"rollback,omitempty"`
	// Findings are the rows of the text's sections.
	Findings []Finding `json:"findings"`

	// Text says all of it for a person.
	Text string `json:"-"`
}

// Finding is one row of an explanation.
type Finding struct {
	Section string `json:"section"`
	Subject string `json:"subject"`
	Detail  string `json:"detail"`
}

// Explain returns the explanation. All of its text is safe to print.
func Explain(facts *Facts, now time.Time) (*Explanation, error) {
	r := &report{Facts: facts, now: now, findings: []Finding{}}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(facts.Parent.Object, &r.app); err != nil {
		return nil, err
	}
	if r.request, r.refusal = facts.Request(); r.refusal == nil {
		r.response, r.refusal = application.Sync(r.request, now)
	}
	r.headline()
	r.section("canary", "Canary", r.canary())
	r.section("children", "Children", r.children())
	r.section("schedules", "Schedules", r.schedules())
	r.section("defaults", "Filled in", r.defaults())
	r.section("rivals", "In the way", r.conflicts())
	r.section("pods", "Pods that are not ready", r.pods())
	r.section("warnings", "Warnings", r.warnings())
	return r.explanation(), nil
}

func (r *report) explanation() *Explanation {
	e := &Explanation{Namespace: r.app.Namespace, Name: r.app.Name, Generation: r.app.Generation, Findings: r.findings, Text: r.text.String()}
	switch ready := readyCondition(&r.app); {
	case r.app.DeletionTimestamp != nil:
		e.Message = "It is being deleted."
	case ready == nil:
		e.Message = fmt.Sprintf("Generation %d has not been synced.", r.app.Generation)
	case r.Doubt != "":
		e.Message = "It waits for the next sync: " + r.Doubt + "."
	default:
		stored, release := readinessOf(&r.app.Status), releaseOf(&r.app)
		e.Ready, e.Stalled, e.Reason, e.Message = stored.ready, stored.stalled, ready.Reason, terminal.Line(ready.Message)
		e.Image, e.Phase = terminal.Line(r.app.Status.Image), release.Phase
		e.Step, e.Steps, e.Weight, e.Aborted = release.Step, release.Steps, release.Weight, release.Aborted
		if r.refusal == nil {
			e.Rollback = application.RestorationOf(r.request, r.now)
		}
	}
	return e
}

func (r *report) headline() {
	name, ready := r.app.Namespace+"/"+r.app.Name, readyCondition(&r.app)
	switch {
	case r.app.DeletionTimestamp != nil:
		r.line("%s is being deleted.", name)
	case ready == nil:
		r.line("%s is not ready: generation %d has not been synced.", name, r.app.Generation)
		r.line("  If that lasts, Metacontroller or the hook is down, or refuses it: tell the platform team.")
	case r.Doubt != "":
		r.line("%s is not ready: %s.", name, r.Doubt)
		r.line("  If that lasts, Metacontroller or the hook is down, or the hook is of another version than this command.")
	case ready.Status == metav1.ConditionTrue && ready.Reason == v1alpha1.ReasonSuspended:
		r.line("%s is Ready, and suspended.", name)
		r.line("  %s", ready.Message)
	case ready.Status == metav1.ConditionTrue:
		r.line("%s is Ready.", name)
	default:
		r.line("%s is not ready: %s", name, ready.Reason)
		r.line("  %s", ready.Message)
	}
	if r.refusal != nil {
		r.line("  This version of the hook would refuse it: %s", r.refusal)
	}

	var conditions []string
	for _, condition := range r.app.Status.Conditions {
		conditions = append(conditions, condition.Type+"="+string(condition.Status))
	}
	if len(conditions) > 0 {
		r.line("")
		r.line("Conditions at generation %d: %s", r.app.Status.ObservedGeneration, strings.Join(conditions, " "))
	}
	if phase := releaseOf(&r.app).Phase; phase != "" {
		r.line("Release phase: %s", phase)
	}
	if image := r.app.Status.Image; image != r.app.Spec.Image && (releaseOf(&r.app).Weight != nil || readinessOf(&r.app.Status).reason == v1alpha1.ReasonRolledBack) {
		r.line("Stable image: %s, where the spec has %s", image, r.app.Spec.Image)
	}
	if len(r.app.Status.URLs) > 0 {
		r.line("URLs: %s", strings.Join(r.app.Status.URLs, " "))
	}
}

// readyCondition returns nil until the status is about the present spec.
func readyCondition(app *v1alpha1.Application) *metav1.Condition {
	ready := meta.FindStatusCondition(app.Status.Conditions, v1alpha1.ConditionReady)
	if ready == nil || ready.ObservedGeneration != app.Generation {
		return nil
	}
	return ready
}

// row is a subject and what there is to say about it.
type row struct {
	subject, detail string
}

func (r *report) section(key, title string, rows []row) {
	if len(rows) == 0 {
		return
	}
	width := 0
	for _, row := range rows {
		width = max(width, len(row.subject))
	}
	r.line("")
	r.line("%s:", title)
	for _, row := range rows {
		r.line("  %-*s  %s", width, row.subject, row.detail)
		r.findings = append(r.findings, Finding{key, terminal.Line(row.subject), terminal.Line(row.detail)})
	}
}

func (r *report) line(format string, args ...any) {
	r.text.WriteString(strings.TrimRight(terminal.Line(fmt.Sprintf(format, args...)), " ") + "\n")
}

func (r *report) since(then time.Time) string {
	return duration.HumanDuration(max(r.now.Sub(then), 0))
}

// quote shortens text that a container or a controller wrote, and takes the
// values of Secrets out of it.
func (r *report) quote(text string) string {
	const head, tail = 300, 200
	var secrets metacontroller.Objects[corev1.Secret]
	if r.request != nil {
		secrets = r.request.Related.Secrets
	}
	runes := []rune(strings.Join(strings.Fields(application.Redact(text, secrets)), " "))
	if len(runes) > head+tail {
		return string(runes[:head]) + " … " + string(runes[len(runes)-tail:])
	}
	return string(runes)
}
