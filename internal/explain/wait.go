package explain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/internal/canarysteps"
	"github.com/apphook/apphook/internal/snapshot"
	"github.com/apphook/apphook/internal/terminal"
)

const (
	pollPeriod = time.Second
	// lookTimeout ends a look at a cluster that takes a connection and never answers.
	lookTimeout = 30 * time.Second
	// syncGrace is how long the hook is given to notice a change that was made before
	// the wait began, and that the user may not read.
	syncGrace = 5 * time.Second
)

// Wait prints a line for each step of the Applications' rollouts, until all of them
// are Ready at once. Otherwise the error says why it stopped waiting, which it does
// as soon as one of them is stalled. It outlasts an API server that goes away for a while.
//
// It returns the observations that decided the result, of each Application that has
// one. An explanation of any other might contradict that result.
func Wait(ctx context.Context, reader snapshot.Reader, apps []types.NamespacedName, timeout time.Duration, progress io.Writer) ([]*Observation, error) {
	began, all := time.Now(), make([]*waiter, len(apps))
	for i, app := range apps {
		all[i] = &waiter{reader: reader, app: app, name: app.Name, began: began, progress: progress, named: len(apps) > 1}
		if slices.ContainsFunc(apps, func(other types.NamespacedName) bool { return other.Namespace != app.Namespace }) {
			all[i].name = app.String()
		}
	}
	for deadline := began.Add(timeout); ; {
		last := !time.Now().Before(deadline)
		round(ctx, all, last)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if last || isDecided(all) {
			return result(all, timeout)
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(pollPeriod, time.Until(deadline))):
		}
	}
}

// round looks at the Applications that are not Ready yet. If the wait may be over,
// it looks at the others too, because one that was Ready a while ago may be no longer.
func round(ctx context.Context, all []*waiter, last bool) {
	var earlier []*waiter
	for _, w := range all {
		if w.isPending() {
			w.update(ctx, last)
		} else {
			earlier = append(earlier, w)
		}
	}
	if last || isDecided(all) {
		for _, w := range earlier {
			w.update(ctx, true)
		}
	}
	if slices.ContainsFunc(all, (*waiter).hasFailed) {
		// Those that are cut short get an explanation too.
		for _, w := range all {
			if w.isPending() && w.seen == nil {
				w.update(ctx, true)
			}
		}
	}
}

func isDecided(all []*waiter) bool {
	return slices.ContainsFunc(all, (*waiter).hasFailed) || !slices.ContainsFunc(all, (*waiter).isPending)
}

// result blames the timeout only if nothing has failed.
func result(all []*waiter, timeout time.Duration) ([]*Observation, error) {
	var (
		seen         []*Observation
		failed, late []string
	)
	for _, w := range all {
		if w.seen != nil {
			seen = append(seen, w.seen)
		}
		if w.hasFailed() {
			failed = append(failed, w.failure.Error())
		} else if w.isPending() {
			late = append(late, fmt.Sprintf("%s is not ready after %s%s", w.name, timeout, w.seen.timeoutAdvice()))
		}
	}
	if text := cmp.Or(strings.Join(failed, "; "), strings.Join(late, "; ")); text != "" {
		return seen, errors.New(text)
	}
	return seen, nil
}

// waiter follows one Application.
type waiter struct {
	reader snapshot.Reader
	app    types.NamespacedName
	// name is what messages call it, and named says that each step does too.
	name     string
	named    bool
	began    time.Time
	progress io.Writer
	lastStep string
	// lastAttempt is the canary whose steps have been listed.
	lastAttempt string

	// These are from the latest look. It is Ready if it is over without a failure.
	seen    *Observation
	over    bool
	failure error
}

func (w *waiter) isPending() bool { return !w.over }

func (w *waiter) hasFailed() bool { return w.failure != nil }

func (w *waiter) update(ctx context.Context, last bool) {
	seen, err := w.look(ctx, last)
	w.seen, w.over, w.failure = seen, false, nil
	switch {
	case errors.Is(err, snapshot.ErrNotFound):
		w.over, w.failure = true, err
	case err != nil:
		w.show(err.Error())
	case seen != nil:
		w.over, w.failure = seen.outcome(w.name)
	}
}

// look shows the present step. A snapshot takes a dozen requests, so it returns an
// observation only when the wait may be over.
func (w *waiter) look(ctx context.Context, last bool) (*Observation, error) {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	waited := time.Since(w.began)
	stored, err := w.reader.Application(ctx, w.app.Namespace, w.app.Name)
	if err != nil {
		return nil, err
	}
	var app v1alpha1.Application
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(stored.Object, &app); err != nil {
		return nil, err
	}
	w.announceCanary(&app)
	if !last && !isConclusive(&app) && app.DeletionTimestamp == nil {
		w.show(stepOf(&app))
		return nil, nil
	}

	live, err := w.reader.Take(ctx, stored)
	if err != nil {
		return nil, err
	}
	seen, err := Observe(live, time.Now())
	if err != nil {
		return nil, err
	}
	if seen.partial && waited < syncGrace {
		seen.Doubt = "its status may predate a change that you cannot see"
	}
	if seen.Doubt != "" {
		w.show("waiting for the next sync: " + seen.Doubt)
	} else {
		w.show(stepOf(&app))
	}
	return seen, nil
}

// announceCanary lists the steps once for each canary, so that the lines after it can refer to them.
func (w *waiter) announceCanary(app *v1alpha1.Application) {
	if release := releaseOf(app); readyCondition(app) != nil && release.Phase == v1alpha1.ReleaseCanary && release.Attempt != w.lastAttempt {
		w.lastAttempt = release.Attempt
		w.show(fmt.Sprintf("[%s] %s goes through %s", release.Phase, app.Spec.Image, canarysteps.Summarize(&app.Spec)))
	}
}

func (w *waiter) show(step string) {
	if w.named {
		step = w.name + "  " + step
	}
	if step != w.lastStep {
		w.lastStep = step
		_, _ = fmt.Fprintf(w.progress, "%5s  %s\n", time.Since(w.began).Round(time.Second), terminal.Line(step))
	}
}

// besideThePods are the reasons with which the Pods that the status counts are not what is waited for.
var besideThePods = []string{
	v1alpha1.ReasonMigrating, v1alpha1.ReasonMigrationFailed,
	v1alpha1.ReasonCanaryProgressing, v1alpha1.ReasonAwaitingPromotion, v1alpha1.ReasonCanaryAborted,
}

func stepOf(app *v1alpha1.Application) string {
	ready := readyCondition(app)
	if ready == nil {
		return fmt.Sprintf("waiting for generation %d to be synced", app.Generation)
	}
	release := releaseOf(app)
	step := canaryGauge(release) + ready.Reason + ": "
	if release.Phase != "" && release.Phase != v1alpha1.ReleaseIdle {
		step = fmt.Sprintf("[%s] %s", release.Phase, step)
	}
	if slices.Contains(besideThePods, ready.Reason) {
		return step + ready.Message
	}
	step += fmt.Sprintf("Pods: %d in all, %d up to date, %d ready", app.Status.Replicas, app.Status.UpdatedReplicas, app.Status.ReadyReplicas)
	for _, worker := range app.Status.Workers {
		step += fmt.Sprintf("; %s: %d in all, %d ready", worker.Name, worker.Replicas, worker.ReadyReplicas)
	}
	return step
}

func (o *Observation) outcome(name string) (over bool, err error) {
	switch stored := readinessOf(&o.app.Status); {
	case o.app.DeletionTimestamp != nil:
		return true, fmt.Errorf("%s is being deleted", name)
	case !isConclusive(o.app) || o.Doubt != "" || o.restoration == application.Restoring:
		return false, nil
	case stored.ready:
		return true, nil
	case o.restoration == application.Restored:
		// A pipeline that has applied this spec must not pass while another one runs.
		return true, fmt.Errorf("%s is rolled back: the earlier release runs again, and this spec does not", name)
	default:
		return true, fmt.Errorf("%s is stalled: %s", name, stored.reason)
	}
}

// timeoutAdvice ends the sentence about a wait that has run out of time. The observation may be nil.
func (o *Observation) timeoutAdvice() string {
	switch {
	case o == nil || readyCondition(o.app) == nil:
		return ""
	case readyCondition(o.app).Reason == v1alpha1.ReasonAwaitingPromotion:
		return fmt.Sprintf(": its canary waits for `apphook promote %s -n %s`", o.app.Name, o.app.Namespace)
	case o.restoration == application.Restoring:
		return ": the release that it was rolled back to is still being restored"
	default:
		return ""
	}
}
