# Routes choose their class or Gateway, and how they match. Each choice gets an object of its own.
request:
  controller:
    metadata:
      annotations:
        platform.shubforge.dev/settings: '{ingressClassName: public, allowedIngressClasses: [internal], allowedGateways: ["gateways/*"]}'
  parent:
    metadata: {name: shop, namespace: demo, uid: shop-uid, generation: 1}
    spec:
      image: shop:1
      port: {containerPort: 8080}
      routes:
      - {host: shop.example.com, path: /robots.txt, pathType: Exact}
      - {host: shop.example.com, path: "/api(/|$)(.*)", pathType: RegularExpression, ingressClassName: public}
      - {defaultBackend: true}
      - {host: "*", path: /status, pathType: ImplementationSpecific, ingressClassName: internal, tls: {secretName: internal}}
      - {host: api.example.com, path: "/v[0-9]+/.*", pathType: RegularExpression, gateway: {name: partners, namespace: gateways}}
      - {host: api.example.com, path: /health, pathType: Exact, gateway: {name: partners, namespace: gateways}}
---
response:
  children:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        platform.shubforge.dev/releases: '{"current":{"spec":{"image":"shop:1","port":{"containerPort":8080},"routes":[{"host":"shop.example.com","path":"/robots.txt","pathType":"Exact"},{"host":"shop.example.com","path":"/api(/|$)(.*)","pathType":"RegularExpression","ingressClassName":"public"},{"defaultBackend":true},{"host":"*","path":"/status","pathType":"ImplementationSpecific","tls":{"secretName":"internal"},"ingressClassName":"internal"},{"host":"api.example.com","path":"/v[0-9]+/.*","pathType":"RegularExpression","gateway":{"name":"partners","namespace":"gateways"}},{"host":"api.example.com","path":"/health","pathType":"Exact","gateway":{"name":"partners","namespace":"gateways"}}]},"defaults":{"version":1}}}'
        platform.shubforge.dev/spec-hash: 6ccd2013170fbbc8
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
      name: shop
      namespace: demo
    spec:
      replicas: 1
      selector:
        matchLabels:
          platform.shubforge.dev/application: shop
      strategy:
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 0
        type: RollingUpdate
      template:
        metadata:
          annotations:
            platform.shubforge.dev/template-hash: c34efc1881fe3949
          labels:
            app.kubernetes.io/name: shop
            platform.shubforge.dev/application: shop
        spec:
          automountServiceAccountToken: false
          containers:
          - image: shop:1
            imagePullPolicy: IfNotPresent
            lifecycle:
              preStop:
                sleep:
                  seconds: 5
            name: application
            ports:
            - containerPort: 8080
              name: http
              protocol: TCP
            readinessProbe:
              tcpSocket:
                port: 8080
            terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          securityContext:
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: default
          terminationGracePeriodSeconds: 35
  - apiVersion: v1
    kind: Service
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: d579d7b1996d6ac1
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
      name: shop
      namespace: demo
    spec:
      ports:
      - name: http
        port: 8080
        protocol: TCP
        targetPort: 8080
      selector:
        platform.shubforge.dev/application: shop
      type: ClusterIP
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 7987cf2c106b701a
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
      name: shop
      namespace: demo
    spec:
      defaultBackend:
        service:
          name: shop
          port:
            number: 8080
      ingressClassName: public
      rules:
      - host: shop.example.com
        http:
          paths:
          - backend:
              service:
                name: shop
                port:
                  number: 8080
            path: /robots.txt
            pathType: Exact
      - host: shop.example.com
        http:
          paths:
          - backend:
              service:
                name: shop
                port:
                  number: 8080
            path: /api(/|$)(.*)
            pathType: ImplementationSpecific
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: afaaa09a52dd2fc5
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
      name: shop-ae4267a01f1269fb
      namespace: demo
    spec:
      ingressClassName: internal
      rules:
      - http:
          paths:
          - backend:
              service:
                name: shop
                port:
                  number: 8080
            path: /status
            pathType: ImplementationSpecific
      tls:
      - secretName: internal
  - apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 7668b29ecd50b531
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
      name: shop-d2d07007e8f0444f
      namespace: demo
    spec:
      hostnames:
      - api.example.com
      parentRefs:
      - group: gateway.networking.k8s.io
        kind: Gateway
        name: partners
        namespace: gateways
      rules:
      - backendRefs:
        - group: ""
          kind: Service
          name: shop
          port: 8080
          weight: 1
        matches:
        - path:
            type: RegularExpression
            value: /v[0-9]+/.*
      - backendRefs:
        - group: ""
          kind: Service
          name: shop
          port: 8080
          weight: 1
        matches:
        - path:
            type: Exact
            value: /health
  resyncAfterSeconds: 5
  status:
    conditions:
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: Waiting for the Deployment to be created.
      observedGeneration: 1
      reason: DeploymentPending
      status: "False"
      type: Ready
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: No Pod is serving.
      observedGeneration: 1
      reason: NoPodsAvailable
      status: "False"
      type: Available
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: Waiting for the Deployment to be created.
      observedGeneration: 1
      reason: Applying
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: ""
      observedGeneration: 1
      reason: DeploymentPending
      status: "False"
      type: Stalled
    deploymentName: shop
    observedGeneration: 1
    readyReplicas: 0
    replicas: 0
    selector: platform.shubforge.dev/application=shop
    serviceName: shop
    updatedReplicas: 0
