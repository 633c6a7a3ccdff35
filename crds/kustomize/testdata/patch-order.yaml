# A patch keeps a variable behind the one that it uses by naming that one too.
files:
  kustomization.yaml: |
    resources: [shop.yaml]
    components: [apphook]
    patches:
    - patch: '{apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {env: [{name: HOST}, {name: URL, value: $(HOST)/new}]}}'
  shop.yaml: |
    {apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {env: [{name: HOST, value: db}, {name: URL, value: $(HOST)}]}}
want:
  shop: {env: [{name: HOST, value: db}, {name: URL, value: $(HOST)/new}]}
