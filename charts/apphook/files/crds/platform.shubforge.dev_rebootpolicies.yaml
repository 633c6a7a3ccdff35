# Generated from crds/v1alpha1 by `go generate ./crds/...`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: rebootpolicies.platform.shubforge.dev
spec:
  group: platform.shubforge.dev
  names:
    kind: RebootPolicy
    listKind: RebootPolicyList
    plural: rebootpolicies
    singular: rebootpolicy
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.waitingCount
      name: Waiting
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          RebootPolicy says which nodes are rebooted when they ask for it, when, and
          how many at once. Without one, no node is rebooted.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            default: {}
            description: The rules for rebooting. An empty spec allows any node to be rebooted at any time, one at a time.
            properties:
              drainAllNamespaces:
                description: Lets a drain evict Pods outside the platform's watchNamespaces. Otherwise one such Pod fails it.
                type: boolean
              drainRetrySeconds:
                default: 3600
                description: How long after a failed drain the node is tried again.
                format: int32
                minimum: 1
                type: integer
              drainTimeoutSeconds:
                default: 600
                description: How long a drain may take. Then the node is uncordoned and not rebooted.
                format: int32
                minimum: 1
                type: integer
              maxUnavailable:
                default: 1
                description: How many of those nodes may be down at once. A node that is not Ready counts as down, whatever the cause.
                maximum: 100
                minimum: 1
                type: integer
              nodeSelector:
                description: The nodes that may be rebooted. Defaults to all.
                properties:
                  matchExpressions:
                    items:
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        values:
                          items:
                            type: string
                          type: array
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                  matchLabels:
                    additionalProperties:
                      type: string
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              paused:
                description: Starts no further reboot command, and cancels the drains that are under way.
                type: boolean
              rebootTimeoutSeconds:
                default: 900
                description: How long a node may take to be Ready with a new boot ID. Then the queue stops.
                format: int32
                minimum: 1
                type: integer
              window:
                description: When a drain may begin. Defaults to any time. A drain or reboot that has begun is finished after the window closes.
                properties:
                  days:
                    description: The days on which the window opens. Defaults to every day.
                    items:
                      enum:
                      - Mon
                      - Tue
                      - Wed
                      - Thu
                      - Fri
                      - Sat
                      - Sun
                      type: string
                    maxItems: 7
                    type: array
                    x-kubernetes-list-type: set
                  end:
                    description: When it closes, as "HH:MM". A time that is not after start is on the next day.
                    pattern: ^([01][0-9]|2[0-3]):[0-5][0-9]$
                    type: string
                  start:
                    description: When it opens, as "HH:MM".
                    pattern: ^([01][0-9]|2[0-3]):[0-5][0-9]$
                    type: string
                  timeZone:
                    description: An IANA time zone such as Europe/Berlin. Defaults to UTC.
                    maxLength: 64
                    type: string
                required:
                - end
                - start
                type: object
            type: object
          status:
            default: {}
            description: Which nodes are waiting, which are rebooting, and what holds the queue up.
            properties:
              conditions:
                description: Ready and Stalled. Ready carries the reason and the next step.
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              jobNamespace:
                description: Namespace of the reboot Jobs.
                type: string
              observedGeneration:
                default: -1
                description: Generation of the spec that this status is about, or -1 until it is first seen.
                type: integer
              rebooting:
                description: Nodes that are being drained or rebooted.
                items:
                  properties:
                    job:
                      description: The Job that drains and reboots the node, if there is one.
                      type: string
                    message:
                      description: The detail, and the next step if a person must take one.
                      type: string
                    node:
                      description: Name of the Node.
                      type: string
                    reason:
                      description: The node's state in one word.
                      type: string
                  required:
                  - message
                  - node
                  - reason
                  type: object
                type: array
              waiting:
                description: 'The first 100 nodes that ask for a reboot, and why each does not get it now. Fields: see status.rebooting.'
                items:
                  properties:
                    job:
                      type: string
                    message:
                      type: string
                    node:
                      type: string
                    reason:
                      type: string
                  required:
                  - message
                  - node
                  - reason
                  type: object
                type: array
              waitingCount:
                description: How many nodes wait.
                format: int32
                type: integer
            type: object
        type: object
        x-kubernetes-validations:
        - message: 'metadata.name must be default: a cluster has one RebootPolicy'
          rule: self.metadata.name=='default'
    served: true
    storage: true
    subresources:
      status: {}
