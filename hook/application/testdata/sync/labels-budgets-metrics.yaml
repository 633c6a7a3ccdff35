# Labels reach every child and no Pod. Each Deployment has its own budget and metrics.
request:
  parent:
    metadata: {name: shop, namespace: demo, uid: shop-uid, generation: 1}
    spec:
      image: shop:1
      resources: {requests: {cpu: 0.5}}
      port: {containerPort: 8080}
      labels: {team: sales, tier: shop, app.kubernetes.io/name: store, app.kubernetes.io/managed-by: Helm}
      service: {labels: {tier: front}, clusterIP: None, publishNotReadyAddresses: true}
      disruptionBudget: {minAvailable: 50%, unhealthyPodEvictionPolicy: IfHealthyBudget}
      autoscaling:
        maxReplicas: 5
        metrics:
        - {type: Pods, pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: 0.5}}}
      workers:
      - {name: mail, replicas: 3, disruptionBudget: {disabled: true}}
      - {name: index, disruptionBudget: {maxUnavailable: 0}}
      schedules:
      - {name: digest, schedule: "@daily"}
---
response:
  children:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        platform.shubforge.dev/releases: '{"current":{"spec":{"image":"shop:1","resources":{"requests":{"cpu":"500m"}},"port":{"containerPort":8080},"labels":{"app.kubernetes.io/managed-by":"Helm","app.kubernetes.io/name":"store","team":"sales","tier":"shop"},"service":{"labels":{"tier":"front"},"clusterIP":"None","publishNotReadyAddresses":true},"autoscaling":{"maxReplicas":5,"metrics":[{"type":"Pods","pods":{"metric":{"name":"requests"},"target":{"type":"AverageValue","averageValue":"500m"}}}]},"disruptionBudget":{"minAvailable":"50%","unhealthyPodEvictionPolicy":"IfHealthyBudget"},"workers":[{"name":"mail","replicas":3,"disruptionBudget":{"disabled":true}},{"name":"index","disruptionBudget":{"maxUnavailable":0}}],"schedules":[{"name":"digest","schedule":"@daily"}]},"defaults":{"version":1}}}'
        platform.shubforge.dev/spec-hash: 803d6afe3d9986fa
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: store
        platform.shubforge.dev/application: shop
        team: sales
        tier: shop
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
            platform.shubforge.dev/template-hash: 5fd5ca2ef4efea94
          labels:
            app.kubernetes.io/name: shop
            platform.shubforge.dev/application: shop
        spec:
          automountServiceAccountToken: false
          containers:
          - image: shop:1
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
                cpu: 500m
            terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          securityContext:
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: default
          terminationGracePeriodSeconds: 35
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: a3c7d87abb8899de
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: store
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: mail
        team: sales
        tier: shop
      name: shop-mail
      namespace: demo
    spec:
      replicas: 3
      selector:
        matchLabels:
          platform.shubforge.dev/part-of: shop
          platform.shubforge.dev/process: mail
      strategy:
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 0
        type: RollingUpdate
      template:
        metadata:
          annotations:
            platform.shubforge.dev/template-hash: 67046637975ab36d
          labels:
            app.kubernetes.io/name: shop
            platform.shubforge.dev/part-of: shop
            platform.shubforge.dev/process: mail
        spec:
          automountServiceAccountToken: false
          containers:
          - image: shop:1
            imagePullPolicy: IfNotPresent
            name: application
            resources:
              requests:
                cpu: 500m
            terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          securityContext:
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: default
          terminationGracePeriodSeconds: 30
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 5b7f674e4eb84658
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: store
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: index
        team: sales
        tier: shop
      name: shop-index
      namespace: demo
    spec:
      replicas: 1
      selector:
        matchLabels:
          platform.shubforge.dev/part-of: shop
          platform.shubforge.dev/process: index
      strategy:
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 0
        type: RollingUpdate
      template:
        metadata:
          annotations:
            platform.shubforge.dev/template-hash: d4fb04ab6a0f8100
          labels:
            app.kubernetes.io/name: shop
            platform.shubforge.dev/part-of: shop
            platform.shubforge.dev/process: index
        spec:
          automountServiceAccountToken: false
          containers:
          - image: shop:1
            imagePullPolicy: IfNotPresent
            name: application
            resources:
              requests:
                cpu: 500m
            terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          securityContext:
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: default
          terminationGracePeriodSeconds: 30
  - apiVersion: batch/v1
    kind: CronJob
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 85e5714f573d1c75
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: store
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: digest
        team: sales
        tier: shop
      name: shop-digest
      namespace: demo
    spec:
      concurrencyPolicy: Forbid
      jobTemplate:
        metadata:
          labels:
            app.kubernetes.io/managed-by: Helm
            app.kubernetes.io/name: store
            platform.shubforge.dev/part-of: shop
            platform.shubforge.dev/process: digest
            team: sales
            tier: shop
        spec:
          backoffLimit: 0
          podReplacementPolicy: Failed
          template:
            metadata:
              annotations:
                platform.shubforge.dev/template-hash: 0a085cd2636271a9
              labels:
                app.kubernetes.io/name: shop
                platform.shubforge.dev/part-of: shop
                platform.shubforge.dev/process: digest
            spec:
              automountServiceAccountToken: false
              containers:
              - image: shop:1
                imagePullPolicy: IfNotPresent
                name: application
                resources:
                  requests:
                    cpu: 500m
                terminationMessagePolicy: FallbackToLogsOnError
              enableServiceLinks: false
              restartPolicy: Never
              securityContext:
                seccompProfile:
                  type: RuntimeDefault
              serviceAccountName: default
              terminationGracePeriodSeconds: 30
      schedule: '@daily'
      suspend: false
  - apiVersion: v1
    kind: Service
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: fe2cefacdb28b570
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: store
        platform.shubforge.dev/application: shop
        team: sales
        tier: front
      name: shop
      namespace: demo
    spec:
      clusterIP: None
      ports:
      - name: http
        port: 8080
        protocol: TCP
        targetPort: 8080
      publishNotReadyAddresses: true
      selector:
        platform.shubforge.dev/application: shop
      type: ClusterIP
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 0341f1cc769e150a
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: store
        platform.shubforge.dev/application: shop
        team: sales
        tier: shop
      name: shop
      namespace: demo
    spec:
      maxReplicas: 5
      metrics:
      - pods:
          metric:
            name: requests
          target:
            averageValue: 500m
            type: AverageValue
        type: Pods
      minReplicas: 1
      scaleTargetRef:
        apiVersion: apps/v1
        kind: Deployment
        name: shop
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 75b892fc026ce821
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: store
        platform.shubforge.dev/application: shop
        team: sales
        tier: shop
      name: shop
      namespace: demo
    spec:
      minAvailable: 50%
      selector:
        matchLabels:
          platform.shubforge.dev/application: shop
      unhealthyPodEvictionPolicy: IfHealthyBudget
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        platform.shubforge.dev/spec-hash: 9601142ab0efd998
      labels:
        app.kubernetes.io/managed-by: platform-operator
        app.kubernetes.io/name: store
        platform.shubforge.dev/application: shop
        platform.shubforge.dev/process: index
        team: sales
        tier: shop
      name: shop-index
      namespace: demo
    spec:
      maxUnavailable: 0
      selector:
        matchLabels:
          platform.shubforge.dev/part-of: shop
          platform.shubforge.dev/process: index
      unhealthyPodEvictionPolicy: AlwaysAllow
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
    deploymentName: shop
    observedGeneration: 1
    readyReplicas: 0
    replicas: 0
    schedules:
    - name: digest
    selector: platform.shubforge.dev/application=shop
    serviceName: shop
    updatedReplicas: 0
    workers:
    - name: mail
      readyReplicas: 0
      replicas: 0
    - name: index
      readyReplicas: 0
      replicas: 0
