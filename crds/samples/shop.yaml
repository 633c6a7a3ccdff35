# A large Application, to copy from. The images, and the Secrets,
# ConfigMaps, claim and classes that it names, are made up.
apiVersion: platform.shubforge.dev/v1alpha1
kind: Application
metadata:
  name: shop
spec:
  image: registry.example.com/shop:2.4.1
  imagePullPolicy: IfNotPresent
  containerName: server
  command: [/bin/shop]
  args: [serve, --config=/etc/shop/shop.yaml]
  workingDir: /srv
  env:
  - {name: DB_HOST, value: db}
  - {name: DB_URL, value: "postgres://$(DB_HOST)/shop"}
  - {name: BANNER, value: ""}
  - name: DB_PASSWORD
    valueFrom:
      secretKeyRef: {name: shop-db, key: password}
  - name: POD_NAME
    valueFrom:
      fieldRef: {fieldPath: metadata.name}
  envFrom:
  - configMapRef: {name: shop-flags, optional: true}
  resources:
    requests: {cpu: 0.5, memory: 512Mi}
    limits: {memory: 1024Mi}
  lifecycle:
    postStart:
      exec: {command: [/bin/shop, warm-up]}

  port: {name: http, containerPort: 8080, servicePort: 80, protocol: TCP, appProtocol: http}
  additionalPorts:
  - {name: grpc, containerPort: 9000, appProtocol: kubernetes.io/h2c, nodePort: 30900}
  - {name: metrics, containerPort: 9102, expose: false}
  probes:
    startup:
      grpc: {port: 9000, service: shop}
      periodSeconds: 2
      failureThreshold: 30
    readiness:
      httpGet:
        path: /ready
        port: http
        scheme: HTTP
        httpHeaders: [{name: X-Probe, value: readiness}]
      timeoutSeconds: 2
      successThreshold: 2
    liveness:
      tcpSocket: {port: 8080}
      initialDelaySeconds: 10

  mounts:
  - mountPath: /etc/shop
    files:
      shop.yaml: |
        currency: EUR
        logLevel: info
  - {mountPath: /etc/themes, configMap: {name: shop-themes}}
  - {mountPath: /etc/signing.key, subPath: key, readOnly: true, secret: {secretName: shop-signing}}
  - {mountPath: /srv/media, persistentVolumeClaim: {claimName: shop-media}}
  - {mountPath: /tmp, name: scratch, emptyDir: {sizeLimit: 1Gi}}
  - mountPath: /var/run/identity
    projected:
      sources:
      - serviceAccountToken: {path: token, audience: payments}
  - {mountPath: /var/run/vault, csi: {driver: secrets-store.csi.k8s.io, readOnly: true}}

  security:
    profile: restricted
    runAsUser: 1000
    runAsGroup: 1000
    runAsNonRoot: true
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [2000]
    readOnlyRootFilesystem: true
    allowPrivilegeEscalation: false
    capabilities: {add: [NET_BIND_SERVICE]}

  initContainers:
  - name: migrate
    image: registry.example.com/shop:2.4.1
    args: [migrate]
    mounts:
    - {mountPath: /tmp, name: scratch}  # the main container's
    security: {readOnlyRootFilesystem: true}
  sidecars:
  - name: db-proxy
    image: registry.example.com/db-proxy:1.8.0
    resources:
      requests: {cpu: 50m, memory: 64Mi}
    ports:
    - {name: db, containerPort: 5432, expose: false}
    probes:
      startup:
        exec: {command: [/bin/db-proxy, check]}
      liveness: {disabled: true}
    security: {runAsUser: 1001}

  serviceAccount:
    create: true
    name: shop
    annotations: {iam.example.com/role: shop}
    automountToken: false
  podLabels: {team: checkout}
  podAnnotations: {prometheus.io/port: "9102"}
  imagePullSecrets: [{name: registry}]
  nodeSelector: {kubernetes.io/os: linux}
  tolerations:
  - {key: dedicated, operator: Equal, value: shop, effect: NoSchedule}
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 50
        preference:
          matchExpressions: [{key: kubernetes.io/arch, operator: In, values: [arm64]}]
  topologySpreadConstraints:
  - {topologyKey: topology.kubernetes.io/zone, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway}
  priorityClassName: storefront
  runtimeClassName: sandboxed
  terminationGracePeriodSeconds: 60
  dnsPolicy: ClusterFirst
  dnsConfig:
    options: [{name: ndots, value: "2"}]
  hostAliases:
  - {ip: 192.0.2.10, hostnames: [warehouse.example.com]}
  enableServiceLinks: true

  service:
    name: shop
    type: LoadBalancer
    labels: {team: checkout}
    annotations: {lb.example.com/internal: "true"}
    sessionAffinity: ClientIP
    externalTrafficPolicy: Local
    loadBalancerSourceRanges: [10.0.0.0/8]
  routes:
  - host: shop.example.com
    path: /
    port: http
    tls: {secretName: shop-tls}
    annotations: {nginx.ingress.kubernetes.io/proxy-body-size: 8m}
  access:
    inbound:
      from:
      - {application: checkout}
      - {namespace: monitoring, ports: [9102]}
    outbound:
      to:
      - namespace: data
        podSelector: {matchLabels: {app: db}}
        ports: [5432]
      - {cidr: 192.0.2.0/24, ports: [8125], protocol: UDP}

  replicas: 2  # counts once autoscaling is removed
  autoscaling:
    minReplicas: 2
    maxReplicas: 10
    cpuUtilization: 70
    memoryUtilization: 80
    behavior:
      scaleDown: {stabilizationWindowSeconds: 600}
  rollout:
    strategy: RollingUpdate  # the claim is ReadWriteMany
    maxSurge: 1
    maxUnavailable: 0
    minReadySeconds: 5
    progressDeadlineSeconds: 300
    revisionHistoryLimit: 5
    autoRollback: true
    restartOnConfigChange: true
  suspend: false
