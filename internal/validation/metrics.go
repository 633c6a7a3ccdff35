package validation

import (
	"cmp"
	"slices"
	"strings"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/apphook/apphook/crds/v1alpha1"
)

// metrics refuses what the API server would refuse in the autoscaler of the main workload or of a worker.
func (c *checker) metrics(workload *field.Path, scaling *v1alpha1.Autoscaling, spec *v1alpha1.ApplicationSpec) {
	for i, metric := range ptr.Deref(scaling, v1alpha1.Autoscaling{}).Metrics {
		path := workload.Child("autoscaling", "metrics").Index(i)
		source := path.Child(strings.ToLower(string(metric.Type[:1])) + string(metric.Type[1:]))
		switch {
		case metric.Type == autoscalingv2.ResourceMetricSourceType && metric.Resource != nil:
			c.resourceName(source.Child("name"), metric.Resource.Name)
			c.target(source, metric.Resource.Target, autoscalingv2.UtilizationMetricType)
		case metric.Type == autoscalingv2.ContainerResourceMetricSourceType && metric.ContainerResource != nil:
			c.resourceName(source.Child("name"), metric.ContainerResource.Name)
			c.runningContainer(source.Child("container"), metric.ContainerResource.Container, spec)
			c.target(source, metric.ContainerResource.Target, autoscalingv2.UtilizationMetricType)
		case metric.Type == autoscalingv2.PodsMetricSourceType && metric.Pods != nil:
			c.metricName(source, metric.Pods.Metric)
			c.target(source, metric.Pods.Target)
		case metric.Type == autoscalingv2.ObjectMetricSourceType && metric.Object != nil:
			c.pathSegment(source.Child("describedObject", "kind"), metric.Object.DescribedObject.Kind)
			c.pathSegment(source.Child("describedObject", "name"), metric.Object.DescribedObject.Name)
			c.metricName(source, metric.Object.Metric)
			c.target(source, metric.Object.Target, autoscalingv2.ValueMetricType)
		case metric.Type == autoscalingv2.ExternalMetricSourceType && metric.External != nil:
			c.metricName(source, metric.External.Metric)
			c.target(source, metric.External.Target, autoscalingv2.ValueMetricType)
		default:
			c.add(field.Required(source, "a metric of type "+string(metric.Type)+" is described here"))
		}
	}
}

func (c *checker) runningContainer(path *field.Path, name string, spec *v1alpha1.ApplicationSpec) {
	names := []string{cmp.Or(spec.ContainerName, "application")}
	for i := range spec.Sidecars {
		names = append(names, spec.Sidecars[i].Name)
	}
	if !slices.Contains(names, name) {
		c.add(field.NotSupported(path, name, names))
	}
}

func (c *checker) metricName(source *field.Path, metric autoscalingv2.MetricIdentifier) {
	c.pathSegment(source.Child("metric", "name"), metric.Name)
	c.selector(source.Child("metric", "selector"), metric.Selector)
}

// pathSegment checks a name that becomes part of a request to the metrics API.
func (c *checker) pathSegment(path *field.Path, name string) {
	if name == "" || len(content.IsPathSegmentName(name)) > 0 {
		c.add(field.Invalid(path, name, "must be a name with no '/' or '%'"))
	}
}

// target allows the type AverageValue, which every source has, and the given others.
func (c *checker) target(source *field.Path, target autoscalingv2.MetricTarget, others ...autoscalingv2.MetricTargetType) {
	path := source.Child("target")
	if allowed := append([]autoscalingv2.MetricTargetType{autoscalingv2.AverageValueMetricType}, others...); !slices.Contains(allowed, target.Type) {
		c.add(field.NotSupported(path.Child("type"), target.Type, allowed))
		return
	}
	isPositive := func(quantity *resource.Quantity) bool { return quantity != nil && quantity.Sign() > 0 }
	name, valid := "averageUtilization", target.AverageUtilization != nil
	switch target.Type {
	case autoscalingv2.ValueMetricType:
		name, valid = "value", isPositive(target.Value)
	case autoscalingv2.AverageValueMetricType:
		name, valid = "averageValue", isPositive(target.AverageValue)
	case autoscalingv2.UtilizationMetricType:
	}
	if !valid {
		c.add(field.Required(path.Child(name), "a target of type "+string(target.Type)+" needs it, above 0"))
	}
}
