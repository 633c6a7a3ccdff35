# A foreign Deployment holds every child back, and each name that is taken is listed.
request:
  parent:
    metadata: {name: shop, namespace: demo, uid: shop-uid, generation: 1}
    spec:
      image: shop:1
      port: {containerPort: 8080}
  children: {Deployment.apps/v1: {}, Service.v1: {}}
  related:
    Deployment.apps/v1: {shop: {metadata: {name: shop}}}
    Service.v1: {shop: {metadata: {name: shop}}}
---
response:
  children: []
  status:
    conditions:
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: 'Each of Deployment/shop; Service/shop exists and is not this Application''s,
        so it is left as it is. Use another name, or see what taking it over would
        change: apphook adopt shop -n demo --dry-run'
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
      message: 'Each of Deployment/shop; Service/shop exists and is not this Application''s,
        so it is left as it is. Use another name, or see what taking it over would
        change: apphook adopt shop -n demo --dry-run'
      observedGeneration: 1
      reason: NameConflict
      status: "True"
      type: Stalled
    deploymentName: shop
    observedGeneration: 1
    readyReplicas: 0
    replicas: 0
    selector: platform.shubforge.dev/application=shop
    updatedReplicas: 0
