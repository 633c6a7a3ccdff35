# The way around that: `transformers` run after `images`.
files:
  kustomization.yaml: |
    resources: [shop.yaml]
    components: [apphook]
    images: [{name: shop, newTag: "2"}]
    transformers: [omit.yaml]
  omit.yaml: |
    apiVersion: builtin
    kind: PatchTransformer
    metadata: {name: omit}
    patch: '{apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {migration: {omit: {initContainers: [assets]}}}}'
  shop.yaml: |
    {apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {image: "shop:1"}}
want:
  shop: {image: "shop:2", migration: {omit: {initContainers: [assets]}}}
