package importer_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/apphook/apphook/internal/manifest"
)

// fleet has services that share an image and a label, each with a worker and all that can belong to it.
func fleet(size int, identity func(i int) (name, namespace string)) string {
	const objects = `
{apiVersion: apps/v1, kind: Deployment, metadata: {name: NAME, namespace: SPACE}, spec: {template: {metadata: {labels: {all: x, app: NAME}},
  spec: {serviceAccountName: NAME, containers: [{name: c, image: shop, ports: [{containerPort: 80}], resources: {requests: {cpu: 1}}}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: NAME-mail, namespace: SPACE}, spec: {template: {spec: {serviceAccountName: NAME, containers: [{name: c, image: shop}]}}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: NAME, namespace: SPACE}}
---
{apiVersion: v1, kind: Service, metadata: {name: NAME, namespace: SPACE}, spec: {selector: {all: x, app: NAME}, ports: [{port: 80}]}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: NAME, namespace: SPACE}, spec: {scaleTargetRef: {kind: Deployment, name: NAME}, maxReplicas: 3}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: NAME, namespace: SPACE}, spec: {selector: {matchLabels: {all: x, app: NAME}}, minAvailable: 1}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: NAME, namespace: SPACE},
  spec: {rules: [{host: NAME.SPACE.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: NAME, port: {number: 80}}}}]}}]}}
---`
	var text strings.Builder
	for i := range size {
		name, namespace := identity(i)
		text.WriteString(strings.NewReplacer("NAME", name, "SPACE", namespace).Replace(objects))
	}
	return text.String()
}

// BenchmarkGrowth reports how many times longer 3,000 services take than 300, from text to text. Linear is 10.
func BenchmarkGrowth(b *testing.B) {
	for _, mode := range []string{"plain", "group"} {
		run := func(text string) float64 {
			runtime.GC()
			start := time.Now()
			result, err := convert(mode, read(b, text))
			require.NoError(b, err)
			_, err = manifest.Marshal(result.Applications)
			require.NoError(b, err)
			return time.Since(start).Seconds()
		}
		for layout, identity := range map[string]func(int) (string, string){
			"one-namespace":  func(i int) (string, string) { return fmt.Sprint("shop", i), "prod" },
			"namespace-each": func(i int) (string, string) { return "shop", fmt.Sprint("team", i) },
		} {
			b.Run(mode+"/"+layout, func(b *testing.B) {
				few, many := fleet(300, identity), fleet(3000, identity)
				run(few) // The first import compiles the CRD's rules.
				var short, long float64
				for b.Loop() {
					// Ten short runs around the long one share its luck with the machine.
					for i := range 10 {
						if short += run(few) / 10; i == 4 {
							long += run(many)
						}
					}
				}
				b.ReportMetric(long/short, "x-for-10x")
				b.ReportMetric(long/float64(b.N), "s/3000")
			})
		}
	}
}
