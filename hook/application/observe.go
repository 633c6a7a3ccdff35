package application

import (
	"errors"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/apply"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/metacontroller"
)

// observed is a request that has been checked and indexed. It stays in this
// package: each step of a sync is handed only the part that it needs.
type observed struct {
	*Request
	app      *v1alpha1.Application
	platform settings.Settings
	// owned indexes the request's children.
	owned apply.Observed
	// stored is the journal's last entry, or else what the Deployment has.
	stored release.Entry
	// rollback is the Application's annotation, or nil if it has none or rollbackErr says why it cannot be read.
	rollback    *release.Rollback
	rollbackErr error
	// pods is empty when the platform has turned Pod diagnosis off.
	pods []*corev1.Pod
	// resolved and isCurrent cache the results of [observed.asked] and [observed.runsAskedSpec].
	resolved  *spec.Resolved
	isCurrent *bool
}

func observe(request *Request) (*observed, error) {
	app, platform, err := readEnvelope(request.Parent, request.Controller)
	if err != nil {
		return nil, err
	}
	if err := request.Children.Others.Refuse("children"); err != nil {
		return nil, err
	}
	seen := &observed{Request: request, app: app, platform: platform, owned: request.Children.index()}
	seen.stored = release.LastEntry(request.Children.ConfigMaps, release.Decode(request.Children.Deployments.Get(app.Name)))
	seen.rollback, seen.rollbackErr = release.DecodeRollback(app)
	if platform.DiagnosesPods() {
		seen.pods = request.Related.Pods.Sorted()
	}
	return seen, nil
}

func readEnvelope(parent *Parent, controller metacontroller.Controller) (*v1alpha1.Application, settings.Settings, error) {
	if parent == nil {
		return nil, settings.Settings{}, errors.New("parent: required, as an Application")
	}
	if parent.Name == "" {
		return nil, settings.Settings{}, errors.New("parent.metadata.name: required")
	}
	platform, err := settings.From(controller)
	return &parent.Application, platform.For(parent.Namespace), err
}

// under returns the same request under other settings.
func (o *observed) under(platform *settings.Settings) *observed {
	other := *o
	other.platform, other.resolved, other.isCurrent = platform.For(o.app.Namespace), nil, nil
	return &other
}

func (o *observed) source() *spec.Source {
	return &spec.Source{
		App: o.app, Zeroes: o.Parent.zeroes, Platform: &o.platform,
		Applied: o.current().Spec.Routes, LivePorts: optional.Value(o.service(o.app.Name)).Spec.Ports,
	}
}

// asked returns the effective spec of an Application that has been validated.
func (o *observed) asked() *spec.Resolved {
	if o.resolved == nil {
		o.resolved = release.Ask(o.source(), &o.stored, o.runsAskedSpec())
	}
	return o.resolved
}

// current returns the stored current release, or the zero value.
func (o *observed) current() release.Release {
	return optional.Value(o.stored.State).Current
}

// currentSpec returns the effective spec of [observed.current].
func (o *observed) currentSpec() *spec.Effective {
	return o.current().Effective(&spec.Effective{Name: o.app.Name, Namespace: o.app.Namespace})
}

// service returns the Service of that name or, after a rename, the one before it.
// It returns nil if there is none.
func (o *observed) service(name string) *corev1.Service {
	if service := o.Children.Services.Get(name); service != nil {
		return service
	}
	for _, service := range o.Children.Services.Sorted() {
		if !release.BelongsToCanary(service.Labels) {
			return service
		}
	}
	return nil
}
