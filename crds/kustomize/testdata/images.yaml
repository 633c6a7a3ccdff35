# An overlay inherits the component from its base. Another image, and Argo CD's Application, stay as they are.
files:
  kustomization.yaml: |
    resources: [base]
    images: [{name: shop, newName: registry.example.com/shop, newTag: "2"}]
    replicas: [{name: shop, count: 3}]
  base/kustomization.yaml: |
    resources: [shop.yaml]
    components: [../apphook]
  base/shop.yaml: |
    apiVersion: platform.shubforge.dev/v1alpha1
    kind: Application
    metadata: {name: shop}
    spec:
      image: shop:1
      initContainers: [{name: assets, image: "shop:1"}]
      sidecars: [{name: cache, image: "shop:1"}, {name: proxy, image: "proxy:1"}]
      migration: {image: "shop:1"}
      postMigration: {image: "shop:1"}
      workers: [{name: mail, image: "shop:1", replicas: 2}, {name: inherits}]
      schedules: [{name: digest, schedule: "@daily", image: "shop:1"}]
      rollout: {canary: {steps: [{weight: 10}, {check: {image: "shop:1"}}]}}
    ---
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: argo}
    spec: {image: "shop:1"}
want:
  shop:
    image: &new registry.example.com/shop:2
    replicas: 3
    initContainers: [{name: assets, image: *new}]
    sidecars: [{name: cache, image: *new}, {name: proxy, image: "proxy:1"}]
    migration: {image: *new}
    postMigration: {image: *new}
    workers: [{name: mail, image: *new, replicas: 2}, {name: inherits}]
    schedules: [{name: digest, schedule: "@daily", image: *new}]
    rollout: {canary: {steps: [{weight: 10}, {check: {image: *new}}]}}
  argo: {image: "shop:1"}
