# Keyed lists merge, with the patch's items first as in a Deployment. Other lists are replaced,
# and an empty value, which means something, is kept.
files:
  kustomization.yaml: |
    resources: [base]
    patches: [{path: patch.yaml}]
  patch.yaml: |
    apiVersion: platform.shubforge.dev/v1alpha1
    kind: Application
    metadata: {name: shop}
    spec:
      env: [{name: B, value: new}, {name: C, $patch: delete}]
      mounts: [{mountPath: /etc/shop, files: {b: new}}]
      additionalPorts: [{name: grpc, servicePort: 90}]
      sidecars: [{name: proxy, env: [{name: B, value: new}], ports: [{name: admin, expose: false}]}]
      workers: [{name: mail, replicas: 5}]
      schedules: [{name: digest, suspend: true}]
      migration: {env: [{name: B, value: new}]}
      topologySpreadConstraints: [{topologyKey: zone, whenUnsatisfiable: DoNotSchedule, maxSkew: 3}]
      routes: [{host: new.example.com, tls: {}}]
      envFrom: [{secretRef: {name: new}}]
  base/kustomization.yaml: |
    resources: [shop.yaml]
    components: [../apphook]
  base/shop.yaml: |
    apiVersion: platform.shubforge.dev/v1alpha1
    kind: Application
    metadata: {name: shop}
    spec:
      env: [{name: A, value: old}, {name: B, value: old}, {name: C, value: old}]
      mounts: [{mountPath: /etc/shop, files: {a: old, b: old}}, {mountPath: /tmp, emptyDir: {}}]
      additionalPorts: [{name: grpc, containerPort: 9000}, {name: metrics, containerPort: 9102}]
      sidecars:
      - {name: proxy, image: proxy, env: [{name: A, value: old}], ports: [{name: admin, containerPort: 1}, {name: db, containerPort: 2}]}
      - {name: cache, image: cache}
      workers: [{name: mail, args: [], envFrom: [], nodeSelector: {}}, {name: index}]
      schedules: [{name: digest, schedule: "@daily"}, {name: purge, schedule: "@weekly"}]
      migration: {env: [{name: A, value: old}]}
      topologySpreadConstraints:
      - {topologyKey: zone, whenUnsatisfiable: DoNotSchedule, maxSkew: 1}
      - {topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, maxSkew: 1}
      routes: [{}, {host: old.example.com}]
      envFrom: [{secretRef: {name: old}}]
want:
  shop:
    env: [{name: B, value: new}, {name: A, value: old}]
    mounts: [{mountPath: /etc/shop, files: {a: old, b: new}}, {mountPath: /tmp, emptyDir: {}}]
    additionalPorts: [{name: grpc, containerPort: 9000, servicePort: 90}, {name: metrics, containerPort: 9102}]
    sidecars:
    - name: proxy
      image: proxy
      env: [{name: B, value: new}, {name: A, value: old}]
      ports: [{name: admin, containerPort: 1, expose: false}, {name: db, containerPort: 2}]
    - {name: cache, image: cache}
    workers: [{name: mail, args: [], envFrom: [], nodeSelector: {}, replicas: 5}, {name: index}]
    schedules: [{name: digest, schedule: "@daily", suspend: true}, {name: purge, schedule: "@weekly"}]
    migration: {env: [{name: B, value: new}, {name: A, value: old}]}
    topologySpreadConstraints:
    - {topologyKey: zone, whenUnsatisfiable: DoNotSchedule, maxSkew: 3}
    - {topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, maxSkew: 1}
    routes: [{host: new.example.com, tls: {}}]
    envFrom: [{secretRef: {name: new}}]
