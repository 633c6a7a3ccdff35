# Kustomize takes every list named initContainers for a list of containers, so this one has another name.
files:
  kustomization.yaml: |
    resources: [shop.yaml]
    components: [apphook]
    images: [{name: shop, newTag: "2"}]
  shop.yaml: |
    apiVersion: platform.shubforge.dev/v1alpha1
    kind: Application
    metadata: {name: shop}
    spec: {image: "shop:1", migration: {omit: {initContainerNames: [assets]}}}
want:
  shop: {image: "shop:2", migration: {omit: {initContainerNames: [assets]}}}
