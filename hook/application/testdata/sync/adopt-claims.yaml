# Adopted children are first sent as they are. The Deployment is paused, and its repeated variable is
# sent once. The Service keeps its selector and its addresses, and leads by number to a port that the new Pods call otherwise.
request:
  parent:
    metadata: {name: shop, namespace: demo, uid: shop-uid, generation: 1}
    spec: {image: "shop:1", podLabels: {app: shop}, port: {containerPort: 8080, servicePort: 80}}
  children:
    Deployment.apps/v1:
      shop:
        metadata:
          name: shop
          managedFields: &theirs [{manager: apphook, operation: Update, fieldsV1: {"f:metadata": {"f:labels": {}}}}]
        spec:
          replicas: 1
          selector: {matchLabels: {app: shop}}
          template:
            metadata: {labels: {app: shop}, annotations: {checksum: abc}}
            spec: {containers: [{name: old, image: "shop:1", env: [{name: A, value: "1"}, {name: A, value: "2"}]}]}
        status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}
    Service.v1:
      shop:
        metadata: {name: shop, managedFields: *theirs}
        spec: {type: NodePort, clusterIP: 10.0.0.1, selector: {app: shop}, ports: [{port: 80, targetPort: web, nodePort: 30000}]}
---
response:
  children:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: adopting
      name: shop
    spec:
      paused: true
      replicas: 1
      selector:
        matchLabels:
          app: shop
      template:
        metadata:
          annotations:
            checksum: abc
          labels:
            app: shop
        spec:
          containers:
          - env:
            - name: A
              value: "2"
            image: shop:1
            name: old
  - apiVersion: v1
    kind: Service
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: adopting
      name: shop
    spec:
      ports:
      - port: 80
        targetPort: 8080
      selector:
        app: shop
      type: NodePort
  resyncAfterSeconds: 5
  status:
    children:
    - Deployment/shop
    - Service/shop
    conditions:
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: Waiting for the Pods of this spec to replace any others and become
        available.
      observedGeneration: 1
      reason: DeploymentProgressing
      status: "False"
      type: Ready
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: At least one Pod is serving.
      observedGeneration: 1
      reason: PodsAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: Waiting for the Pods of this spec to replace any others and become
        available.
      observedGeneration: 1
      reason: Applying
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: ""
      observedGeneration: 1
      reason: DeploymentProgressing
      status: "False"
      type: Stalled
    deploymentName: shop
    image: shop:1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    selector: platform.shubforge.dev/application=shop
    serviceName: shop
    updatedReplicas: 0
