# A base without the component has been patched under Kustomize's own schema before the component is read.
files:
  kustomization.yaml: |
    resources: [web, shop]
    patches:
    - patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{name: c}]}}}}'
    - target: {kind: Application}
      patch: '{apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: any}, spec: {env: [{name: B}]}}'
  web/kustomization.yaml: |
    resources: [web.yaml]
    patches:
    - patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{name: b}]}}}}'
  web/web.yaml: |
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{name: a}]}}}}
  shop/kustomization.yaml: |
    resources: [shop.yaml]
    components: [../apphook]
  shop/shop.yaml: |
    {apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {env: [{name: A}]}}
want:
  web: {template: {spec: {containers: [{name: c}, {name: b}, {name: a}]}}}
  shop: {env: [{name: B}, {name: A}]}
