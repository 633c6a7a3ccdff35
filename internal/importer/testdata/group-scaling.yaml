# Budgets, autoscalers and labels, of a main Deployment and of its workers.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  labels: {team: a, role: web, app.kubernetes.io/instance: prod, app.kubernetes.io/managed-by: Helm, helm.toolkit.fluxcd.io/name: shop}
  annotations: {description: The shop, meta.helm.sh/release-name: prod, reloader.stakater.com/auto: "true"}
spec: {replicas: 0, template: {metadata: {labels: {app: shop}}, spec: {containers: [{name: web, image: shop, ports: [{containerPort: 80}]}]}}}
---
{apiVersion: v1, kind: Service, metadata: {name: shop, annotations: {meta.helm.sh/release-name: prod}}, spec: {selector: {app: shop}, ports: [{port: 80}]}}
---
{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: shop}, spec: {scaleTargetRef: {name: shop}}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: shop}, spec: {selector: {matchLabels: {app: shop}}, minAvailable: 2}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: second}, spec: {selector: {matchLabels: {app: shop}}, maxUnavailable: 1}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: mail, labels: {team: a, role: mail}, annotations: {kubectl.kubernetes.io/default-container: mail}}, spec: {template: {metadata: {labels: {app: mail}}, spec: {containers: [{name: mail, image: shop}]}}}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: mail}
spec:
  scaleTargetRef: {kind: Deployment, name: mail}
  maxReplicas: 4
  metrics: [{type: ContainerResource, containerResource: {name: cpu, container: mail, target: {type: AverageValue, averageValue: 500m}}}]
  behavior: {scaleDown: {stabilizationWindowSeconds: 60}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: sms}, spec: {template: {metadata: {labels: {app: sms}}, spec: {containers: [{name: web, image: shop}]}}}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: keda-hpa-sms, ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: sms, uid: u, controller: true}]}
spec: {scaleTargetRef: {kind: Deployment, name: sms}, maxReplicas: 4}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: workers}
spec: {selector: {matchExpressions: [{key: app, operator: In, values: [mail, sms]}]}, maxUnavailable: 50%, unhealthyPodEvictionPolicy: AlwaysAllow}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, namespace: other}, spec: {template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}}}
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {scaleTargetRef: {kind: Deployment, name: a}, minReplicas: 0, maxReplicas: 4}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: b, namespace: third}, spec: {template: {metadata: {labels: {app: b}}, spec: {containers: [{name: b, image: b}]}}}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: together}, spec: {selector: {matchExpressions: [{key: app, operator: NotIn, values: [shop, mail, sms]}]}, minAvailable: 1}}
---
{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: none}, spec: {selector: {}, minAvailable: 1}}
