# A new Application asks for its Pods, and for the names of its Deployment and its Service.
request:
  parent:
    metadata: {name: shop, namespace: demo, uid: shop-uid, generation: 1}
    spec:
      image: shop:1
      port: {containerPort: 8080}
---
response:
  relatedResources:
  - apiVersion: v1
    labelSelector:
      matchLabels:
        platform.shubforge.dev/application: shop
    namespace: demo
    resource: pods
  - apiVersion: apps/v1
    names:
    - shop
    namespace: demo
    resource: deployments
  - apiVersion: v1
    names:
    - shop
    namespace: demo
    resource: services
