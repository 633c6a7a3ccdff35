# Kustomize takes every list named initContainers for a list of containers.
files:
  kustomization.yaml: |
    resources: [shop.yaml]
    components: [apphook]
    images: [{name: shop, newTag: "2"}]
  shop.yaml: |
    apiVersion: platform.shubforge.dev/v1alpha1
    kind: Application
    metadata: {name: shop}
    spec: {image: "shop:1", migration: {omit: {initContainers: [assets]}}}
error: "wrong node kind: expected MappingNode but got ScalarNode"
