// Package application is the hook that turns an Application into its children
// and a truthful status. Each step of [Sync] is a package under internal.
package application

import (
	"cmp"
	"errors"
	"math"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/children"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/resources"
	"github.com/apphook/apphook/hook/application/internal/status"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/metacontroller"
)

// Sync answers with the children that should exist and the Application's
// status. An error means that the request is at fault and nothing may change.
func Sync(request *Request, now time.Time) (*Response, error) {
	seen, err := observe(request)
	if err != nil {
		return nil, err
	}
	if refusal := seen.refusal(); refusal != nil {
		return holdAll(seen, refusal, now)
	}

	asked := seen.asked()
	running := health.Assess(seen.forHealth(), now)
	plan := release.Decide(seen.forRelease(asked, running, now), now)
	desired := resources.Build(plan.Recorded(), &seen.platform, seen.proxyNamespaces())
	result := children.Reconcile(plan.Recorded(), desired.Children, seen.forChildren(now))
	report := status.Compute(seen.forStatus(asked, plan, desired, result), now)
	return respond(seen.app, result.Send, report, now), nil
}

// holdAll answers with every child as it is.
func holdAll(seen *observed, why *status.Result, now time.Time) (*Response, error) {
	if !seen.owned.Lists(kind.Deployment) {
		// The request does not say what runs, so any answer might delete it.
		return nil, errors.New("parent: " + why.Message())
	}
	service := seen.service(cmp.Or(optional.Value(seen.app.Spec.Service).Name, seen.app.Name))
	report := status.Held(seen.app, &seen.owned, optional.Value(service).Name, why, now)
	return respond(seen.app, seen.owned.HoldAll(), report, now), nil
}

func respond(app *v1alpha1.Application, send metacontroller.Desired, report status.Report, now time.Time) *Response {
	response := &Response{
		Status:   report.Status,
		Children: send,
		Outcome:  metacontroller.Outcome{Reason: report.Reason, Changed: !equality.Semantic.DeepEqual(&report.Status, &app.Status)},
	}
	if !report.Recheck.IsZero() {
		response.ResyncAfterSeconds = math.Ceil(report.Recheck.Sub(now).Seconds())
	}
	return response
}
