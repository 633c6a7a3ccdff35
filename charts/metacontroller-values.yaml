# Values for Metacontroller's own chart (v4.17) that serve apphook.

commandArgs:
  # The defaults, 5 requests a second and 5 workers, make a fleet crawl. Resyncs
  # alone take 50 requests a second for every 1,000 Applications.
  - --client-go-qps=500
  - --client-go-burst=1000
  - --workers=10
  # A new CRD is seen only at the next discovery.
  - --discovery-interval=10s
  - --health-probe-bind-address=:8081
  # From level 6 on, hook requests are logged whole, with the values of Secrets.
  - --zap-log-level=info

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  seccompProfile:
    type: RuntimeDefault
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]

# The least that serves every apphook controller, in place of all verbs on everything.
clusterRole:
  rules:
    # Metacontroller itself.
    - apiGroups: [metacontroller.k8s.io]
      resources: [compositecontrollers, decoratorcontrollers, controllerrevisions]
      verbs: [list, watch]
    - apiGroups: [apiextensions.k8s.io]
      resources: [customresourcedefinitions]
      verbs: [list, watch]
    - apiGroups: [""]
      resources: [namespaces]
      verbs: [list, watch]
    - apiGroups: [""]
      resources: [events]
      verbs: [create, patch]

    # Parents.
    - apiGroups: [platform.shubforge.dev]
      resources: [applications, rebootpolicies]
      verbs: [get, list, watch]
    - apiGroups: [platform.shubforge.dev]
      resources: [applications/status, rebootpolicies/status, restarts/status]
      verbs: [update]
    # The update reports a bad restart annotation on the object that has it.
    - apiGroups: [apps]
      resources: [statefulsets, daemonsets]
      verbs: [get, list, watch, update]

    # Children and attachments.
    - apiGroups: [""]
      resources: [services, configmaps, serviceaccounts]
      verbs: [get, list, watch, create, update, patch, delete]
    - apiGroups: [apps]
      resources: [deployments]
      verbs: [get, list, watch, create, update, patch, delete]
    - apiGroups: [batch]
      resources: [jobs, cronjobs]
      verbs: [get, list, watch, create, update, patch, delete]
    - apiGroups: [autoscaling]
      resources: [horizontalpodautoscalers]
      verbs: [get, list, watch, create, update, patch, delete]
    - apiGroups: [policy]
      resources: [poddisruptionbudgets]
      verbs: [get, list, watch, create, update, patch, delete]
    - apiGroups: [networking.k8s.io]
      resources: [ingresses, networkpolicies]
      verbs: [get, list, watch, create, update, patch, delete]
    - apiGroups: [platform.shubforge.dev]
      resources: [restarts]
      verbs: [get, list, watch, create, update, patch, delete]
    # Only with settings.gateway or settings.allowedGateways.
    - apiGroups: [gateway.networking.k8s.io]
      resources: [httproutes]
      verbs: [get, list, watch, create, update, patch, delete]
    # Only with settings.istio.
    - apiGroups: [security.istio.io]
      resources: [authorizationpolicies]
      verbs: [get, list, watch, create, update, patch, delete]

    # Related objects, which the hooks only read. Nodes only with controllers.reboot.
    - apiGroups: [""]
      resources: [pods, secrets, nodes]
      verbs: [get, list, watch]

    # Owner references, where the API server runs OwnerReferencesPermissionEnforcement.
    - apiGroups: [platform.shubforge.dev]
      resources: [applications/finalizers, rebootpolicies/finalizers]
      verbs: [update]
    - apiGroups: [""]
      resources: [services/finalizers, configmaps/finalizers]
      verbs: [update]
    - apiGroups: [apps]
      resources: [deployments/finalizers, statefulsets/finalizers, daemonsets/finalizers]
      verbs: [update]
