package importer

import (
	"cmp"
	"maps"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// scaledObject is the part of KEDA's ScaledObject that says what it scales.
type scaledObject struct {
	Spec struct {
		ScaleTargetRef autoscalingv2.CrossVersionObjectReference `json:"scaleTargetRef"`
	} `json:"spec"`
}

// indexScalers files each autoscaler under the name of its Deployment.
func (c *conversion) indexScalers() {
	c.autoscalersOf, c.outsideScalersOf = index[*input[autoscalingv2.HorizontalPodAutoscaler]]{}, index[*ledger]{}
	for _, autoscaler := range c.autoscalers {
		switch target := autoscaler.original.Spec.ScaleTargetRef; {
		case target.Kind != "Deployment":
		case metav1.GetControllerOf(autoscaler.original) != nil:
			autoscaler.reject(Skipped, "another object manages it")
			c.outsideScalersOf.add(autoscaler.ledger, target.Name, autoscaler.ledger)
		default:
			c.autoscalersOf.add(autoscaler.ledger, target.Name, autoscaler)
		}
	}
	for _, scaler := range c.scaledObjects {
		if target := scaler.original.Spec.ScaleTargetRef; cmp.Or(target.Kind, "Deployment") == "Deployment" {
			c.outsideScalersOf.add(scaler.ledger, target.Name, scaler.ledger)
		}
	}
}

func (c *conversion) autoscalerParts(w workload) (parts []part) {
	outside := c.outsideScalersOf.find(w.ledger, w.document.Name)
	for _, scaler := range outside {
		w.leaveScalingTo(scaler)
	}
	for i, autoscaler := range c.autoscalersOf.find(w.ledger, w.document.Name) {
		if i > 0 || len(outside) > 0 {
			autoscaler.reject(Lost, "the Deployment has another autoscaler")
		} else {
			parts = append(parts, w.autoscalerPart(autoscaler))
		}
	}
	return parts
}

// leaveScalingTo keeps the Application from undoing the work of a scaler that stays.
func (w workload) leaveScalingTo(scaler *ledger) {
	*w.in(&w.app.Spec).external = true
	if w.worker < 0 {
		// The scaler may be what took it to zero, and could not start a suspended Application again.
		w.app.Spec.Suspend = false
	}
	if w.name != w.document.Name {
		scaler.reason += "; its target is now the Deployment " + w.name
	}
}

func (w workload) autoscalerPart(autoscaler *input[autoscalingv2.HorizontalPodAutoscaler]) part {
	// One that names no namespace may scale a Deployment in several, so each reads the original.
	rest, from := &autoscaler.rest.Spec, autoscaler.original.Spec.DeepCopy()
	rest.ScaleTargetRef, rest.MinReplicas, rest.MaxReplicas, rest.Metrics, rest.Behavior = autoscalingv2.CrossVersionObjectReference{}, nil, 0, nil, nil
	plain := v1alpha1.Autoscaling{MinReplicas: from.MinReplicas, MaxReplicas: from.MaxReplicas, Metrics: from.Metrics, Behavior: from.Behavior}
	for _, metric := range plain.Metrics {
		if source := metric.ContainerResource; source != nil && source.Container == deploymentPod(w.input).main().Name {
			source.Container = cmp.Or(w.app.Spec.ContainerName, "application")
		}
	}
	set := func(scaling v1alpha1.Autoscaling) func(*v1alpha1.ApplicationSpec) {
		return func(spec *v1alpha1.ApplicationSpec) { *w.in(spec).autoscaling = &scaling }
	}
	accept := func() {
		autoscaler.claim()
		takeMetadata(autoscaler.ledger, &autoscaler.rest.ObjectMeta, autoscaler.original.Labels, w.app)
	}
	// The short fields need requests in the spec, but a Pod may get its requests elsewhere.
	tryPlain := func(string) {
		admit(w.app, part{
			addTo: set(withDefaultMetric(plain)),
			accept: func() {
				accept()
				autoscaler.changed(specPath.Child("metrics"), "is now autoscaling.metrics, since a container lacks the request; it works only if a LimitRange or a profile adds one")
			},
			refuse: func(why string) {
				autoscaler.reject(Lost, why+"; keep the autoscaler")
				w.leaveScalingTo(autoscaler.ledger)
			},
		})
	}
	return part{set(withShortFields(plain)), accept, tryPlain}
}

// withShortFields moves the usual two metrics to cpuUtilization and memoryUtilization.
func withShortFields(scaling v1alpha1.Autoscaling) v1alpha1.Autoscaling {
	fields := map[corev1.ResourceName]**int32{corev1.ResourceCPU: &scaling.CPUUtilization, corev1.ResourceMemory: &scaling.MemoryUtilization}
	for _, metric := range take(&scaling.Metrics) {
		if source := metric.Resource; metric.Type == autoscalingv2.ResourceMetricSourceType && source != nil && fields[source.Name] != nil &&
			source.Target.Type == autoscalingv2.UtilizationMetricType && source.Target.AverageUtilization != nil {
			*fields[source.Name] = source.Target.AverageUtilization
			delete(fields, source.Name)
		} else {
			scaling.Metrics = append(scaling.Metrics, metric)
		}
	}
	return scaling
}

// withDefaultMetric spells out what Kubernetes gives an autoscaler with no metrics.
func withDefaultMetric(scaling v1alpha1.Autoscaling) v1alpha1.Autoscaling {
	if len(scaling.Metrics) == 0 {
		target := autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: new(int32(80))}
		scaling.Metrics = []autoscalingv2.MetricSpec{{Type: autoscalingv2.ResourceMetricSourceType, Resource: &autoscalingv2.ResourceMetricSource{Name: corev1.ResourceCPU, Target: target}}}
	}
	return scaling
}

// asVersion2 returns an autoscaling/v1 object with its CPU target as a metric.
func asVersion2(object map[string]any) map[string]any {
	const cpuTarget = "targetCPUUtilizationPercentage"
	spec, _ := object["spec"].(map[string]any)
	percent, ok := spec[cpuTarget].(int64)
	if !ok {
		return object
	}
	object, spec = maps.Clone(object), maps.Clone(spec)
	object["spec"] = spec
	delete(spec, cpuTarget)
	spec["metrics"] = []any{map[string]any{
		"type":     "Resource",
		"resource": map[string]any{"name": "cpu", "target": map[string]any{"type": "Utilization", "averageUtilization": percent}},
	}}
	return object
}
