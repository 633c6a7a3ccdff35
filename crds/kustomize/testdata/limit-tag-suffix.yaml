# Kustomize visits init containers twice, in a Deployment too.
files:
  kustomization.yaml: |
    resources: [shop.yaml]
    components: [apphook]
    images: [{name: shop, tagSuffix: -x}]
  shop.yaml: |
    {apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {image: "shop:1", initContainers: [{image: "shop:1"}]}}
want:
  shop: {image: "shop:1-x", initContainers: [{image: "shop:1-x-x"}]}
