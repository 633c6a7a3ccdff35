# The Pods get the labels that a Deployment's would, so a policy beside them still selects them.
# The other children get only those of an entry that names spec/labels.
files:
  kustomization.yaml: |
    resources: [shop.yaml]
    components: [apphook]
    labels:
    - {pairs: {team: retail}, includeSelectors: true}
    - {pairs: {tier: web}, includeTemplates: true}
    - {pairs: {commit: abc}}
    - pairs: {cost: sales}
      includeTemplates: true
      fields: [{group: platform.shubforge.dev, kind: Application, path: spec/labels, create: true}]
  shop.yaml: |
    {apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: shop}, spec: {podLabels: {app: shop}}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: policy}, spec: {podSelector: {matchLabels: {app: shop}}}}
want:
  shop: {labels: {cost: sales}, podLabels: {app: shop, cost: sales, team: retail, tier: web}}
  policy: {podSelector: {matchLabels: {app: shop, team: retail}}}
