# A service with what makes an adoption hard: a variable that is set twice, a port with no
# name that leads to one by name, and a route, an autoscaler and a budget under other names.
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {helm.sh/chart: web-1.0.0}}
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
    matchExpressions: [{key: tier, operator: In, values: [front, edge]}]
  template:
    metadata:
      labels: {app: web, tier: front}
      annotations: {checksum/config: abc}
    spec:
      containers:
      - name: web
        image: web:1
        ports: [{name: web, containerPort: 8080}]
        resources: {requests: {cpu: 100m}}
        envFrom: [{secretRef: {name: db}}]
        env:
        - {name: OPTS, value: -Xmx1g}
        - {name: OLD, value: "1"}
        - {name: OPTS, value: $(OPTS) -Ddebug}
      - {name: proxy, image: "proxy:1"}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {type: NodePort, selector: {app: web}, ports: [{port: 80, targetPort: web}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web-hpa}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 2, maxReplicas: 4}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web-pdb}
spec: {selector: {matchLabels: {app: web}}, minAvailable: 1}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web-public}
spec:
  ingressClassName: nginx
  rules:
  - host: web.example.com
    http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
---
apiVersion: v1
kind: Secret
metadata: {name: db}
stringData: {PASSWORD: hunter2}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: dashboards}
