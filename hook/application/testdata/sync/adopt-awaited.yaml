# While the main Deployment has no owner, no migration starts and no journal begins. A child
# that has been adopted already is held by its name alone.
request:
  parent:
    metadata: {name: shop, namespace: demo, uid: shop-uid, generation: 1}
    spec: {image: "shop:1", port: {containerPort: 8080}, migration: {command: [migrate]}}
  children:
    Deployment.apps/v1: {}
    Service.v1:
      shop:
        metadata:
          name: shop
          managedFields: [{manager: backup, operation: Update, fieldsV1: {"f:spec": {"f:ports": {}}}}]
        spec: {ports: [{port: 8080}]}
  related:
    Deployment.apps/v1:
      shop: {metadata: {name: shop, labels: {controller-uid: earlier-uid, platform.shubforge.dev/application: shop}}}
---
response:
  children:
  - apiVersion: v1
    kind: Service
    metadata:
      name: shop
  status:
    children:
    - Service/shop
    conditions:
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: 'Deployment/shop has lost its owner, as happens in a restore from a
        backup or a delete with --cascade=orphan. It runs on as it was. Take it back,
        with no restart: apphook adopt shop -n demo'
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
      message: 'Deployment/shop has lost its owner, as happens in a restore from a
        backup or a delete with --cascade=orphan. It runs on as it was. Take it back,
        with no restart: apphook adopt shop -n demo'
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
