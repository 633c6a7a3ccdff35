# A name follows its object through a hash and a prefix, and one that is not in the kustomization stays.
# The component may be named twice.
files:
  kustomization.yaml: |
    resources: [base]
    components: [apphook]
    namePrefix: dev-
    namespace: dev
  base/kustomization.yaml: |
    resources: [shop.yaml, others.yaml]
    components: [../apphook]
    configMapGenerator: [{name: flags, literals: [A=1]}]
    secretGenerator: [{name: db, literals: [A=1]}]
  base/others.yaml: |
    {apiVersion: v1, kind: ServiceAccount, metadata: {name: runner}}
    ---
    {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: media}}
    ---
    {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}}
    ---
    {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: sandboxed}}
    ---
    {apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: inner}}
    ---
    {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge}}
    ---
    {apiVersion: platform.shubforge.dev/v1alpha1, kind: Application, metadata: {name: checkout}}
  base/shop.yaml: |
    apiVersion: platform.shubforge.dev/v1alpha1
    kind: Application
    metadata: {name: shop}
    spec:
      env:
      - {name: flags, valueFrom: {configMapKeyRef: {name: flags, key: A}}}
      - {name: db, valueFrom: {secretKeyRef: {name: db, key: A}}}
      envFrom: [{configMapRef: {name: flags}}, {configMapRef: {name: db}}]
      mounts:
      - {mountPath: /a, configMap: {name: flags}}
      - {mountPath: /b, secret: {secretName: db}}
      - {mountPath: /c, persistentVolumeClaim: {claimName: media}}
      - {mountPath: /d, projected: {sources: [{configMap: {name: flags}}, {secret: {name: db}}]}}
      - {mountPath: /e, csi: {driver: vault, nodePublishSecretRef: {name: db}}}
      sidecars: [{name: proxy, envFrom: [{secretRef: {name: db}}]}]
      workers: [{name: mail, envFrom: [{secretRef: {name: db}}]}, {name: inherits, envFrom: null}]
      rollout: {canary: {steps: [{check: {envFrom: [{secretRef: {name: db}}]}}]}}
      imagePullSecrets: [{name: db}, {name: elsewhere}]
      routes: [{tls: {secretName: db}, ingressClassName: inner}, {gateway: {name: edge}}]
      serviceAccount: {name: runner}
      priorityClassName: high
      runtimeClassName: sandboxed
      access: {inbound: {from: [{application: checkout}, {application: elsewhere}]}}
want:
  dev-shop:
    env:
    - {name: flags, valueFrom: {configMapKeyRef: {name: &flags dev-flags-89g4tffbfk, key: A}}}
    - {name: db, valueFrom: {secretKeyRef: {name: &db dev-db-526mcbf5c2, key: A}}}
    envFrom: [{configMapRef: {name: *flags}}, {configMapRef: {name: db}}]
    mounts:
    - {mountPath: /a, configMap: {name: *flags}}
    - {mountPath: /b, secret: {secretName: *db}}
    - {mountPath: /c, persistentVolumeClaim: {claimName: dev-media}}
    - {mountPath: /d, projected: {sources: [{configMap: {name: *flags}}, {secret: {name: *db}}]}}
    - {mountPath: /e, csi: {driver: vault, nodePublishSecretRef: {name: *db}}}
    sidecars: [{name: proxy, envFrom: [{secretRef: {name: *db}}]}]
    workers: [{name: mail, envFrom: [{secretRef: {name: *db}}]}, {name: inherits, envFrom: null}]
    rollout: {canary: {steps: [{check: {envFrom: [{secretRef: {name: *db}}]}}]}}
    imagePullSecrets: [{name: *db}, {name: elsewhere}]
    routes: [{tls: {secretName: *db}, ingressClassName: dev-inner}, {gateway: {name: dev-edge}}]
    serviceAccount: {name: dev-runner}
    priorityClassName: dev-high
    runtimeClassName: dev-sandboxed
    access: {inbound: {from: [{application: dev-checkout}, {application: elsewhere}]}}
