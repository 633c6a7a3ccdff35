# Generated from crds/v1alpha1 by `go generate ./crds/...`. Do not edit.
commonLabels:
- create: true
  group: platform.shubforge.dev
  kind: Application
  path: spec/podLabels
images:
- group: platform.shubforge.dev
  kind: Application
  path: spec/image
- group: platform.shubforge.dev
  kind: Application
  path: spec/migration/image
- group: platform.shubforge.dev
  kind: Application
  path: spec/postMigration/image
- group: platform.shubforge.dev
  kind: Application
  path: spec/rollout/canary/steps/check/image
- group: platform.shubforge.dev
  kind: Application
  path: spec/schedules/image
- group: platform.shubforge.dev
  kind: Application
  path: spec/sidecars/image
- group: platform.shubforge.dev
  kind: Application
  path: spec/workers/image
nameReference:
- fieldSpecs:
  - group: platform.shubforge.dev
    kind: Application
    path: spec/env/valueFrom/configMapKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/envFrom/configMapRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/initContainers/env/valueFrom/configMapKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/initContainers/envFrom/configMapRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/initContainers/mounts/configMap/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/initContainers/mounts/projected/sources/configMap/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/migration/env/valueFrom/configMapKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/migration/envFrom/configMapRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/mounts/configMap/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/mounts/projected/sources/configMap/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/postMigration/env/valueFrom/configMapKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/postMigration/envFrom/configMapRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/rollout/canary/steps/check/env/valueFrom/configMapKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/rollout/canary/steps/check/envFrom/configMapRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/schedules/env/valueFrom/configMapKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/schedules/envFrom/configMapRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/sidecars/env/valueFrom/configMapKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/sidecars/envFrom/configMapRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/sidecars/mounts/configMap/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/sidecars/mounts/projected/sources/configMap/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/workers/env/valueFrom/configMapKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/workers/envFrom/configMapRef/name
  kind: ConfigMap
  version: v1
- fieldSpecs:
  - group: platform.shubforge.dev
    kind: Application
    path: spec/env/valueFrom/secretKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/envFrom/secretRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/imagePullSecrets/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/initContainers/env/valueFrom/secretKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/initContainers/envFrom/secretRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/initContainers/mounts/csi/nodePublishSecretRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/initContainers/mounts/projected/sources/secret/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/initContainers/mounts/secret/secretName
  - group: platform.shubforge.dev
    kind: Application
    path: spec/migration/env/valueFrom/secretKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/migration/envFrom/secretRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/mounts/csi/nodePublishSecretRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/mounts/projected/sources/secret/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/mounts/secret/secretName
  - group: platform.shubforge.dev
    kind: Application
    path: spec/postMigration/env/valueFrom/secretKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/postMigration/envFrom/secretRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/rollout/canary/steps/check/env/valueFrom/secretKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/rollout/canary/steps/check/envFrom/secretRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/routes/tls/secretName
  - group: platform.shubforge.dev
    kind: Application
    path: spec/schedules/env/valueFrom/secretKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/schedules/envFrom/secretRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/sidecars/env/valueFrom/secretKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/sidecars/envFrom/secretRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/sidecars/mounts/csi/nodePublishSecretRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/sidecars/mounts/projected/sources/secret/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/sidecars/mounts/secret/secretName
  - group: platform.shubforge.dev
    kind: Application
    path: spec/workers/env/valueFrom/secretKeyRef/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/workers/envFrom/secretRef/name
  kind: Secret
  version: v1
- fieldSpecs:
  - group: platform.shubforge.dev
    kind: Application
    path: spec/serviceAccount/name
  kind: ServiceAccount
  version: v1
- fieldSpecs:
  - group: platform.shubforge.dev
    kind: Application
    path: spec/initContainers/mounts/persistentVolumeClaim/claimName
  - group: platform.shubforge.dev
    kind: Application
    path: spec/mounts/persistentVolumeClaim/claimName
  - group: platform.shubforge.dev
    kind: Application
    path: spec/sidecars/mounts/persistentVolumeClaim/claimName
  kind: PersistentVolumeClaim
  version: v1
- fieldSpecs:
  - group: platform.shubforge.dev
    kind: Application
    path: spec/priorityClassName
  group: scheduling.k8s.io
  kind: PriorityClass
- fieldSpecs:
  - group: platform.shubforge.dev
    kind: Application
    path: spec/runtimeClassName
  group: node.k8s.io
  kind: RuntimeClass
- fieldSpecs:
  - group: platform.shubforge.dev
    kind: Application
    path: spec/routes/ingressClassName
  group: networking.k8s.io
  kind: IngressClass
- fieldSpecs:
  - group: platform.shubforge.dev
    kind: Application
    path: spec/routes/gateway/name
  group: gateway.networking.k8s.io
  kind: Gateway
- fieldSpecs:
  - group: platform.shubforge.dev
    kind: Application
    path: spec/initContainers/mounts/projected/sources/clusterTrustBundle/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/mounts/projected/sources/clusterTrustBundle/name
  - group: platform.shubforge.dev
    kind: Application
    path: spec/sidecars/mounts/projected/sources/clusterTrustBundle/name
  group: certificates.k8s.io
  kind: ClusterTrustBundle
- fieldSpecs:
  - group: platform.shubforge.dev
    kind: Application
    path: spec/access/inbound/from/application
  - group: platform.shubforge.dev
    kind: Application
    path: spec/access/outbound/to/application
  group: platform.shubforge.dev
  kind: Application
replicas:
- create: true
  group: platform.shubforge.dev
  kind: Application
  path: spec/replicas
templateLabels:
- create: true
  group: platform.shubforge.dev
  kind: Application
  path: spec/podLabels
