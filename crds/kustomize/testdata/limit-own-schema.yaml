# Only the first `openapi` of a build counts. Images and references do not depend on it.
files:
  kustomization.yaml: |
    resources: [shop.yaml]
    components: [apphook]
    openapi: {path: own.yaml}
    images: [{name: shop, newTag: "2"}]
    patches:
    - patch: '{apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {env: [{name: B}]}}'
  own.yaml: |
    definitions: {}
  shop.yaml: |
    {apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {image: "shop:1", env: [{name: A}]}}
want:
  shop: {image: "shop:2", env: [{name: B}]}
