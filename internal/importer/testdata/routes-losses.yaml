{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, labels: {tier: web}}, spec: {template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}}}
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: {app: a}, ports: [{port: 80}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: b}, spec: {template: {metadata: {labels: {app: b}}, spec: {containers: [{name: b, image: b}]}}}}
---
{apiVersion: v1, kind: Service, metadata: {name: b-unrouted}, spec: {selector: {app: b}, ports: [{port: 90}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: b-public}, spec: {selector: {app: b}, ports: [{port: 80}]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: both, labels: {tier: edge, app.kubernetes.io/instance: edge}}
spec:
  tls: [{}]
  rules:
  - http:
      paths:
      - {path: /a, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}
      - {path: /b, pathType: Prefix, backend: {service: {name: b-public, port: {number: 80}}}}
      - {path: /c, pathType: Prefix, backend: {service: {name: b-public, port: {number: 81}}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: partly}
spec:
  parentRefs: [{name: edge, port: 443}, {name: inner}]
  rules:
  - matches: [{path: {value: /open}}, {path: {value: /staff}, headers: [{name: x-staff, value: "1"}]}]
    timeouts: {request: 5s}
    backendRefs: [{name: a, port: 80}]
  - matches: [{path: {value: /admin}}]
    filters: [{type: ExtensionRef, extensionRef: {group: example.com, kind: Auth, name: staff}}]
    backendRefs: [{name: a, port: 80}]
  - backendRefs: [{name: a, port: 80, weight: 9}, {name: b, port: 80, weight: 1}]
  - backendRefs: [{name: a, namespace: other, port: 80}]
  - backendRefs: [{name: c, port: 80}]
---
{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: mesh}, spec: {parentRefs: [{group: "", kind: Service, name: a}], rules: [{backendRefs: [{name: a, port: 80}]}]}}
---
{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: redirect}, spec: {parentRefs: [{name: edge}], rules: [{filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}]}]}}
