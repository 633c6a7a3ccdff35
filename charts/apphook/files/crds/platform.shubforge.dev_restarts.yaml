# Generated from crds/v1alpha1 by `go generate ./crds/...`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: restarts.platform.shubforge.dev
spec:
  group: platform.shubforge.dev
  names:
    kind: Restart
    listKind: RestartList
    plural: restarts
    singular: restart
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.target.kind
      name: Kind
      type: string
    - jsonPath: .spec.target.name
      name: Target
      type: string
    - jsonPath: .status.state
      name: State
      type: string
    - jsonPath: .status.done.at
      name: Restarted
      type: date
    - jsonPath: .status.wanted.reason
      name: Reason
      type: string
    - jsonPath: .status.message
      name: Message
      type: string
    - jsonPath: .status.problem
      name: Problem
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          Restart is the standing order to restart the Pods of one annotated workload or
          ConfigMap when configuration changes. apphook creates and removes it.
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
            description: What the target's annotations ask for.
            properties:
              configMaps:
                description: The ConfigMaps to watch.
                items:
                  properties:
                    name:
                      description: The object's name.
                      maxLength: 253
                      minLength: 1
                      type: string
                    needsMatch:
                      description: 'Whether the object is watched only while it is annotated `reloader.stakater.com/match: "true"`.'
                      type: boolean
                    optional:
                      description: Whether the Pods can start without the object. If so, its creation also counts as a change.
                      type: boolean
                  required:
                  - name
                  type: object
                type: array
              secrets:
                description: 'The Secrets to watch. Fields: see spec.configMaps.'
                items:
                  properties:
                    name:
                      maxLength: 253
                      minLength: 1
                      type: string
                    needsMatch:
                      type: boolean
                    optional:
                      type: boolean
                  required:
                  - name
                  type: object
                type: array
              target:
                description: A workload to roll, or a ConfigMap whose annotation selects Pods to evict.
                properties:
                  kind:
                    description: The object's kind.
                    enum:
                    - Deployment
                    - StatefulSet
                    - DaemonSet
                    - ConfigMap
                    type: string
                  name:
                    description: The object's name.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                required:
                - kind
                - name
                type: object
            required:
            - target
            type: object
          status:
            description: The restart that is wanted, and the one that was done.
            properties:
              done:
                description: The last restart. Absent until there is one.
                properties:
                  at:
                    description: When the last old Pod was replaced or evicted.
                    format: date-time
                    type: string
                  hash:
                    description: The change that it was for.
                    type: string
                required:
                - at
                - hash
                type: object
              evicting:
                description: The evictions under way.
                properties:
                  hash:
                    description: The change that the Pods were chosen for.
                    type: string
                  pods:
                    description: The UIDs of the Pods that are older than the change.
                    items:
                      type: string
                    type: array
                required:
                - hash
                type: object
              message:
                description: What was done, or what is in the way.
                type: string
              podSelector:
                description: The Pods that a ConfigMap's annotation selects.
                type: string
              problem:
                description: 'What is wrong with a watched ConfigMap or Secret: it is missing, or has a bad annotation.'
                type: string
              seen:
                description: The data as it was last seen.
                items:
                  properties:
                    hash:
                      description: The hash of its data, keyed with the UID for a Secret. Absent until it exists.
                      type: string
                    keysHash:
                      description: The hash of its keys alone, for a ConfigMap that selects Pods.
                      type: string
                    source:
                      description: Its kind and name, such as ConfigMap/shop.
                      type: string
                  required:
                  - source
                  type: object
                type: array
              state:
                description: Watching, Pending, Held, Rolling, Evicting, Blocked, Refused or Done.
                type: string
              wanted:
                description: The last change. Absent until there is one.
                properties:
                  changedAt:
                    description: When the data changed, or else when that was noticed.
                    format: date-time
                    type: string
                  hash:
                    description: Identifies the change. It differs for every change, even one that restores earlier data.
                    type: string
                  reason:
                    description: What has changed, as a sentence.
                    type: string
                  sources:
                    description: What has changed since the restart before.
                    items:
                      type: string
                    type: array
                required:
                - changedAt
                - hash
                - reason
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
