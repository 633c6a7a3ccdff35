# A typing error keeps the Ingress, without claiming other writers' annotations or the default
# class.
request:
  controller:
    metadata:
      annotations:
        platform.shubforge.dev/settings: '{domain: example.com}'
  object:
    metadata:
      name: shop
      namespace: team
      uid: shop-uid
      annotations:
        expose: "ture"
        fabric8.io/exposeUrl: http://shop.team.example.com
    spec: {ports: [{name: http, port: 80}, {name: admin, port: 81}]}
  attachments:
    Ingress.networking.k8s.io/v1:
      shop:
        apiVersion: networking.k8s.io/v1
        kind: Ingress
        metadata:
          name: shop
          namespace: team
          annotations:
            example.org/theirs: x
            kubernetes.io/tls-acme: "true"
            metacontroller.k8s.io/last-applied-configuration: '{"metadata":{"annotations":{"kubernetes.io/tls-acme":"true"}},"spec":{}}'
        spec:
          ingressClassName: cluster-default
          rules:
          - host: shop.team.example.com
            http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: shop, port: {number: 80}}}}]}
---
response:
  annotations:
    platform.shubforge.dev/expose-problem: 'expose: "ture" must be "true", "false"
      or a path that starts with /'
  attachments:
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      annotations:
        kubernetes.io/tls-acme: "true"
      labels:
        app.kubernetes.io/managed-by: apphook-expose
      name: shop
      namespace: team
    spec:
      rules:
      - host: shop.team.example.com
        http:
          paths:
          - backend:
              service:
                name: shop
                port:
                  number: 80
            path: /
            pathType: Prefix
