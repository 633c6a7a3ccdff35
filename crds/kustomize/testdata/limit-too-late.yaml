# A base is built before its overlay's components are read.
files:
  kustomization.yaml: |
    resources: [base]
    components: [apphook]
  base/kustomization.yaml: |
    resources: [shop.yaml]
    images: [{name: shop, newTag: "2"}]
  base/shop.yaml: |
    {apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {image: "shop:1"}}
want:
  shop: {image: "shop:1"}
