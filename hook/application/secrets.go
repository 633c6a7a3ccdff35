package application

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/config"
	"github.com/apphook/apphook/hook/application/internal/redact"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/application/internal/spec"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/podspec"
	"github.com/apphook/apphook/metacontroller"
)

// The functions in this file let the commands keep Secrets out of their output, as the hook does.

// KnowsSecretsOf reports whether a request holds every Secret value that a Pod
// could have printed. Only then can [Redact] make its output safe to show.
func KnowsSecretsOf(request *Request, pod *corev1.Pod) bool {
	seen, err := observe(request)
	if err != nil {
		return false
	}
	app := &spec.Effective{Name: seen.app.Name}
	return slices.ContainsFunc(seen.releasesOf(pod, app), func(its release.Release) bool {
		reader := its.Reader(app)
		// The spec may have moved on, so only the status says what was asked for.
		reader.AskedFor = func(kind.Ref) bool { return false }
		return seen.configSources().Read(reader).KnowsSecretsOf(pod, its.Record)
	})
}

// releasesOf returns the known releases that have a Pod's template. The journal
// runs ahead of the Deployments, so its current release need not be among them.
func (o *observed) releasesOf(pod *corev1.Pod, app *spec.Effective) []release.Release {
	main := o.Children.Deployments.Get(app.Name)
	deployed := optional.Value(release.Decode(main)).Current
	known := []release.Release{deployed, o.current()}
	if o.refusal() == nil {
		// A migration runs before its release is stored.
		asked := release.New(o.asked())
		for _, record := range []config.Record{o.current().Record, o.configSources().Read(asked.Reader(app)).Record(o.current().Record)} {
			asked.Record = record
			known = append(known, asked)
		}
	}
	known = slices.DeleteFunc(known, func(r release.Release) bool { return !r.HasTemplate(app, pod.Annotations[podspec.HashAnnotation]) })
	if canary := o.stored.Canary; canary != nil && canary.HasPod(app, pod) {
		known = append(known, canary.Release)
	}
	if pod.Labels[v1alpha1.ProcessLabel] == "" && !IsOutdated(pod, main) {
		// This record was written together with the template, whichever version built that.
		known = append(known, deployed)
	}
	return known
}

// MaskSecret returns a Secret that gets the same answer from [Sync] as the given
// one, and gives none of its values away.
func MaskSecret(secret *corev1.Secret) *corev1.Secret {
	return config.Mask(secret)
}

// Redact takes the values of Secrets out of a text, as [Sync] does for a status.
func Redact(text string, secrets metacontroller.Objects[corev1.Secret]) string {
	return redact.Text(text, secrets)
}
