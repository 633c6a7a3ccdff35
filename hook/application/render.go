package application

import (
	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/resources"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/route"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

// Render returns the children of a new Application, its migrations included, or what is wrong with it.
// They lack only the annotations that [Sync] keeps its records in. The template's
// hash covers no ConfigMap or Secret, since there is no cluster to read them from.
func Render(app *v1alpha1.Application, platform settings.Settings) (metacontroller.Desired, error) {
	children, _, err := RenderParent(&Parent{Application: *app}, platform)
	return children, err
}

// RenderParent is [Render] for an Application that was decoded as in a request, so that
// its false overrides a profile's true. It also says which values were filled in.
func RenderParent(parent *Parent, platform settings.Settings) (metacontroller.Desired, []Origin, error) {
	app := &parent.Application
	platform = platform.For(app.Namespace)
	if errs := admit(app, platform.SecurityProfile); len(errs) > 0 {
		return nil, nil, errs.ToAggregate()
	}
	asked := parent.resolveAsNew(&platform)
	if errs := append(admitDefaults(asked, spec.Pin{}, &platform), asked.RefusedRoutes...); len(errs) > 0 {
		return nil, nil, errs.ToAggregate()
	}
	return buildForEmptyCluster(asked, &platform), origins(&asked.Effective, &app.Spec, &platform), nil
}

// resolveAsNew returns the effective spec of a valid Application that has no release yet.
func (p *Parent) resolveAsNew(platform *settings.Settings) *spec.Resolved {
	return release.Ask(&spec.Source{App: &p.Application, Zeroes: p.zeroes, Platform: platform}, &release.Entry{}, false)
}

func buildForEmptyCluster(asked *spec.Resolved, platform *settings.Settings) metacontroller.Desired {
	return resources.Build(release.Preview(asked), platform, route.ProxyNamespaces(platform, asked.Namespace, nil)).Children
}
