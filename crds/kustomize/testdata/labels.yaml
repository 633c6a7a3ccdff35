# The Pods get the labels that a Deployment's would, so a policy beside them still selects them.
files:
  kustomization.yaml: |
    resources: [shop.yaml]
    components: [apphook]
    labels:
    - {pairs: {team: retail}, includeSelectors: true}
    - {pairs: {tier: web}, includeTemplates: true}
    - {pairs: {commit: abc}}
  shop.yaml: |
    {apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {podLabels: {app: shop}}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: policy}, spec: {podSelector: {matchLabels: {app: shop}}}}
want:
  shop: {podLabels: {app: shop, team: retail, tier: web}}
  policy: {podSelector: {matchLabels: {app: shop, team: retail}}}
