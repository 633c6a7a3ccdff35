# The image of the hook and of `apphook act`. None is published: build and push your own.
image:
  # Without a tag.
  repository: apphook
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
# As in a Pod: [{name: registry}].
imagePullSecrets: []

# The namespaces that apphook acts in. Empty means all. This is no security boundary.
watchNamespaces: []

# The platform's settings. They reach the hook in every request.
settings:
  # The parent domain of hosts that are not spelled out.
  domain: ""
  # The class of an Ingress, unless its route chooses one. Empty means the cluster's default.
  ingressClassName: ""
  # The namespaces of the ingress controller or the gateway's proxies, which
  # `access.inbound` keeps open. Empty means the usual ones.
  ingressNamespaces: []
  # With a name, routes are HTTPRoutes on this Gateway, not Ingresses. Needs the Gateway API CRDs.
  gateway:
    name: ""
    # Empty means each route's own namespace.
    namespace: ""
    # The listener that routes attach to. Empty means every listener that allows them.
    sectionName: ""
    # The listener for hosts with `tls`, such as https. Empty means sectionName.
    tlsSectionName: ""
  # Adds an AuthorizationPolicy to `access.inbound`. Needs Istio's CRDs.
  istio: false
  # Reads Pods to say why they fail. Turning it off saves Metacontroller CPU in a large fleet.
  podDiagnosis: true
  # The weakest profile that an Application runs under: baseline or restricted. Empty sets no floor.
  securityProfile: ""
  # Hosts or *.suffix patterns that routes may use. Empty allows any.
  allowedHosts: []
  # Other ingress classes that a route may choose, as names or prefix* patterns.
  allowedIngressClasses: []
  # Other Gateways that a route may choose, as namespace/name or prefix* patterns. Needs the Gateway API CRDs.
  allowedGateways: []
  # Keys or prefix* patterns that users may set on an Ingress. Null allows a
  # short list of harmless ones, and [] allows none.
  allowedIngressAnnotations: null
  # Settings and defaults for some namespaces. The first profile that matches counts.
  # docs/operating/profiles.md has every key.
  #   - name: prod
  #     namespaces: [prod-*]
  #     domain: example.com
  #     routes: {tls: {}, annotations: {cert-manager.io/cluster-issuer: letsencrypt}}
  #     defaults: {resources: {requests: {cpu: 100m}}}
  profiles: []
  expose:
    # The host of an exposed Service. Empty means {{.Service}}.{{.Namespace}}.{{.Domain}}.
    hostTemplate: ""
    # The certificate of every exposed Service: a Secret of this name in its namespace.
    tlsSecretName: ""
    # Asks cert-manager for a certificate for each Ingress.
    tlsAcme: false
    # Says that the gateway serves HTTPS, so that addresses start with https.
    gatewayTLS: false
  reboot:
    # The privileged namespace of the reboot Jobs. The chart creates it.
    namespace: apphook-reboot
    # A program on the node, by its absolute path, and its arguments. No shell reads it.
    command: [/bin/systemctl, reboot]

controllers:
  # Labels on every controller object, for Metacontroller's --target-label-selector.
  labels: {}
  # Kinds to go on owning after settings.gateway or settings.istio is turned off, so
  # that what they left is deleted: httproutes, authorizationpolicies. `helm upgrade`
  # works this out by itself; `helm template` and Argo CD cannot.
  retiredKinds: []
  # How often everything is synced with no event, which is what ends the wait after
  # an outage of the hook. A longer period saves CPU in a large cluster.
  resyncPeriodSeconds: 20
  application:
    enabled: true
    # A label selector for the Applications that this release serves. Empty means all.
    labelSelector: {}
  expose:
    enabled: true
  restart:
    enabled: true
  reboot:
    enabled: false

crds:
  # Installs and upgrades the CRDs. An uninstall always leaves them.
  install: true

hook:
  # A hook that is served elsewhere, such as http://192.168.1.20:8080. The chart then runs none.
  url: ""
  replicas: 2
  # info logs failed and changed syncs, warn the failed, error only apphook's own faults.
  logLevel: info
  tls:
    # Serves HTTPS, and has Metacontroller verify it.
    enabled: false
    # A Secret with tls.crt, tls.key and ca.crt, such as cert-manager's. Empty makes one.
    secretName: ""
  token:
    # Has the hook require a bearer token, and Metacontroller send it.
    enabled: false
    # A Secret with the key `token`. Empty makes one.
    secretName: ""
  # The hook sheds load to stay inside 256Mi.
  resources:
    requests:
      cpu: 50m
      memory: 64Mi
    limits:
      memory: 256Mi
  # As in a Pod.
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

# Who may reach the hook's Pods. Each list holds NetworkPolicy peers.
networkPolicy:
  enabled: true
  metacontroller:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: metacontroller
      podSelector:
        matchExpressions:
          - key: app.kubernetes.io/name
            operator: In
            values: [metacontroller, metacontroller-helm]
  scrapers:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: monitoring
      podSelector:
        matchLabels:
          app.kubernetes.io/name: prometheus
  # Egress rules. The hook calls nobody, but a service mesh's sidecar does.
  egress: []

rbac:
  # Lets the built-in view role read Applications, and edit and admin write them.
  aggregate: true

# These need the Prometheus Operator's CRDs. The labels are for its selectors.
monitoring:
  serviceMonitor:
    enabled: false
    labels: {}
    interval: 30s
  alerts:
    enabled: false
    labels: {}

# `apphook act`, which runs when the restart or the reboot controller is enabled.
act:
  # One leads and the others stand by.
  replicas: 2
  resources:
    requests: {cpu: 10m, memory: 32Mi}
    limits: {memory: 256Mi}
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  priorityClassName: ""
