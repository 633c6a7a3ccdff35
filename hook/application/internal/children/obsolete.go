package children

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
	"github.com/apphook/apphook/hook/application/internal/release"
	"github.com/apphook/apphook/hook/internal/kind"
	"github.com/apphook/apphook/hook/internal/optional"
	"github.com/apphook/apphook/hook/internal/podspec"
	"github.com/apphook/apphook/metacontroller"
)

// isNeeded reports whether a live child that is not sent must be held.
// Metacontroller deletes the others at once, even if the API server then refuses
// the rest of the change.
func (r *reconciler) isNeeded(child kind.Ref) bool {
	if r.belongsToCanary(child) {
		return r.needsCanary(child)
	}
	switch child.Kind {
	case kind.Deployment:
		return slices.Contains(r.Blocked, child) || r.plan.WorkloadsBlocked || r.needsWorker(child.Name)
	case kind.Autoscaler, kind.DisruptionBudget:
		return r.isDroppedWorker(child.Name) && r.needsWorker(child.Name) || r.coversOldPods(r.Children.Get(child))
	case kind.CronJob:
		return slices.Contains(r.Blocked, child) || r.plan.WorkloadsBlocked
	case kind.Job:
		return slices.Contains(r.plan.KeptJobs, child.Name)
	case kind.NetworkPolicy, kind.AuthorizationPolicy:
		return r.needsPolicy(child)
	case kind.ConfigMap:
		return r.needsFiles(child.Name)
	case kind.ServiceAccount:
		return r.needsAccount(child.Name)
	case kind.Service:
		return r.needsService(child) || r.isRouted(child)
	case kind.Ingress, kind.HTTPRoute:
		return r.needsRoute(child)
	default:
		return false
	}
}

// needsWorker keeps a worker that the spec has dropped or renamed until the rest of
// the release is out, unless old Pods must make room for that.
func (r *reconciler) needsWorker(name string) bool {
	live, _ := r.Children.Get(kind.Deployment.Named(name)).(*appsv1.Deployment)
	runsAlone := optional.Value(live).Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType
	return !r.plan.Health.RolledOut() && !r.plan.App.Suspend && !r.plan.Workloads[0].StopsPodsFirst() && !runsAlone
}

// isDroppedWorker reports whether a live Deployment has that name, and no desired one.
func (r *reconciler) isDroppedWorker(name string) bool {
	deployment := kind.Deployment.Named(name)
	return r.Children.Get(deployment) != nil && !r.isDesired(deployment)
}

func (r *reconciler) isDesired(ref kind.Ref) bool {
	return slices.ContainsFunc(r.desired, func(child metacontroller.Object) bool { return kind.RefOf(child) == ref })
}

// needsPolicy keeps the last Pods outside the main Deployment behind their policy until they are gone.
func (r *reconciler) needsPolicy(policy kind.Ref) bool {
	app := r.plan.App
	if policy.Name == app.PolicyName(v1alpha1.ProcessMigration) && r.plan.EarlierMigrationRuns {
		return true
	}
	if !r.isDesired(policy.Kind.Named(app.Name)) {
		return false
	}
	return slices.ContainsFunc(r.pods(), func(pod *corev1.PodTemplateSpec) bool {
		process := pod.Labels[v1alpha1.ProcessLabel]
		return process != "" && policy.Name == app.PolicyName(process)
	})
}

func (r *reconciler) needsFiles(name string) bool {
	if release.IsEntry(r.Children.Get(kind.ConfigMap.Named(name)).GetLabels()) {
		return false
	}
	hasFiles := func(earlier release.Release) bool { return slices.Contains(earlier.Files, name) }
	isKept := hasFiles(r.plan.State.Current) || slices.ContainsFunc(r.plan.Earlier, hasFiles) || slices.Contains(slices.Concat(r.plan.State.EarlierFiles...), name)
	return isKept || r.mayBeUsed(func(pod *corev1.PodTemplateSpec) bool {
		return slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.ConfigMap != nil && volume.ConfigMap.Name == name })
	})
}

func (r *reconciler) needsAccount(name string) bool {
	return r.plan.App.ServiceAccountName() == name || r.mayBeUsed(func(pod *corev1.PodTemplateSpec) bool { return pod.Spec.ServiceAccountName == name })
}

// mayBeUsed reports whether a Pod uses something, or may yet. Until the rollout is
// over, an old ReplicaSet can still create Pods.
func (r *reconciler) mayBeUsed(uses func(*corev1.PodTemplateSpec) bool) bool {
	return !r.plan.Health.RolledOut() || slices.ContainsFunc(r.pods(), uses)
}

// pods returns the Pods that have not finished, and the templates that can still make one.
func (r *reconciler) pods() []*corev1.PodTemplateSpec {
	var all []*corev1.PodTemplateSpec
	for _, pod := range r.Pods {
		if podspec.IsActive(pod) {
			all = append(all, &corev1.PodTemplateSpec{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec})
		}
	}
	for _, run := range r.Runs {
		if podspec.EndOf(run) == nil {
			all = append(all, &run.Spec.Template)
		}
	}
	for _, child := range r.Children.All {
		if job, isJob := child.(*batchv1.Job); isJob && podspec.EndOf(job) != nil {
			continue
		}
		if template := podspec.TemplateOf(child); template != nil {
			all = append(all, template)
		}
	}
	return all
}

// needsService keeps a Service until nothing can need it again, because a new one
// of the same name would have another ClusterIP. That is when the release that
// dropped it can no longer be rolled back, and its successor exists.
func (r *reconciler) needsService(old kind.Ref) bool {
	app := r.plan.App
	mayComeBack := !r.plan.Health.RolledOut() || slices.ContainsFunc(r.plan.Earlier, func(earlier release.Release) bool {
		return earlier.Effective(app).ServiceName() == old.Name
	})
	// Only a release that has been ready has given its Service's address to anyone.
	mayComeBack = mayComeBack && (r.plan.Health.Main().OldPodsServe || len(r.plan.Earlier) > 0)
	if app.Port == nil {
		return mayComeBack
	}
	successor := kind.Service.Named(app.ServiceName())
	if r.Children.Get(successor) != nil {
		return mayComeBack
	}
	// A successor that needs the same node port cannot wait for the end of a probation.
	service, _ := r.Children.Get(old).(*corev1.Service)
	return slices.Contains(r.Blocked, successor) || !sharesNodePort(service.Spec.Ports, r.plan.Traffic.Ports) || !r.plan.Health.RolledOut()
}

// sharesNodePort is true when an old Service must go before its successor can exist.
func sharesNodePort(old, successor []corev1.ServicePort) bool {
	return slices.ContainsFunc(successor, func(port corev1.ServicePort) bool {
		return port.NodePort != 0 && slices.ContainsFunc(old, func(held corev1.ServicePort) bool { return held.NodePort == port.NodePort })
	})
}
