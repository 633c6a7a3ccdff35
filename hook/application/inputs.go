package application

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/children"
	"github.com/apphook/apphook/hook/application/internal/config"
	"github.com/apphook/apphook/hook/application/internal/health"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/resources"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/application/internal/status"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/problem"
	"github.com/apphook/apphook/hook/internal/route"
)

// This file picks from a request the part that each step of [Sync] is given.

// maxCauseBytes keeps a change cause from filling the state, which stores several.
const maxCauseBytes = 256

func (o *observed) forHealth() health.Input {
	return health.Input{
		Deployments: o.Children.Deployments, CronJobs: o.Children.CronJobs, Jobs: o.Children.Jobs, Runs: o.Related.runs(o.app.Name),
		Pods: o.pods, Secrets: o.Related.Secrets,
	}
}

func (o *observed) configSources() config.Sources {
	return config.Sources{ConfigMaps: o.Related.ConfigMaps, Secrets: o.Related.Secrets, Watched: status.WatchedConfig(o.app)}
}

func (o *observed) forRelease(asked *spec.Resolved, running *health.Health, now time.Time) release.Input {
	annotations, sources := o.app.Annotations, o.configSources()
	sources.RestoredAt = o.restoredAt(now)
	return release.Input{
		Asked: asked, Entry: o.stored, Health: running,
		Floor: o.platform.SecurityProfile, ProfileFloor: optional.Value(o.platform.ProfileFor(o.app.Namespace)).SecurityProfile,
		Generation: o.app.Generation, Cause: problem.Shorten(problem.OneLine(annotations[v1alpha1.ChangeCauseAnnotation]), maxCauseBytes),
		Commands: release.Commands{
			Promote: annotations[v1alpha1.PromoteAnnotation], Abort: annotations[v1alpha1.AbortAnnotation],
			Retry: annotations[v1alpha1.RetryAnnotation], Rollback: o.rollback,
		},
		Resolve: func(other v1alpha1.ApplicationSpec) *spec.Resolved {
			return (&spec.Source{App: &v1alpha1.Application{ObjectMeta: o.app.ObjectMeta, Spec: other}, Platform: &o.platform}).Resolve(spec.Defaults{})
		},
		Network: release.Network{Services: o.Children.Services.Sorted(), Routes: o.Children.HTTPRoutes.Sorted()}, SeesPods: o.platform.DiagnosesPods(),
		Adopting: slices.ContainsFunc(o.owned.All, apply.IsBeingAdopted),
		Config:   sources, Files: o.Children.ConfigMaps, Times: status.Times(o.app, now),
		LivePorts: func(service string) []corev1.ServicePort {
			return apply.OwnPorts(new(optional.Value(o.service(service))))
		},
	}
}

// proxyNamespaces returns those that the live routes' traffic comes from.
func (o *observed) proxyNamespaces() []string {
	return route.ProxyNamespaces(&o.platform, o.app.Namespace, o.owned.All)
}

func (o *observed) forChildren(now time.Time) children.Live {
	return children.Live{
		Parent: o.app, Children: &o.owned, SameName: o.Related.sameName(),
		Pods: o.pods, Runs: o.Related.runs(o.app.Name), Now: now,
	}
}

func (o *observed) forStatus(asked *spec.Resolved, plan *release.Plan, desired *resources.Desired, result children.Result) status.Input {
	return status.Input{
		App: o.app, Observed: &o.owned, RefusedRoutes: asked.RefusedRoutes, Deadline: asked.Deadline(),
		Profile: o.platform.ProfileFor(asked.Namespace), Pin: asked.Pin, Plan: plan, URLs: desired.URLs, Children: result,
	}
}
