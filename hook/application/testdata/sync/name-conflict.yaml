# A foreign Service is left out of the answer, and the Deployment goes ahead.
request:
  parent:
    metadata: {name: shop, namespace: demo, uid: shop-uid, generation: 1}
    spec:
      image: shop:1
      port: {containerPort: 8080}
  related: {Service.v1: {shop: {metadata: {name: shop}}}}
---
response:
  children:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        platform.shubforge.dev/releases: '{"current":{"spec":{"image":"shop:1","port":{"containerPort":8080}},"defaults":{"version":1}}}'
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
  resyncAfterSeconds: 10
  status:
    conditions:
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: 'Service/shop exists and is not this Application''s, so it is left
        as it is. Use another name, or see what taking it over would change: apphook
        adopt shop -n demo --dry-run'
      observedGeneration: 1
      reason: NameConflict
      status: "False"
      type: Ready
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: No Pod is serving.
      observedGeneration: 1
      reason: NoPodsAvailable
      status: "False"
      type: Available
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: ""
      observedGeneration: 1
      reason: NameConflict
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: 'Service/shop exists and is not this Application''s, so it is left
        as it is. Use another name, or see what taking it over would change: apphook
        adopt shop -n demo --dry-run'
      observedGeneration: 1
      reason: NameConflict
      status: "True"
      type: Stalled
    deploymentName: shop
    observedGeneration: 1
    readyReplicas: 0
    replicas: 0
    selector: platform.shubforge.dev/application=shop
    serviceName: shop
    updatedReplicas: 0
