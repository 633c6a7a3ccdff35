# Workers and schedules inherit what they do not set.
request:
  parent:
    metadata: {name: shop, namespace: demo, generation: 1}
    spec:
      image: shop:1
      command: [bin/web]
      args: [--port=8080]
      port: {containerPort: 8080}
      externalScaling: true
      env:
      - {name: ROLE, value: web}
      - {name: THREADS, value: "8"}
      - {name: TITLE, value: shop-$(ROLE)}
      envFrom: [{configMapRef: {name: common}}]
      resources: {requests: {cpu: 100m}}
      nodeSelector: {pool: web}
      podLabels: {tier: web}
      mounts:
      - {mountPath: /socket, name: socket}
      - {mountPath: /cache, emptyDir: {}}
      initContainers: [{name: assets, image: "shop:1"}]
      sidecars: [{name: proxy, image: "proxy:1", mounts: [{mountPath: /socket, name: socket, emptyDir: {}}]}]
      access: {outbound: {to: [{application: db}]}}
      workers:
      - name: mail
        command: [bin/mail]
        env: [{name: ROLE, value: mail}, {name: QUEUE, value: mail}]
        omit: {sidecars: [proxy], initContainerNames: [assets], mounts: [/cache], env: [THREADS], podLabels: [tier]}
        strategy: Recreate
        replicas: 2
        ports: [{name: metrics, containerPort: 9090, protocol: TCP}]
        probes: {liveness: {httpGet: {path: /metrics}}}
        podAnnotations: {prometheus.io/port: "9090"}
        terminationGracePeriodSeconds: 300
      - name: video
        image: video:1
        args: [--gpu]
        envFrom: []
        resources: {requests: {cpu: "2"}}
        nodeSelector: {pool: gpu}
        tolerations: [{key: gpu, operator: Exists}]
        podLabels: {tier: batch}
        omit: {sidecars: [proxy], initContainerNames: [assets]}
        autoscaling: {maxReplicas: 4}
      - {name: idle, replicas: 0, externalScaling: true, omit: {sidecars: [proxy], initContainerNames: [assets]}}
      schedules:
      - {name: digest, schedule: "0 3 * * *", timeZone: Europe/Berlin, command: [bin/digest], timeoutSeconds: 600, retries: 2}
      - {name: sweep, schedule: "@hourly", suspend: true, concurrencyPolicy: Replace, omit: {sidecars: [proxy], initContainerNames: [assets]}}
---
response:
  children:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        platform.shubforge.dev/releases: '{"current":{"spec":{"image":"shop:1","command":["bin/web"],"args":["--port=8080"],"env":[{"name":"ROLE","value":"web"},{"name":"THREADS","value":"8"},{"name":"TITLE","value":"shop-$(ROLE)"}],"envFrom":[{"configMapRef":{"name":"common"}}],"resources":{"requests":{"cpu":"100m"}},"mounts":[{"mountPath":"/socket","name":"socket"},{"mountPath":"/cache","emptyDir":{}}],"port":{"containerPort":8080},"initContainers":[{"name":"assets","image":"shop:1"}],"sidecars":[{"name":"proxy","image":"proxy:1","mounts":[{"mountPath":"/socket","name":"socket","emptyDir":{}}]}],"podLabels":{"tier":"web"},"nodeSelector":{"pool":"web"},"access":{"outbound":{"to":[{"application":"db"}]}},"externalScaling":true,"workers":[{"name":"mail","command":["bin/mail"],"env":[{"name":"ROLE","value":"mail"},{"name":"QUEUE","value":"mail"}],"podAnnotations":{"prometheus.io/port":"9090"},"omit":{"sidecars":["proxy"],"initContainerNames":["assets"],"mounts":["/cache"],"env":["THREADS"],"podLabels":["tier"]},"replicas":2,"probes":{"liveness":{"httpGet":{"path":"/metrics"}}},"ports":[{"name":"metrics","containerPort":9090,"protocol":"TCP"}],"strategy":"Recreate","terminationGracePeriodSeconds":300},{"name":"video","image":"video:1","args":["--gpu"],"envFrom":[],"resources":{"requests":{"cpu":"2"}},"nodeSelector":{"pool":"gpu"},"tolerations":[{"key":"gpu","operator":"Exists"}],"podLabels":{"tier":"batch"},"omit":{"sidecars":["proxy"],"initContainerNames":["assets"]},"autoscaling":{"maxReplicas":4}},{"name":"idle","omit":{"sidecars":["proxy"],"initContainerNames":["assets"]},"replicas":0,"externalScaling":true}],"schedules":[{"name":"digest","schedule":"0
          3 * * *","timeZone":"Europe/Berlin","command":["bin/digest"],"timeoutSeconds":600,"retries":2},{"name":"sweep","schedule":"@hourly","omit":{"sidecars":["proxy"],"initContainerNames":["assets"]},"suspend":true,"concurrencyPolicy":"Replace"}]},"peersWithParts":true,"defaults":{"version":1}}}'
        platform.shubforge.dev/spec-hash: cc6ec260097c8845
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
      name: shop
      namespace: demo
    spec:
      replicas: 1
      selector:
        matchLabels:
          platform.shubforge.dev/application: shop
      strategy:
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 0
        type: RollingUpdate
      template:
        metadata:
          annotations:
            platform.shubforge.dev/template-hash: 0aede3b7572a6514
          labels:
            app.kubernetes.io/name: shop
            platform.shubforge.dev/application: shop
            tier: web
        spec:
          automountServiceAccountToken: false
          containers:
          - args:
            - --port=8080
            command:
            - bin/web
            env:
            - name: ROLE
              value: web
            - name: THREADS
              value: "8"
            - name: TITLE
              value: shop-$(ROLE)
            envFrom:
            - configMapRef:
                name: common
            image: shop:1
            imagePullPolicy: IfNotPresent
            lifecycle:
              preStop:
                sleep:
                  seconds: 5
            name: application
            ports:
            - containerPort: 8080
              name: http
              protocol: TCP
            readinessProbe:
              tcpSocket:
                port: 8080
            resources:
              requests:
                cpu: 100m
            terminationMessagePolicy: FallbackToLogsOnError
            volumeMounts:
            - mountPath: /socket
              name: socket
            - mountPath: /cache
              name: mount-f457374000e65a60
          enableServiceLinks: false
          initContainers:
          - image: proxy:1
            imagePullPolicy: IfNotPresent
            name: proxy
            restartPolicy: Always
            terminationMessagePolicy: FallbackToLogsOnError
            volumeMounts:
            - mountPath: /socket
              name: socket
          - image: shop:1
            imagePullPolicy: IfNotPresent
            name: assets
            terminationMessagePolicy: FallbackToLogsOnError
          nodeSelector:
            pool: web
          securityContext:
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: default
          terminationGracePeriodSeconds: 35
          volumes:
          - emptyDir: {}
            name: mount-f457374000e65a60
          - emptyDir: {}
            name: socket
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: b395ac52ac31002b
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: mail
      name: shop-mail
      namespace: demo
    spec:
      replicas: 2
      selector:
        matchLabels:
          platform.shubforge.dev/part-of: shop
          platform.shubforge.dev/process: mail
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            platform.shubforge.dev/template-hash: ef3d41a52d818084
            prometheus.io/port: "9090"
          labels:
            app.kubernetes.io/name: shop
            platform.shubforge.dev/part-of: shop
            platform.shubforge.dev/process: mail
        spec:
          automountServiceAccountToken: false
          containers:
          - command:
            - bin/mail
            env:
            - name: ROLE
              value: mail
            - name: TITLE
              value: shop-$(ROLE)
            - name: QUEUE
              value: mail
            envFrom:
            - configMapRef:
                name: common
            image: shop:1
            imagePullPolicy: IfNotPresent
            livenessProbe:
              httpGet:
                path: /metrics
                port: 9090
            name: application
            ports:
            - containerPort: 9090
              name: metrics
              protocol: TCP
            resources:
              requests:
                cpu: 100m
            terminationMessagePolicy: FallbackToLogsOnError
            volumeMounts:
            - mountPath: /socket
              name: socket
          enableServiceLinks: false
          nodeSelector:
            pool: web
          securityContext:
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: default
          terminationGracePeriodSeconds: 300
          volumes:
          - emptyDir: {}
            name: socket
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 839dd37d1f127c15
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: video
      name: shop-video
      namespace: demo
    spec:
      replicas: 1
      selector:
        matchLabels:
          platform.shubforge.dev/part-of: shop
          platform.shubforge.dev/process: video
      strategy:
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 0
        type: RollingUpdate
      template:
        metadata:
          annotations:
            platform.shubforge.dev/template-hash: 4dd29ac42fc6acff
          labels:
            app.kubernetes.io/name: shop
            platform.shubforge.dev/part-of: shop
            platform.shubforge.dev/process: video
            tier: batch
        spec:
          automountServiceAccountToken: false
          containers:
          - args:
            - --gpu
            command:
            - bin/web
            env:
            - name: ROLE
              value: web
            - name: THREADS
              value: "8"
            - name: TITLE
              value: shop-$(ROLE)
            image: video:1
            imagePullPolicy: IfNotPresent
            name: application
            resources:
              requests:
                cpu: "2"
            terminationMessagePolicy: FallbackToLogsOnError
            volumeMounts:
            - mountPath: /socket
              name: socket
            - mountPath: /cache
              name: mount-f457374000e65a60
          enableServiceLinks: false
          nodeSelector:
            pool: gpu
          securityContext:
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: default
          terminationGracePeriodSeconds: 30
          tolerations:
          - key: gpu
            operator: Exists
          volumes:
          - emptyDir: {}
            name: socket
          - emptyDir: {}
            name: mount-f457374000e65a60
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 6e75aaa009436e76
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: idle
      name: shop-idle
      namespace: demo
    spec:
      replicas: 0
      selector:
        matchLabels:
          platform.shubforge.dev/part-of: shop
          platform.shubforge.dev/process: idle
      strategy:
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 0
        type: RollingUpdate
      template:
        metadata:
          annotations:
            platform.shubforge.dev/template-hash: 3e811a34db63304c
          labels:
            app.kubernetes.io/name: shop
            platform.shubforge.dev/part-of: shop
            platform.shubforge.dev/process: idle
            tier: web
        spec:
          automountServiceAccountToken: false
          containers:
          - args:
            - --port=8080
            command:
            - bin/web
            env:
            - name: ROLE
              value: web
            - name: THREADS
              value: "8"
            - name: TITLE
              value: shop-$(ROLE)
            envFrom:
            - configMapRef:
                name: common
            image: shop:1
            imagePullPolicy: IfNotPresent
            name: application
            resources:
              requests:
                cpu: 100m
            terminationMessagePolicy: FallbackToLogsOnError
            volumeMounts:
            - mountPath: /socket
              name: socket
            - mountPath: /cache
              name: mount-f457374000e65a60
          enableServiceLinks: false
          nodeSelector:
            pool: web
          securityContext:
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: default
          terminationGracePeriodSeconds: 30
          volumes:
          - emptyDir: {}
            name: socket
          - emptyDir: {}
            name: mount-f457374000e65a60
  - apiVersion: batch/v1
    kind: CronJob
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 11646531d7302204
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: digest
      name: shop-digest
      namespace: demo
    spec:
      concurrencyPolicy: Forbid
      jobTemplate:
        metadata:
          labels:
            platform.shubforge.dev/part-of: shop
            platform.shubforge.dev/process: digest
        spec:
          activeDeadlineSeconds: 600
          backoffLimit: 2
          podReplacementPolicy: Failed
          template:
            metadata:
              annotations:
                platform.shubforge.dev/template-hash: a335bef19addd86b
              labels:
                app.kubernetes.io/name: shop
                platform.shubforge.dev/part-of: shop
                platform.shubforge.dev/process: digest
                tier: web
            spec:
              automountServiceAccountToken: false
              containers:
              - command:
                - bin/digest
                env:
                - name: ROLE
                  value: web
                - name: THREADS
                  value: "8"
                - name: TITLE
                  value: shop-$(ROLE)
                envFrom:
                - configMapRef:
                    name: common
                image: shop:1
                imagePullPolicy: IfNotPresent
                name: application
                resources:
                  requests:
                    cpu: 100m
                terminationMessagePolicy: FallbackToLogsOnError
                volumeMounts:
                - mountPath: /socket
                  name: socket
                - mountPath: /cache
                  name: mount-f457374000e65a60
              enableServiceLinks: false
              initContainers:
              - image: proxy:1
                imagePullPolicy: IfNotPresent
                name: proxy
                restartPolicy: Always
                terminationMessagePolicy: FallbackToLogsOnError
                volumeMounts:
                - mountPath: /socket
                  name: socket
              - image: shop:1
                imagePullPolicy: IfNotPresent
                name: assets
                terminationMessagePolicy: FallbackToLogsOnError
              nodeSelector:
                pool: web
              restartPolicy: Never
              securityContext:
                seccompProfile:
                  type: RuntimeDefault
              serviceAccountName: default
              terminationGracePeriodSeconds: 30
              volumes:
              - emptyDir: {}
                name: socket
              - emptyDir: {}
                name: mount-f457374000e65a60
      schedule: 0 3 * * *
      suspend: false
      timeZone: Europe/Berlin
  - apiVersion: batch/v1
    kind: CronJob
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: fa74d592b7abc280
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: sweep
      name: shop-sweep
      namespace: demo
    spec:
      concurrencyPolicy: Replace
      jobTemplate:
        metadata:
          labels:
            platform.shubforge.dev/part-of: shop
            platform.shubforge.dev/process: sweep
        spec:
          backoffLimit: 0
          podReplacementPolicy: Failed
          template:
            metadata:
              annotations:
                platform.shubforge.dev/template-hash: b3e30ec9fa38b6ce
              labels:
                app.kubernetes.io/name: shop
                platform.shubforge.dev/part-of: shop
                platform.shubforge.dev/process: sweep
                tier: web
            spec:
              automountServiceAccountToken: false
              containers:
              - args:
                - --port=8080
                command:
                - bin/web
                env:
                - name: ROLE
                  value: web
                - name: THREADS
                  value: "8"
                - name: TITLE
                  value: shop-$(ROLE)
                envFrom:
                - configMapRef:
                    name: common
                image: shop:1
                imagePullPolicy: IfNotPresent
                name: application
                resources:
                  requests:
                    cpu: 100m
                terminationMessagePolicy: FallbackToLogsOnError
                volumeMounts:
                - mountPath: /socket
                  name: socket
                - mountPath: /cache
                  name: mount-f457374000e65a60
              enableServiceLinks: false
              nodeSelector:
                pool: web
              restartPolicy: Never
              securityContext:
                seccompProfile:
                  type: RuntimeDefault
              serviceAccountName: default
              terminationGracePeriodSeconds: 30
              volumes:
              - emptyDir: {}
                name: socket
              - emptyDir: {}
                name: mount-f457374000e65a60
      schedule: '@hourly'
      suspend: true
  - apiVersion: v1
    kind: Service
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: d579d7b1996d6ac1
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
      name: shop
      namespace: demo
    spec:
      ports:
      - name: http
        port: 8080
        protocol: TCP
        targetPort: 8080
      selector:
        platform.shubforge.dev/application: shop
      type: ClusterIP
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 97124aac1586e9db
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
      name: shop
      namespace: demo
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          platform.shubforge.dev/application: shop
      unhealthyPodEvictionPolicy: AlwaysAllow
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: ad3b4fa27ad5591e
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: mail
      name: shop-mail
      namespace: demo
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          platform.shubforge.dev/part-of: shop
          platform.shubforge.dev/process: mail
      unhealthyPodEvictionPolicy: AlwaysAllow
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 0f3952f730167817
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: video
      name: shop-video
      namespace: demo
    spec:
      maxReplicas: 4
      metrics:
      - resource:
          name: cpu
          target:
            averageUtilization: 80
            type: Utilization
        type: Resource
      minReplicas: 1
      scaleTargetRef:
        apiVersion: apps/v1
        kind: Deployment
        name: shop-video
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: aea312f4273637cd
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: idle
      name: shop-idle
      namespace: demo
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          platform.shubforge.dev/part-of: shop
          platform.shubforge.dev/process: idle
      unhealthyPodEvictionPolicy: AlwaysAllow
  - apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 13b56d7a16193ca7
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
      name: shop
      namespace: demo
    spec:
      egress:
      - ports:
        - port: 53
          protocol: UDP
        - port: 53
          protocol: TCP
      - to:
        - podSelector:
            matchLabels:
              platform.shubforge.dev/application: db
        - podSelector:
            matchLabels:
              platform.shubforge.dev/part-of: db
      podSelector:
        matchLabels:
          platform.shubforge.dev/application: shop
      policyTypes:
      - Egress
  - apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 7a035dc95f667744
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: shop
        platform.shubforge.dev/application: shop
      name: shop.parts
      namespace: demo
    spec:
      egress:
      - ports:
        - port: 53
          protocol: UDP
        - port: 53
          protocol: TCP
      - to:
        - podSelector:
            matchLabels:
              platform.shubforge.dev/application: db
        - podSelector:
            matchLabels:
              platform.shubforge.dev/part-of: db
      podSelector:
        matchExpressions:
        - key: platform.shubforge.dev/process
          operator: NotIn
          values:
          - migrate
          - check
        matchLabels:
          platform.shubforge.dev/part-of: shop
      policyTypes:
      - Egress
  resyncAfterSeconds: 5
  status:
    conditions:
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: Waiting for the Deployment to be created.
      observedGeneration: 1
      reason: DeploymentPending
      status: "False"
      type: Ready
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: No Pod is serving.
      observedGeneration: 1
      reason: NoPodsAvailable
      status: "False"
      type: Available
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: Waiting for the Deployment to be created.
      observedGeneration: 1
      reason: Applying
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2030-01-01T12:00:00Z"
      message: ""
      observedGeneration: 1
      reason: DeploymentPending
      status: "False"
      type: Stalled
    config:
    - object: ConfigMap/common
    deploymentName: shop
    observedGeneration: 1
    readyReplicas: 0
    replicas: 0
    schedules:
    - name: digest
    - name: sweep
    selector: platform.shubforge.dev/application=shop
    serviceName: shop
    updatedReplicas: 0
    workers:
    - name: mail
      readyReplicas: 0
      replicas: 0
    - name: video
      readyReplicas: 0
      replicas: 0
    - name: idle
      readyReplicas: 0
      replicas: 0
