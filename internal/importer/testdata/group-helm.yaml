# Helm's labels go, from a worker and an autoscaler too. The policy selects by heritage and a
# variable reads chart, so the Pods keep those two.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  labels: &labels
    app.kubernetes.io/instance: prod
    app.kubernetes.io/managed-by: Helm
    helm.sh/chart: shop-0.1.0
    chart: shop-0.1.0
    heritage: Helm
spec:
  selector: {matchLabels: {app.kubernetes.io/instance: prod}}
  template:
    metadata: {labels: *labels}
    spec:
      containers:
      - {name: shop, image: "shop:1", ports: [{name: http, containerPort: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop-mail, labels: {helm.sh/chart: shop-0.1.0}}
spec:
  selector: {matchLabels: {app: mail}}
  template:
    metadata: {labels: {app: mail, helm.sh/chart: shop-0.1.0, chart: shop-0.1.0, app.kubernetes.io/managed-by: kustomize}}
    spec:
      containers:
      - name: shop
        image: "shop:1"
        env: [{name: CHART, valueFrom: {fieldRef: {fieldPath: "metadata.labels['chart']"}}}]
---
apiVersion: v1
kind: Service
metadata: {name: shop, labels: {app.kubernetes.io/instance: prod, app.kubernetes.io/managed-by: Helm, helm.sh/chart: shop-0.1.0}}
spec:
  selector: {app.kubernetes.io/instance: prod}
  ports: [{name: http, port: 80}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: shop, labels: {app.kubernetes.io/managed-by: Helm, helm.sh/chart: shop-0.1.0}}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
  maxReplicas: 3
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: shop}
spec:
  podSelector:
    matchExpressions: [{key: heritage, operator: Exists}]
