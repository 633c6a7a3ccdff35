# A claimed Deployment takes the template, unpaused, with the labels that its own selector asks for.
# The disruption budget that the spec has no use for stays while the old Pods do.
request:
  parent:
    metadata: {name: shop, namespace: demo, uid: shop-uid, generation: 1}
    spec: {image: "shop:1", podLabels: {app: other, legacy: "true"}}
  children:
    Deployment.apps/v1:
      shop:
        metadata: {name: shop, annotations: {platform.shubforge.dev/spec-hash: adopting}}
        spec:
          replicas: 1
          paused: true
          selector:
            matchLabels: {app: shop}
            matchExpressions: [{key: tier, operator: Exists}, {key: legacy, operator: DoesNotExist}]
          template:
            metadata: {labels: {app: shop, tier: front}}
            spec: {containers: [{name: old, image: "shop:1"}]}
        status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}
    PodDisruptionBudget.policy/v1:
      old:
        metadata:
          name: old
          managedFields: [{manager: apphook, operation: Update, fieldsV1: {"f:metadata": {"f:labels": {}}}}]
        spec: {selector: {matchLabels: {app: shop}}, minAvailable: 1}
---
response:
  children:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        platform.shubforge.dev/releases: '{"current":{"spec":{"image":"shop:1","podLabels":{"app":"other","legacy":"true"}},"defaults":{"version":1}}}'
        platform.shubforge.dev/spec-hash: cb4a344977c27b9f
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
      name: shop
      namespace: demo
    spec:
      replicas: 1
      selector:
        matchExpressions:
        - key: tier
          operator: Exists
        - key: legacy
          operator: DoesNotExist
        matchLabels:
          app: shop
      strategy:
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 0
        type: RollingUpdate
      template:
        metadata:
          annotations:
            platform.shubforge.dev/template-hash: e3104f21200a33f4
          labels:
            app: shop
            app.kubernetes.io/name: shop
            platform.shubforge.dev/application: shop
            tier: front
        spec:
          automountServiceAccountToken: false
          containers:
          - image: shop:1
            imagePullPolicy: IfNotPresent
            name: application
            terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          securityContext:
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: default
          terminationGracePeriodSeconds: 30
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: old
  resyncAfterSeconds: 5
  status:
    children:
    - Deployment/shop
    - PodDisruptionBudget/old
    conditions:
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: Waiting for the Pods of this spec to replace any others and become
        available.
      observedGeneration: 1
      reason: DeploymentProgressing
      status: "False"
      type: Ready
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: At least one Pod is serving.
      observedGeneration: 1
      reason: PodsAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: Waiting for the Pods of this spec to replace any others and become
        available.
      observedGeneration: 1
      reason: Applying
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: ""
      observedGeneration: 1
      reason: DeploymentProgressing
      status: "False"
      type: Stalled
    deploymentName: shop
    image: shop:1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    selector: platform.shubforge.dev/application=shop
    updatedReplicas: 0
