# Every way in which traffic comes in, with nothing to lose.
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop, namespace: prod}
spec:
  template:
    metadata: {labels: {app: shop}}
    spec:
      containers: [{name: shop, image: shop:2, ports: [{name: http, containerPort: 8080}]}]
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  type: LoadBalancer
  loadBalancerClass: example.com/internal
  loadBalancerIP: 192.0.2.7
  ipFamilies: [IPv6, IPv4]
  ipFamilyPolicy: PreferDualStack
  internalTrafficPolicy: Local
  trafficDistribution: PreferClose
  selector: {app: shop}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: public
  annotations: {kubernetes.io/ingress.class: gce}
spec:
  tls: [{secretName: any-host}]
  defaultBackend: {service: {name: shop, port: {name: http}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: internal
  labels: {router: internal}
  annotations: {kubernetes.io/ingress.class: nginx, nginx.ingress.kubernetes.io/rewrite-target: /$2}
spec:
  tls: [{hosts: ["*.example.com"], secretName: wildcard}]
  rules:
  - host: admin.example.com
    http:
      paths:
      - {path: "/api(/|$)(.*)", pathType: Prefix, backend: {service: {name: shop, port: {number: 80}}}}
      - {path: /login, pathType: Exact, backend: {service: {name: shop, port: {number: 80}}}}
  - http:
      paths:
      - {path: /health, pathType: ImplementationSpecific, backend: {service: {name: shop, port: {number: 80}}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shop}
spec:
  parentRefs: [{name: edge, namespace: gateways, sectionName: https}]
  hostnames: [a.example.com, b.example.com]
  rules:
  - backendRefs: [{name: shop, port: 80}]
  - matches: [{path: {type: RegularExpression, value: "/v[0-9]+"}}]
    backendRefs: [{name: shop, port: 80}]
