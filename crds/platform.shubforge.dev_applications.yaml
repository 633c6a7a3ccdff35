# Generated from crds/v1alpha1 by `go generate ./crds/...`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: applications.platform.shubforge.dev
spec:
  group: platform.shubforge.dev
  names:
    categories:
    - all
    kind: Application
    listKind: ApplicationList
    plural: applications
    shortNames:
    - papp
    singular: application
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.image
      name: Image
      type: string
    - jsonPath: .status.replicas
      name: Replicas
      type: integer
    - jsonPath: .status.release.step
      name: Step
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          Application is a service or worker: an image that runs as a Deployment, with
          whatever it needs around it.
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
            properties:
              name:
                type: string
            type: object
          spec:
            description: What should run.
            properties:
              access:
                description: Who may connect to the Pods, and what they may connect to.
                properties:
                  inbound:
                    description: Closes the Pods to all but these peers, and the ingress or gateway if there are routes. `{}` admits nobody.
                    properties:
                      from:
                        description: Peers that may connect.
                        items:
                          properties:
                            application:
                              description: The Pods of this Application.
                              maxLength: 63
                              minLength: 1
                              type: string
                              x-kubernetes-validations:
                              - message: must be at most 63 lower-case letters, digits or '-', start with a letter and end with a letter or digit
                                rule: size(self)==0||self.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
                            cidr:
                              description: A range of addresses, such as 10.0.0.0/8.
                              maxLength: 43
                              minLength: 1
                              type: string
                              x-kubernetes-validations:
                              - message: must be a network in its shortest form, such as 10.0.0.0/8 or 2001:db8::/32
                                rule: isCIDR(self)&&string(cidr(self).masked())==self
                            namespace:
                              description: Namespace of the application or podSelector, by default this one. Alone, it means all its Pods.
                              maxLength: 63
                              minLength: 1
                              type: string
                              x-kubernetes-validations:
                              - message: must be lower-case letters, digits or '-', and start and end with a letter or digit
                                rule: size(self)==0||self.matches('^[a-z0-9]+(-+[a-z0-9]+)*$')
                            podSelector:
                              description: The Pods with these labels.
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                        title: at most 63 letters, digits, '-', '_' or '.', start and end with a letter or digit, and may follow a domain and '/'
                                        type: string
                                      operator:
                                        enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                        - Gt
                                        - Lt
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                    x-kubernetes-validations:
                                    - fieldPath: .values
                                      message: must be empty for Exists and DoesNotExist, and only for those
                                      rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                    title: at most 63 letters, digits, '-', '_' or '.', and start and end with a letter or digit
                                    type: string
                                  type: object
                              type: object
                            ports:
                              description: Ports of the Pods or addresses being connected to, not of their Service. Defaults to all.
                              items:
                                maximum: 65535
                                minimum: 1
                                type: integer
                              maxItems: 64
                              type: array
                            protocol:
                              description: 'Protocol of the ports: TCP, UDP or SCTP. Defaults to TCP.'
                              enum:
                              - TCP
                              - UDP
                              - SCTP
                              type: string
                          type: object
                          x-kubernetes-validations:
                          - message: 'must be exactly one of: application, podSelector (each with an optional namespace), namespace alone, cidr'
                            rule: has(self.cidr)?!has(self.application)&&!has(self.podSelector)&&!has(self.__namespace__):has(self.application)?!has(self.podSelector):has(self.podSelector)||has(self.__namespace__)
                        maxItems: 128
                        type: array
                    type: object
                  outbound:
                    description: Lets the Pods reach only these peers and DNS.
                    properties:
                      to:
                        description: 'Peers that the Pods may connect to. Fields: see spec.access.inbound.from.'
                        items:
                          properties:
                            application:
                              maxLength: 63
                              minLength: 1
                              type: string
                              x-kubernetes-validations:
                              - message: must be at most 63 lower-case letters, digits or '-', start with a letter and end with a letter or digit
                                rule: size(self)==0||self.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
                            cidr:
                              maxLength: 43
                              minLength: 1
                              type: string
                              x-kubernetes-validations:
                              - message: must be a network in its shortest form, such as 10.0.0.0/8 or 2001:db8::/32
                                rule: isCIDR(self)&&string(cidr(self).masked())==self
                            namespace:
                              maxLength: 63
                              minLength: 1
                              type: string
                              x-kubernetes-validations:
                              - message: must be lower-case letters, digits or '-', and start and end with a letter or digit
                                rule: size(self)==0||self.matches('^[a-z0-9]+(-+[a-z0-9]+)*$')
                            podSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                        type: string
                                      operator:
                                        enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                        - Gt
                                        - Lt
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                    x-kubernetes-validations:
                                    - fieldPath: .values
                                      message: must be empty for Exists and DoesNotExist, and only for those
                                      rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                    type: string
                                  type: object
                              type: object
                            ports:
                              items:
                                maximum: 65535
                                minimum: 1
                                type: integer
                              maxItems: 64
                              type: array
                            protocol:
                              enum:
                              - TCP
                              - UDP
                              - SCTP
                              type: string
                          type: object
                          x-kubernetes-validations:
                          - message: 'must be exactly one of: application, podSelector (each with an optional namespace), namespace alone, cidr'
                            rule: has(self.cidr)?!has(self.application)&&!has(self.podSelector)&&!has(self.__namespace__):has(self.application)?!has(self.podSelector):has(self.podSelector)||has(self.__namespace__)
                        maxItems: 128
                        type: array
                    type: object
                type: object
              additionalPorts:
                description: 'More ports of the main container. Each needs a name. Fields: see spec.port.'
                items:
                  properties:
                    appProtocol:
                      maxLength: 317
                      type: string
                      x-kubernetes-validations:
                      - message: must be a name such as h2c, or one with a domain such as kubernetes.io/h2c
                        rule: size(self)==0||self.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$')
                    containerPort:
                      maximum: 65535
                      minimum: 1
                      type: integer
                      x-kubernetes-validations:
                      - message: must be from 1 to 65535
                        rule: self>=1&&self<=65535
                    expose:
                      description: Whether the Service has this port. Defaults to true.
                      type: boolean
                    name:
                      maxLength: 15
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: must be lower-case letters and digits, with at least one letter and with single '-' between them
                        rule: size(self)==0||self.matches('^[a-z0-9](-?[a-z0-9])*$')&&self.matches('[a-z]')
                    nodePort:
                      maximum: 65535
                      minimum: 1
                      type: integer
                    protocol:
                      enum:
                      - TCP
                      - UDP
                      - SCTP
                      type: string
                    servicePort:
                      maximum: 65535
                      minimum: 1
                      type: integer
                  required:
                  - containerPort
                  type: object
                  x-kubernetes-validations:
                  - fieldPath: .name
                    message: every port but the main one needs a name
                    reason: FieldValueRequired
                    rule: has(self.name)
                maxItems: 32
                type: array
              affinity:
                description: Nodes and Pods to run with or away from.
                properties:
                  nodeAffinity:
                    properties:
                      preferredDuringSchedulingIgnoredDuringExecution:
                        items:
                          properties:
                            preference:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                        type: string
                                      operator:
                                        enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                        - Gt
                                        - Lt
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                    x-kubernetes-validations:
                                    - fieldPath: .values
                                      message: must be empty for Exists and DoesNotExist, and only for those
                                      rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                  type: array
                                matchFields:
                                  items:
                                    properties:
                                      key:
                                        pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                        type: string
                                      operator:
                                        enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                        - Gt
                                        - Lt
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
                              type: object
                            weight:
                              maximum: 100
                              minimum: 1
                              type: integer
                          required:
                          - preference
                          - weight
                          type: object
                        type: array
                      requiredDuringSchedulingIgnoredDuringExecution:
                        properties:
                          nodeSelectorTerms:
                            items:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                        type: string
                                      operator:
                                        enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                        - Gt
                                        - Lt
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                    x-kubernetes-validations:
                                    - fieldPath: .values
                                      message: must be empty for Exists and DoesNotExist, and only for those
                                      rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                  type: array
                                matchFields:
                                  items:
                                    properties:
                                      key:
                                        pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                        type: string
                                      operator:
                                        enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                        - Gt
                                        - Lt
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
                              type: object
                            type: array
                        required:
                        - nodeSelectorTerms
                        type: object
                        x-kubernetes-map-type: atomic
                    type: object
                  podAffinity:
                    properties:
                      preferredDuringSchedulingIgnoredDuringExecution:
                        items:
                          properties:
                            podAffinityTerm:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                            type: string
                                          operator:
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                        x-kubernetes-validations:
                                        - fieldPath: .values
                                          message: must be empty for Exists and DoesNotExist, and only for those
                                          rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                        type: string
                                      type: object
                                  type: object
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                            type: string
                                          operator:
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                        x-kubernetes-validations:
                                        - fieldPath: .values
                                          message: must be empty for Exists and DoesNotExist, and only for those
                                          rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                        type: string
                                      type: object
                                  type: object
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                topologyKey:
                                  pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            weight:
                              maximum: 100
                              minimum: 1
                              type: integer
                          required:
                          - podAffinityTerm
                          - weight
                          type: object
                        type: array
                      requiredDuringSchedulingIgnoredDuringExecution:
                        items:
                          properties:
                            labelSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                        type: string
                                      operator:
                                        enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                        - Gt
                                        - Lt
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                    x-kubernetes-validations:
                                    - fieldPath: .values
                                      message: must be empty for Exists and DoesNotExist, and only for those
                                      rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                    type: string
                                  type: object
                              type: object
                            matchLabelKeys:
                              items:
                                type: string
                              type: array
                            mismatchLabelKeys:
                              items:
                                type: string
                              type: array
                            namespaceSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                        type: string
                                      operator:
                                        enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                        - Gt
                                        - Lt
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                    x-kubernetes-validations:
                                    - fieldPath: .values
                                      message: must be empty for Exists and DoesNotExist, and only for those
                                      rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                    type: string
                                  type: object
                              type: object
                            namespaces:
                              items:
                                type: string
                              type: array
                            topologyKey:
                              pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                              type: string
                          required:
                          - topologyKey
                          type: object
                        type: array
                    type: object
                  podAntiAffinity:
                    properties:
                      preferredDuringSchedulingIgnoredDuringExecution:
                        items:
                          properties:
                            podAffinityTerm:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                            type: string
                                          operator:
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                        x-kubernetes-validations:
                                        - fieldPath: .values
                                          message: must be empty for Exists and DoesNotExist, and only for those
                                          rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                        type: string
                                      type: object
                                  type: object
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                            type: string
                                          operator:
                                            enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                            - Gt
                                            - Lt
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                        required:
                                        - key
                                        - operator
                                        type: object
                                        x-kubernetes-validations:
                                        - fieldPath: .values
                                          message: must be empty for Exists and DoesNotExist, and only for those
                                          rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                        type: string
                                      type: object
                                  type: object
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                topologyKey:
                                  pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            weight:
                              maximum: 100
                              minimum: 1
                              type: integer
                          required:
                          - podAffinityTerm
                          - weight
                          type: object
                        type: array
                      requiredDuringSchedulingIgnoredDuringExecution:
                        items:
                          properties:
                            labelSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                        type: string
                                      operator:
                                        enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                        - Gt
                                        - Lt
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                    x-kubernetes-validations:
                                    - fieldPath: .values
                                      message: must be empty for Exists and DoesNotExist, and only for those
                                      rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                    type: string
                                  type: object
                              type: object
                            matchLabelKeys:
                              items:
                                type: string
                              type: array
                            mismatchLabelKeys:
                              items:
                                type: string
                              type: array
                            namespaceSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                        type: string
                                      operator:
                                        enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                        - Gt
                                        - Lt
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                    x-kubernetes-validations:
                                    - fieldPath: .values
                                      message: must be empty for Exists and DoesNotExist, and only for those
                                      rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                    type: string
                                  type: object
                              type: object
                            namespaces:
                              items:
                                type: string
                              type: array
                            topologyKey:
                              pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                              type: string
                          required:
                          - topologyKey
                          type: object
                        type: array
                    type: object
                type: object
              args:
                description: Replaces the image's arguments.
                items:
                  type: string
                maxItems: 256
                type: array
              autoscaling:
                description: Scales the Pods with their load, in place of replicas.
                properties:
                  behavior:
                    description: How fast to scale up and down.
                    properties:
                      scaleDown:
                        properties:
                          policies:
                            items:
                              properties:
                                periodSeconds:
                                  maximum: 1800
                                  minimum: 1
                                  type: integer
                                type:
                                  enum:
                                  - Pods
                                  - Percent
                                  type: string
                                value:
                                  maximum: 2147483647
                                  minimum: 1
                                  type: integer
                              required:
                              - periodSeconds
                              - type
                              - value
                              type: object
                            type: array
                          selectPolicy:
                            enum:
                            - Max
                            - Min
                            - Disabled
                            type: string
                          stabilizationWindowSeconds:
                            maximum: 3600
                            minimum: 0
                            type: integer
                          tolerance:
                            minimum: 0
                            not:
                              maxLength: 0
                              maximum: -1
                            pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                            title: a quantity of 0 or more, such as 250m, 2 or 512Mi
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      scaleUp:
                        properties:
                          policies:
                            items:
                              properties:
                                periodSeconds:
                                  maximum: 1800
                                  minimum: 1
                                  type: integer
                                type:
                                  enum:
                                  - Pods
                                  - Percent
                                  type: string
                                value:
                                  maximum: 2147483647
                                  minimum: 1
                                  type: integer
                              required:
                              - periodSeconds
                              - type
                              - value
                              type: object
                            type: array
                          selectPolicy:
                            enum:
                            - Max
                            - Min
                            - Disabled
                            type: string
                          stabilizationWindowSeconds:
                            maximum: 3600
                            minimum: 0
                            type: integer
                          tolerance:
                            minimum: 0
                            not:
                              maxLength: 0
                              maximum: -1
                            pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                    type: object
                  cpuUtilization:
                    description: Target CPU use, in percent of the requests. Defaults to 80 unless memoryUtilization or metrics is set.
                    format: int32
                    minimum: 1
                    type: integer
                  maxReplicas:
                    description: Most Pods.
                    format: int32
                    minimum: 1
                    type: integer
                  memoryUtilization:
                    description: Target memory use, in percent of the requests.
                    format: int32
                    minimum: 1
                    type: integer
                  metrics:
                    description: More targets, as in a HorizontalPodAutoscaler. The one that asks for the most Pods wins.
                    items:
                      maxProperties: 2
                      properties:
                        containerResource:
                          properties:
                            container:
                              type: string
                            name:
                              type: string
                            target:
                              maxProperties: 2
                              properties:
                                averageUtilization:
                                  format: int32
                                  minimum: 1
                                  type: integer
                                averageValue:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              required:
                              - type
                              type: object
                          required:
                          - container
                          - name
                          - target
                          type: object
                        external:
                          properties:
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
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
                              required:
                              - name
                              type: object
                            target:
                              maxProperties: 2
                              properties:
                                averageUtilization:
                                  format: int32
                                  minimum: 1
                                  type: integer
                                averageValue:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              required:
                              - type
                              type: object
                          required:
                          - metric
                          - target
                          type: object
                        object:
                          properties:
                            describedObject:
                              properties:
                                apiVersion:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                              required:
                              - kind
                              - name
                              type: object
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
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
                              required:
                              - name
                              type: object
                            target:
                              maxProperties: 2
                              properties:
                                averageUtilization:
                                  format: int32
                                  minimum: 1
                                  type: integer
                                averageValue:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              required:
                              - type
                              type: object
                          required:
                          - describedObject
                          - metric
                          - target
                          type: object
                        pods:
                          properties:
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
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
                              required:
                              - name
                              type: object
                            target:
                              maxProperties: 2
                              properties:
                                averageUtilization:
                                  format: int32
                                  minimum: 1
                                  type: integer
                                averageValue:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              required:
                              - type
                              type: object
                          required:
                          - metric
                          - target
                          type: object
                        resource:
                          properties:
                            name:
                              type: string
                            target:
                              maxProperties: 2
                              properties:
                                averageUtilization:
                                  format: int32
                                  minimum: 1
                                  type: integer
                                averageValue:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              required:
                              - type
                              type: object
                          required:
                          - name
                          - target
                          type: object
                        type:
                          enum:
                          - Resource
                          - ContainerResource
                          - Pods
                          - Object
                          - External
                          type: string
                      required:
                      - type
                      type: object
                    maxItems: 16
                    type: array
                  minReplicas:
                    description: Fewest Pods. Defaults to 1.
                    format: int32
                    minimum: 1
                    type: integer
                required:
                - maxReplicas
                type: object
                x-kubernetes-validations:
                - fieldPath: .minReplicas
                  message: must be at most maxReplicas
                  rule: '!has(self.minReplicas)||self.minReplicas<=self.maxReplicas'
              command:
                description: Replaces the image's entrypoint.
                items:
                  type: string
                maxItems: 256
                type: array
              containerName:
                description: Name of the main container. Defaults to `application`.
                maxLength: 63
                minLength: 1
                type: string
                x-kubernetes-validations:
                - message: must be lower-case letters, digits or '-', and start and end with a letter or digit
                  rule: size(self)==0||self.matches('^[a-z0-9]+(-+[a-z0-9]+)*$')
              disruptionBudget:
                description: How many Pods a drain may take at once. By default one, and there is no budget for a single replica.
                properties:
                  disabled:
                    description: Creates no budget, whatever else is set here.
                    type: boolean
                  maxUnavailable:
                    description: Pods that may be missing, as a number or a percentage. Defaults to 1 unless minAvailable is set.
                    maximum: 2147483647
                    minimum: 0
                    pattern: ^(100|[1-9]?[0-9])%$
                    title: a number from 0, or a percentage from 0% to 100%
                    x-kubernetes-int-or-string: true
                  minAvailable:
                    description: Pods that must stay, as a number or a percentage.
                    maximum: 2147483647
                    minimum: 0
                    pattern: ^(100|[1-9]?[0-9])%$
                    x-kubernetes-int-or-string: true
                  unhealthyPodEvictionPolicy:
                    description: 'When a Pod that is not ready may be evicted: AlwaysAllow or IfHealthyBudget. Defaults to AlwaysAllow.'
                    enum:
                    - AlwaysAllow
                    - IfHealthyBudget
                    type: string
                type: object
                x-kubernetes-validations:
                - fieldPath: .minAvailable
                  message: may not be set together with maxUnavailable
                  reason: FieldValueForbidden
                  rule: '!has(self.minAvailable)||!has(self.maxUnavailable)'
              dnsConfig:
                description: More name servers, search domains and resolver options.
                properties:
                  nameservers:
                    items:
                      maxLength: 45
                      type: string
                      x-kubernetes-validations:
                      - message: must be an IP address
                        rule: isIP(self)
                    maxItems: 3
                    type: array
                  options:
                    items:
                      properties:
                        name:
                          pattern: ^.+$
                          title: an option's name, such as ndots
                          type: string
                        value:
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                  searches:
                    items:
                      type: string
                    maxItems: 32
                    type: array
                type: object
              dnsPolicy:
                description: ClusterFirst, Default or None. Defaults to ClusterFirst.
                enum:
                - ClusterFirst
                - Default
                - None
                type: string
              enableServiceLinks:
                description: Gives the containers environment variables for every Service in the namespace.
                type: boolean
              env:
                description: Environment variables, in order. A value may use $(NAME) of an earlier one.
                items:
                  properties:
                    name:
                      pattern: ^[ -<>-~]+$
                      title: printable ASCII without '='
                      type: string
                    value:
                      type: string
                    valueFrom:
                      maxProperties: 1
                      minProperties: 1
                      properties:
                        configMapKeyRef:
                          properties:
                            key:
                              pattern: ^[-\w.]+$
                              title: letters, digits, '-', '_' or '.'
                              type: string
                            name:
                              maxLength: 253
                              pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                              title: lower-case letters, digits, '-' or '.', and start and end with a letter or digit
                              type: string
                            optional:
                              type: boolean
                          required:
                          - key
                          - name
                          type: object
                          x-kubernetes-map-type: atomic
                        fieldRef:
                          properties:
                            apiVersion:
                              enum:
                              - v1
                              type: string
                            fieldPath:
                              pattern: ^(metadata[.](name|namespace|uid|(labels|annotations)\['.+'\])|spec[.](nodeName|serviceAccountName)|status[.](hostIP|podIP)s?)$
                              title: metadata.name, metadata.namespace, metadata.uid, metadata.labels['key'], metadata.annotations['key'], spec.nodeName, spec.serviceAccountName, status.hostIP(s) or status.podIP(s)
                              type: string
                          required:
                          - fieldPath
                          type: object
                          x-kubernetes-map-type: atomic
                        fileKeyRef:
                          properties:
                            key:
                              pattern: ^[-\w.]+$
                              type: string
                            optional:
                              default: false
                              type: boolean
                            path:
                              type: string
                            volumeName:
                              type: string
                          required:
                          - key
                          - path
                          - volumeName
                          type: object
                          x-kubernetes-map-type: atomic
                        resourceFieldRef:
                          properties:
                            containerName:
                              type: string
                            divisor:
                              minimum: 0
                              pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                              x-kubernetes-int-or-string: true
                            resource:
                              pattern: ^(limits|requests)[.](cpu|memory|ephemeral-storage|hugepages-.+)$
                              title: limits. or requests. and then cpu, memory, ephemeral-storage or hugepages-<size>
                              type: string
                          required:
                          - resource
                          type: object
                          x-kubernetes-map-type: atomic
                        secretKeyRef:
                          properties:
                            key:
                              pattern: ^[-\w.]+$
                              type: string
                            name:
                              maxLength: 253
                              pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                              type: string
                            optional:
                              type: boolean
                          required:
                          - key
                          - name
                          type: object
                          x-kubernetes-map-type: atomic
                      type: object
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - fieldPath: .valueFrom
                    message: may not be set together with value
                    reason: FieldValueForbidden
                    rule: '!has(self.valueFrom)||self.?value.orValue('''')=='''''
                maxItems: 512
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              envFrom:
                description: ConfigMaps and Secrets whose keys all become environment variables.
                items:
                  properties:
                    configMapRef:
                      properties:
                        name:
                          maxLength: 253
                          pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                          type: string
                        optional:
                          type: boolean
                      required:
                      - name
                      type: object
                    prefix:
                      pattern: ^[ -<>-~]*$
                      title: printable ASCII without '='
                      type: string
                    secretRef:
                      properties:
                        name:
                          maxLength: 253
                          pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                          type: string
                        optional:
                          type: boolean
                      required:
                      - name
                      type: object
                  type: object
                  x-kubernetes-validations:
                  - message: must have exactly one of configMapRef and secretRef
                    rule: has(self.configMapRef)!=has(self.secretRef)
                maxItems: 64
                type: array
              externalScaling:
                description: Leaves the number of Pods to an outside scaler of the Deployment, such as KEDA. It starts at replicas.
                type: boolean
              hostAliases:
                description: More entries in /etc/hosts.
                items:
                  properties:
                    hostnames:
                      items:
                        pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                        type: string
                      type: array
                    ip:
                      maxLength: 45
                      type: string
                      x-kubernetes-validations:
                      - message: must be an IP address
                        rule: isIP(self)
                  required:
                  - ip
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-list-map-keys:
                - ip
                x-kubernetes-list-type: map
              image:
                description: Container image to run.
                maxLength: 1024
                minLength: 1
                type: string
                x-kubernetes-validations:
                - message: must name an image, such as nginx:1.27, with no spaces
                  rule: self.matches('^[!-~]+$')
              imagePullPolicy:
                description: When the image is pulled. Defaults to Always for the tag `latest` or no tag, and to IfNotPresent otherwise.
                enum:
                - Always
                - IfNotPresent
                - Never
                type: string
              imagePullSecrets:
                description: Secrets with the credentials for pulling images.
                items:
                  properties:
                    name:
                      maxLength: 253
                      pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                      type: string
                  required:
                  - name
                  type: object
                  x-kubernetes-map-type: atomic
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              initContainers:
                description: 'Containers that run to completion, in order, before the main one starts. Fields: see spec.'
                items:
                  properties:
                    args:
                      items:
                        type: string
                      maxItems: 256
                      type: array
                    command:
                      items:
                        type: string
                      maxItems: 256
                      type: array
                    env:
                      items:
                        properties:
                          name:
                            pattern: ^[ -<>-~]+$
                            type: string
                          value:
                            type: string
                          valueFrom:
                            maxProperties: 1
                            minProperties: 1
                            properties:
                              configMapKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                                x-kubernetes-map-type: atomic
                              fieldRef:
                                properties:
                                  apiVersion:
                                    enum:
                                    - v1
                                    type: string
                                  fieldPath:
                                    pattern: ^(metadata[.](name|namespace|uid|(labels|annotations)\['.+'\])|spec[.](nodeName|serviceAccountName)|status[.](hostIP|podIP)s?)$
                                    type: string
                                required:
                                - fieldPath
                                type: object
                                x-kubernetes-map-type: atomic
                              fileKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  optional:
                                    default: false
                                    type: boolean
                                  path:
                                    type: string
                                  volumeName:
                                    type: string
                                required:
                                - key
                                - path
                                - volumeName
                                type: object
                                x-kubernetes-map-type: atomic
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    minimum: 0
                                    pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                    x-kubernetes-int-or-string: true
                                  resource:
                                    pattern: ^(limits|requests)[.](cpu|memory|ephemeral-storage|hugepages-.+)$
                                    type: string
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              secretKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                        required:
                        - name
                        type: object
                        x-kubernetes-validations:
                        - fieldPath: .valueFrom
                          message: may not be set together with value
                          reason: FieldValueForbidden
                          rule: '!has(self.valueFrom)||self.?value.orValue('''')=='''''
                      maxItems: 512
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                          prefix:
                            pattern: ^[ -<>-~]*$
                            type: string
                          secretRef:
                            properties:
                              name:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: must have exactly one of configMapRef and secretRef
                          rule: has(self.configMapRef)!=has(self.secretRef)
                      maxItems: 64
                      type: array
                    image:
                      maxLength: 1024
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: must name an image, such as nginx:1.27, with no spaces
                        rule: self.matches('^[!-~]+$')
                    imagePullPolicy:
                      enum:
                      - Always
                      - IfNotPresent
                      - Never
                      type: string
                    lifecycle:
                      properties:
                        postStart:
                          maxProperties: 1
                          minProperties: 1
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  minItems: 1
                                  type: array
                              required:
                              - command
                              type: object
                            httpGet:
                              properties:
                                host:
                                  type: string
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        pattern: ^[-A-Za-z0-9]+$
                                        title: letters, digits or '-'
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                path:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  title: a port's number without quotes, or its name
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  type: string
                                scheme:
                                  enum:
                                  - HTTP
                                  - HTTPS
                                  type: string
                              required:
                              - port
                              type: object
                            sleep:
                              properties:
                                seconds:
                                  maximum: 2147483647
                                  minimum: 0
                                  type: integer
                              required:
                              - seconds
                              type: object
                            tcpSocket:
                              properties:
                                host:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                              required:
                              - port
                              type: object
                          type: object
                        preStop:
                          maxProperties: 1
                          minProperties: 1
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  minItems: 1
                                  type: array
                              required:
                              - command
                              type: object
                            httpGet:
                              properties:
                                host:
                                  type: string
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        pattern: ^[-A-Za-z0-9]+$
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                path:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  type: string
                                scheme:
                                  enum:
                                  - HTTP
                                  - HTTPS
                                  type: string
                              required:
                              - port
                              type: object
                            sleep:
                              properties:
                                seconds:
                                  maximum: 2147483647
                                  minimum: 0
                                  type: integer
                              required:
                              - seconds
                              type: object
                            tcpSocket:
                              properties:
                                host:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                              required:
                              - port
                              type: object
                          type: object
                        stopSignal:
                          type: string
                      type: object
                    mounts:
                      items:
                        properties:
                          configMap:
                            properties:
                              defaultMode:
                                maximum: 511
                                minimum: 0
                                type: integer
                              defaultUser:
                                type: integer
                              items:
                                items:
                                  properties:
                                    key:
                                      type: string
                                    mode:
                                      maximum: 511
                                      minimum: 0
                                      type: integer
                                    path:
                                      pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                      title: a relative path without '..'
                                      type: string
                                    user:
                                      type: integer
                                  required:
                                  - key
                                  - path
                                  type: object
                                type: array
                              name:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                            x-kubernetes-map-type: atomic
                          csi:
                            properties:
                              driver:
                                pattern: ^[A-Za-z0-9]+(([.]|-+)[A-Za-z0-9]+)*$
                                title: a driver's name, such as secrets-store.csi.k8s.io
                                type: string
                              fsType:
                                type: string
                              nodePublishSecretRef:
                                properties:
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                required:
                                - name
                                type: object
                                x-kubernetes-map-type: atomic
                              readOnly:
                                type: boolean
                              volumeAttributes:
                                additionalProperties:
                                  type: string
                                type: object
                            required:
                            - driver
                            type: object
                          emptyDir:
                            properties:
                              medium:
                                type: string
                              mode:
                                format: int32
                                type: integer
                              sizeLimit:
                                minimum: 0
                                pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                x-kubernetes-int-or-string: true
                            type: object
                          files:
                            additionalProperties:
                              type: string
                            maxProperties: 64
                            minProperties: 1
                            type: object
                            x-kubernetes-validations:
                            - message: a file name must be at most 253 letters, digits, '-', '_' or '.', and may not be '.' or start with '..'
                              rule: self.all(name,size(name)<=253&&name.matches('^[-._a-zA-Z0-9]+$')&&name!='.'&&!name.startsWith('..'))
                          mountPath:
                            maxLength: 1024
                            type: string
                            x-kubernetes-validations:
                            - message: must be an absolute path, such as /etc/app
                              rule: self.startsWith('/')
                          name:
                            maxLength: 63
                            minLength: 1
                            type: string
                            x-kubernetes-validations:
                            - message: may not start with mount-, which is kept for unnamed mounts
                              rule: '!self.startsWith(''mount-'')'
                            - message: must be lower-case letters, digits or '-', and start and end with a letter or digit
                              rule: size(self)==0||self.matches('^[a-z0-9]+(-+[a-z0-9]+)*$')
                          persistentVolumeClaim:
                            properties:
                              claimName:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              readOnly:
                                type: boolean
                            required:
                            - claimName
                            type: object
                          projected:
                            properties:
                              defaultMode:
                                maximum: 511
                                minimum: 0
                                type: integer
                              defaultUser:
                                type: integer
                              sources:
                                items:
                                  maxProperties: 1
                                  minProperties: 1
                                  properties:
                                    clusterTrustBundle:
                                      properties:
                                        labelSelector:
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
                                        name:
                                          type: string
                                        optional:
                                          type: boolean
                                        path:
                                          pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                          type: string
                                        signerName:
                                          type: string
                                        user:
                                          type: integer
                                      required:
                                      - path
                                      type: object
                                    configMap:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              mode:
                                                maximum: 511
                                                minimum: 0
                                                type: integer
                                              path:
                                                pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                                type: string
                                              user:
                                                type: integer
                                            required:
                                            - key
                                            - path
                                            type: object
                                          type: array
                                        name:
                                          maxLength: 253
                                          pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                          type: string
                                        optional:
                                          type: boolean
                                      required:
                                      - name
                                      type: object
                                    downwardAPI:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              fieldRef:
                                                properties:
                                                  apiVersion:
                                                    type: string
                                                  fieldPath:
                                                    type: string
                                                required:
                                                - fieldPath
                                                type: object
                                              mode:
                                                maximum: 511
                                                minimum: 0
                                                type: integer
                                              path:
                                                pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                                type: string
                                              resourceFieldRef:
                                                properties:
                                                  containerName:
                                                    type: string
                                                  divisor:
                                                    minimum: 0
                                                    pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                                    x-kubernetes-int-or-string: true
                                                  resource:
                                                    type: string
                                                required:
                                                - resource
                                                type: object
                                              user:
                                                type: integer
                                            required:
                                            - path
                                            type: object
                                          type: array
                                      type: object
                                    podCertificate:
                                      properties:
                                        certificateChainPath:
                                          type: string
                                        credentialBundlePath:
                                          type: string
                                        keyPath:
                                          type: string
                                        keyType:
                                          type: string
                                        maxExpirationSeconds:
                                          format: int32
                                          type: integer
                                        signerName:
                                          type: string
                                        user:
                                          type: integer
                                        userAnnotations:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      required:
                                      - keyType
                                      - signerName
                                      type: object
                                    secret:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              mode:
                                                maximum: 511
                                                minimum: 0
                                                type: integer
                                              path:
                                                pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                                type: string
                                              user:
                                                type: integer
                                            required:
                                            - key
                                            - path
                                            type: object
                                          type: array
                                        name:
                                          maxLength: 253
                                          pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                          type: string
                                        optional:
                                          type: boolean
                                      required:
                                      - name
                                      type: object
                                    serviceAccountToken:
                                      properties:
                                        audience:
                                          type: string
                                        expirationSeconds:
                                          maximum: 4294967296
                                          minimum: 600
                                          type: integer
                                        path:
                                          pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                          type: string
                                        user:
                                          type: integer
                                      required:
                                      - path
                                      type: object
                                  type: object
                                type: array
                            type: object
                          readOnly:
                            type: boolean
                          secret:
                            properties:
                              defaultMode:
                                maximum: 511
                                minimum: 0
                                type: integer
                              defaultUser:
                                type: integer
                              items:
                                items:
                                  properties:
                                    key:
                                      type: string
                                    mode:
                                      maximum: 511
                                      minimum: 0
                                      type: integer
                                    path:
                                      pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                      type: string
                                    user:
                                      type: integer
                                  required:
                                  - key
                                  - path
                                  type: object
                                type: array
                              optional:
                                type: boolean
                              secretName:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                            required:
                            - secretName
                            type: object
                          subPath:
                            maxLength: 1024
                            type: string
                            x-kubernetes-validations:
                            - message: must be a relative path without '..'
                              rule: '!self.matches(''^/|(^|/)[.][.](/|$)'')'
                        required:
                        - mountPath
                        type: object
                        x-kubernetes-validations:
                        - message: must have exactly one source (files, configMap, secret, persistentVolumeClaim, emptyDir, projected or csi), or only the name of another mount
                          rule: '[has(self.files),has(self.configMap),has(self.secret),has(self.persistentVolumeClaim),has(self.emptyDir),has(self.projected),has(self.csi)].filter(x,x).size() in (has(self.name)?[0,1]:[1])'
                        - fieldPath: .subPath
                          message: must be the name of one of the files
                          rule: '!has(self.files)||!has(self.subPath)||size(self.subPath)==0||self.subPath in self.files'
                      maxItems: 20
                      type: array
                      x-kubernetes-list-map-keys:
                      - mountPath
                      x-kubernetes-list-type: map
                    name:
                      description: Name, unique among all containers.
                      maxLength: 63
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: must be lower-case letters, digits or '-', and start and end with a letter or digit
                        rule: size(self)==0||self.matches('^[a-z0-9]+(-+[a-z0-9]+)*$')
                    resources:
                      properties:
                        limits:
                          additionalProperties:
                            minimum: 0
                            not:
                              maxLength: 0
                              maximum: -1
                            pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                            x-kubernetes-preserve-unknown-fields: true
                          maxProperties: 16
                          type: object
                        requests:
                          additionalProperties:
                            minimum: 0
                            not:
                              maxLength: 0
                              maximum: -1
                            pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                            x-kubernetes-preserve-unknown-fields: true
                          maxProperties: 16
                          type: object
                      type: object
                    security:
                      description: 'What this container may do, and whom it runs as if not the Pod''s user. Fields: see spec.security.'
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              maxItems: 64
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                      type: object
                    workingDir:
                      type: string
                  required:
                  - image
                  - name
                  type: object
                  x-kubernetes-validations:
                  - fieldPath: .lifecycle
                    message: an init container may not have hooks; a sidecar may
                    reason: FieldValueForbidden
                    rule: '!has(self.lifecycle)'
                maxItems: 10
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              labels:
                additionalProperties:
                  pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                  type: string
                description: 'Labels on every object that the Application creates. A change restarts nothing, so they do not reach the Pods: see podLabels.'
                maxProperties: 64
                type: object
                x-kubernetes-validations:
                - message: a key must be a name of at most 63 characters, such as team or example.com/team
                  rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                - message: may not set platform.shubforge.dev/*, controller-uid or pod-template-hash, which selectors rely on
                  rule: self.all(k,!k.startsWith('platform.shubforge.dev/')&&!(k in ['controller-uid','pod-template-hash']))
              lifecycle:
                description: Hooks run after start and before stop. A preStop replaces the main container's default sleep.
                properties:
                  postStart:
                    maxProperties: 1
                    minProperties: 1
                    properties:
                      exec:
                        properties:
                          command:
                            items:
                              type: string
                            minItems: 1
                            type: array
                        required:
                        - command
                        type: object
                      httpGet:
                        properties:
                          host:
                            type: string
                          httpHeaders:
                            items:
                              properties:
                                name:
                                  pattern: ^[-A-Za-z0-9]+$
                                  type: string
                                value:
                                  type: string
                              required:
                              - name
                              - value
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          path:
                            type: string
                          port:
                            maxLength: 15
                            maximum: 65535
                            minimum: 1
                            pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                            x-kubernetes-int-or-string: true
                          protocol:
                            type: string
                          scheme:
                            enum:
                            - HTTP
                            - HTTPS
                            type: string
                        required:
                        - port
                        type: object
                      sleep:
                        properties:
                          seconds:
                            maximum: 2147483647
                            minimum: 0
                            type: integer
                        required:
                        - seconds
                        type: object
                      tcpSocket:
                        properties:
                          host:
                            type: string
                          port:
                            maxLength: 15
                            maximum: 65535
                            minimum: 1
                            pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                            x-kubernetes-int-or-string: true
                        required:
                        - port
                        type: object
                    type: object
                  preStop:
                    maxProperties: 1
                    minProperties: 1
                    properties:
                      exec:
                        properties:
                          command:
                            items:
                              type: string
                            minItems: 1
                            type: array
                        required:
                        - command
                        type: object
                      httpGet:
                        properties:
                          host:
                            type: string
                          httpHeaders:
                            items:
                              properties:
                                name:
                                  pattern: ^[-A-Za-z0-9]+$
                                  type: string
                                value:
                                  type: string
                              required:
                              - name
                              - value
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          path:
                            type: string
                          port:
                            maxLength: 15
                            maximum: 65535
                            minimum: 1
                            pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                            x-kubernetes-int-or-string: true
                          protocol:
                            type: string
                          scheme:
                            enum:
                            - HTTP
                            - HTTPS
                            type: string
                        required:
                        - port
                        type: object
                      sleep:
                        properties:
                          seconds:
                            maximum: 2147483647
                            minimum: 0
                            type: integer
                        required:
                        - seconds
                        type: object
                      tcpSocket:
                        properties:
                          host:
                            type: string
                          port:
                            maxLength: 15
                            maximum: 65535
                            minimum: 1
                            pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                            x-kubernetes-int-or-string: true
                        required:
                        - port
                        type: object
                    type: object
                  stopSignal:
                    type: string
                type: object
              migration:
                description: A command that must succeed before any Pod of a new release starts. The old Pods serve meanwhile.
                properties:
                  args:
                    description: Replaces the args.
                    items:
                      type: string
                    maxItems: 256
                    type: array
                  command:
                    description: Replaces the command, and drops the inherited args.
                    items:
                      type: string
                    maxItems: 256
                    type: array
                  env:
                    description: Variables that replace the inherited ones of the same name, or follow them.
                    items:
                      properties:
                        name:
                          pattern: ^[ -<>-~]+$
                          type: string
                        value:
                          type: string
                        valueFrom:
                          maxProperties: 1
                          minProperties: 1
                          properties:
                            configMapKeyRef:
                              properties:
                                key:
                                  pattern: ^[-\w.]+$
                                  type: string
                                name:
                                  maxLength: 253
                                  pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                  type: string
                                optional:
                                  type: boolean
                              required:
                              - key
                              - name
                              type: object
                              x-kubernetes-map-type: atomic
                            fieldRef:
                              properties:
                                apiVersion:
                                  enum:
                                  - v1
                                  type: string
                                fieldPath:
                                  pattern: ^(metadata[.](name|namespace|uid|(labels|annotations)\['.+'\])|spec[.](nodeName|serviceAccountName)|status[.](hostIP|podIP)s?)$
                                  type: string
                              required:
                              - fieldPath
                              type: object
                              x-kubernetes-map-type: atomic
                            fileKeyRef:
                              properties:
                                key:
                                  pattern: ^[-\w.]+$
                                  type: string
                                optional:
                                  default: false
                                  type: boolean
                                path:
                                  type: string
                                volumeName:
                                  type: string
                              required:
                              - key
                              - path
                              - volumeName
                              type: object
                              x-kubernetes-map-type: atomic
                            resourceFieldRef:
                              properties:
                                containerName:
                                  type: string
                                divisor:
                                  minimum: 0
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-int-or-string: true
                                resource:
                                  pattern: ^(limits|requests)[.](cpu|memory|ephemeral-storage|hugepages-.+)$
                                  type: string
                              required:
                              - resource
                              type: object
                              x-kubernetes-map-type: atomic
                            secretKeyRef:
                              properties:
                                key:
                                  pattern: ^[-\w.]+$
                                  type: string
                                name:
                                  maxLength: 253
                                  pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                  type: string
                                optional:
                                  type: boolean
                              required:
                              - key
                              - name
                              type: object
                              x-kubernetes-map-type: atomic
                          type: object
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .valueFrom
                        message: may not be set together with value
                        reason: FieldValueForbidden
                        rule: '!has(self.valueFrom)||self.?value.orValue('''')=='''''
                    maxItems: 256
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  envFrom:
                    description: Replaces envFrom.
                    items:
                      properties:
                        configMapRef:
                          properties:
                            name:
                              maxLength: 253
                              pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                              type: string
                            optional:
                              type: boolean
                          required:
                          - name
                          type: object
                        prefix:
                          pattern: ^[ -<>-~]*$
                          type: string
                        secretRef:
                          properties:
                            name:
                              maxLength: 253
                              pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                              type: string
                            optional:
                              type: boolean
                          required:
                          - name
                          type: object
                      type: object
                      x-kubernetes-validations:
                      - message: must have exactly one of configMapRef and secretRef
                        rule: has(self.configMapRef)!=has(self.secretRef)
                    maxItems: 64
                    type: array
                  image:
                    description: Replaces the image.
                    maxLength: 1024
                    pattern: ^[!-~]*$
                    title: the name of an image, such as nginx:1.27, with no spaces
                    type: string
                  nodeSelector:
                    additionalProperties:
                      pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                      type: string
                    description: Replaces the nodeSelector.
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: a key must be a name of at most 63 characters, such as team or example.com/team
                      rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                  omit:
                    description: What is not inherited.
                    properties:
                      env:
                        description: Names of the main container's environment variables.
                        items:
                          type: string
                        maxItems: 512
                        type: array
                      initContainerNames:
                        description: Names of init containers.
                        items:
                          type: string
                        maxItems: 10
                        type: array
                      mounts:
                        description: The main container's mounts, each by its name or its mountPath.
                        items:
                          type: string
                        maxItems: 64
                        type: array
                      podLabels:
                        description: Keys of podLabels, such as one that another Service selects by.
                        items:
                          type: string
                        maxItems: 64
                        type: array
                      sidecars:
                        description: Names of sidecars.
                        items:
                          type: string
                        maxItems: 8
                        type: array
                    type: object
                  podAnnotations:
                    additionalProperties:
                      type: string
                    description: Annotations that are added to the inherited podAnnotations.
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: a key must be a name of at most 63 characters, such as team or example.com/team
                      rule: self.all(k,k.lowerAscii().matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                    - message: may not set platform.shubforge.dev/*, which is the platform's
                      rule: self.all(k,!k.startsWith('platform.shubforge.dev/'))
                  podLabels:
                    additionalProperties:
                      pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                      type: string
                    description: Labels that are added to the inherited podLabels.
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: a key must be a name of at most 63 characters, such as team or example.com/team
                      rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                    - message: may not set platform.shubforge.dev/*, controller-uid or pod-template-hash, which selectors rely on
                      rule: self.all(k,!k.startsWith('platform.shubforge.dev/')&&!(k in ['controller-uid','pod-template-hash']))
                  resources:
                    description: 'Replaces the resources. Fields: see spec.resources.'
                    properties:
                      limits:
                        additionalProperties:
                          minimum: 0
                          not:
                            maxLength: 0
                            maximum: -1
                          pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                          x-kubernetes-preserve-unknown-fields: true
                        maxProperties: 16
                        type: object
                      requests:
                        additionalProperties:
                          minimum: 0
                          not:
                            maxLength: 0
                            maximum: -1
                          pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                          x-kubernetes-preserve-unknown-fields: true
                        maxProperties: 16
                        type: object
                    type: object
                  retries:
                    description: How often a failed Pod is replaced before the Job has failed. Defaults to 0.
                    format: int32
                    minimum: 0
                    type: integer
                  timeoutSeconds:
                    description: Seconds after which the Job is stopped and has failed, retries included. There is no limit by default.
                    maximum: 2147483647
                    minimum: 1
                    type: integer
                  tolerations:
                    description: Replaces the tolerations.
                    items:
                      properties:
                        effect:
                          enum:
                          - ""
                          - NoSchedule
                          - PreferNoSchedule
                          - NoExecute
                          type: string
                        key:
                          pattern: ^(([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?)?$
                          title: at most 63 letters, digits, '-', '_' or '.', start and end with a letter or digit, and may follow a domain and '/'
                          type: string
                        operator:
                          enum:
                          - ""
                          - Equal
                          - Exists
                          - Gt
                          - Lt
                          type: string
                        tolerationSeconds:
                          type: integer
                        value:
                          pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .operator
                        message: Exists takes no value, and any other operator needs a key
                        rule: self.?operator.orValue('')=='Exists'?self.?value.orValue('')=='':self.?key.orValue('')!=''
                      - fieldPath: .effect
                        message: must be NoExecute with tolerationSeconds
                        rule: '!has(self.tolerationSeconds)||self.?effect.orValue('''')==''NoExecute'''
                    maxItems: 64
                    type: array
                type: object
              mounts:
                description: Files and volumes in the container's file system.
                items:
                  properties:
                    configMap:
                      description: An existing ConfigMap.
                      properties:
                        defaultMode:
                          maximum: 511
                          minimum: 0
                          type: integer
                        defaultUser:
                          type: integer
                        items:
                          items:
                            properties:
                              key:
                                type: string
                              mode:
                                maximum: 511
                                minimum: 0
                                type: integer
                              path:
                                pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                type: string
                              user:
                                type: integer
                            required:
                            - key
                            - path
                            type: object
                          type: array
                        name:
                          maxLength: 253
                          pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                          type: string
                        optional:
                          type: boolean
                      required:
                      - name
                      type: object
                      x-kubernetes-map-type: atomic
                    csi:
                      description: An ephemeral volume from a CSI driver, such as a secrets store.
                      properties:
                        driver:
                          pattern: ^[A-Za-z0-9]+(([.]|-+)[A-Za-z0-9]+)*$
                          type: string
                        fsType:
                          type: string
                        nodePublishSecretRef:
                          properties:
                            name:
                              maxLength: 253
                              pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                              type: string
                          required:
                          - name
                          type: object
                          x-kubernetes-map-type: atomic
                        readOnly:
                          type: boolean
                        volumeAttributes:
                          additionalProperties:
                            type: string
                          type: object
                      required:
                      - driver
                      type: object
                    emptyDir:
                      description: Scratch space that lives as long as the Pod.
                      properties:
                        medium:
                          type: string
                        mode:
                          format: int32
                          type: integer
                        sizeLimit:
                          minimum: 0
                          pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                          x-kubernetes-int-or-string: true
                      type: object
                    files:
                      additionalProperties:
                        type: string
                      description: File names and their text, kept in a ConfigMap that the Application owns.
                      maxProperties: 64
                      minProperties: 1
                      type: object
                      x-kubernetes-validations:
                      - message: a file name must be at most 253 letters, digits, '-', '_' or '.', and may not be '.' or start with '..'
                        rule: self.all(name,size(name)<=253&&name.matches('^[-._a-zA-Z0-9]+$')&&name!='.'&&!name.startsWith('..'))
                    mountPath:
                      description: Where the source appears in the container.
                      maxLength: 1024
                      type: string
                      x-kubernetes-validations:
                      - message: must be an absolute path, such as /etc/app
                        rule: self.startsWith('/')
                    name:
                      description: 'Name of the volume. Mounts with the same name share it: one gives the source, and the others repeat it or give none.'
                      maxLength: 63
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: may not start with mount-, which is kept for unnamed mounts
                        rule: '!self.startsWith(''mount-'')'
                      - message: must be lower-case letters, digits or '-', and start and end with a letter or digit
                        rule: size(self)==0||self.matches('^[a-z0-9]+(-+[a-z0-9]+)*$')
                    persistentVolumeClaim:
                      description: An existing claim. It needs an explicit rollout.strategy, because a rolling update can deadlock on it.
                      properties:
                        claimName:
                          maxLength: 253
                          pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                          type: string
                        readOnly:
                          type: boolean
                      required:
                      - claimName
                      type: object
                    projected:
                      description: Several ConfigMaps, Secrets, tokens and Pod fields in one directory.
                      properties:
                        defaultMode:
                          maximum: 511
                          minimum: 0
                          type: integer
                        defaultUser:
                          type: integer
                        sources:
                          items:
                            maxProperties: 1
                            minProperties: 1
                            properties:
                              clusterTrustBundle:
                                properties:
                                  labelSelector:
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
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                  path:
                                    pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                    type: string
                                  signerName:
                                    type: string
                                  user:
                                    type: integer
                                required:
                                - path
                                type: object
                              configMap:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          maximum: 511
                                          minimum: 0
                                          type: integer
                                        path:
                                          pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                          type: string
                                        user:
                                          type: integer
                                      required:
                                      - key
                                      - path
                                      type: object
                                    type: array
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - name
                                type: object
                              downwardAPI:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        fieldRef:
                                          properties:
                                            apiVersion:
                                              type: string
                                            fieldPath:
                                              type: string
                                          required:
                                          - fieldPath
                                          type: object
                                        mode:
                                          maximum: 511
                                          minimum: 0
                                          type: integer
                                        path:
                                          pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                          type: string
                                        resourceFieldRef:
                                          properties:
                                            containerName:
                                              type: string
                                            divisor:
                                              minimum: 0
                                              pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                              x-kubernetes-int-or-string: true
                                            resource:
                                              type: string
                                          required:
                                          - resource
                                          type: object
                                        user:
                                          type: integer
                                      required:
                                      - path
                                      type: object
                                    type: array
                                type: object
                              podCertificate:
                                properties:
                                  certificateChainPath:
                                    type: string
                                  credentialBundlePath:
                                    type: string
                                  keyPath:
                                    type: string
                                  keyType:
                                    type: string
                                  maxExpirationSeconds:
                                    format: int32
                                    type: integer
                                  signerName:
                                    type: string
                                  user:
                                    type: integer
                                  userAnnotations:
                                    additionalProperties:
                                      type: string
                                    type: object
                                required:
                                - keyType
                                - signerName
                                type: object
                              secret:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          maximum: 511
                                          minimum: 0
                                          type: integer
                                        path:
                                          pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                          type: string
                                        user:
                                          type: integer
                                      required:
                                      - key
                                      - path
                                      type: object
                                    type: array
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - name
                                type: object
                              serviceAccountToken:
                                properties:
                                  audience:
                                    type: string
                                  expirationSeconds:
                                    maximum: 4294967296
                                    minimum: 600
                                    type: integer
                                  path:
                                    pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                    type: string
                                  user:
                                    type: integer
                                required:
                                - path
                                type: object
                            type: object
                          type: array
                      type: object
                    readOnly:
                      description: Mounts the source read-only.
                      type: boolean
                    secret:
                      description: An existing Secret.
                      properties:
                        defaultMode:
                          maximum: 511
                          minimum: 0
                          type: integer
                        defaultUser:
                          type: integer
                        items:
                          items:
                            properties:
                              key:
                                type: string
                              mode:
                                maximum: 511
                                minimum: 0
                                type: integer
                              path:
                                pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                type: string
                              user:
                                type: integer
                            required:
                            - key
                            - path
                            type: object
                          type: array
                        optional:
                          type: boolean
                        secretName:
                          maxLength: 253
                          pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                          type: string
                      required:
                      - secretName
                      type: object
                    subPath:
                      description: Mounts this path inside the source in place of its root.
                      maxLength: 1024
                      type: string
                      x-kubernetes-validations:
                      - message: must be a relative path without '..'
                        rule: '!self.matches(''^/|(^|/)[.][.](/|$)'')'
                  required:
                  - mountPath
                  type: object
                  x-kubernetes-validations:
                  - message: must have exactly one source (files, configMap, secret, persistentVolumeClaim, emptyDir, projected or csi), or only the name of another mount
                    rule: '[has(self.files),has(self.configMap),has(self.secret),has(self.persistentVolumeClaim),has(self.emptyDir),has(self.projected),has(self.csi)].filter(x,x).size() in (has(self.name)?[0,1]:[1])'
                  - fieldPath: .subPath
                    message: must be the name of one of the files
                    rule: '!has(self.files)||!has(self.subPath)||size(self.subPath)==0||self.subPath in self.files'
                maxItems: 64
                type: array
                x-kubernetes-list-map-keys:
                - mountPath
                x-kubernetes-list-type: map
              nodeSelector:
                additionalProperties:
                  pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                  type: string
                description: Labels that a node must have.
                maxProperties: 64
                type: object
                x-kubernetes-validations:
                - message: a key must be a name of at most 63 characters, such as team or example.com/team
                  rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
              podAnnotations:
                additionalProperties:
                  type: string
                description: Annotations on the Pods.
                maxProperties: 64
                type: object
                x-kubernetes-validations:
                - message: a key must be a name of at most 63 characters, such as team or example.com/team
                  rule: self.all(k,k.lowerAscii().matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                - message: may not set platform.shubforge.dev/*, which is the platform's
                  rule: self.all(k,!k.startsWith('platform.shubforge.dev/'))
              podLabels:
                additionalProperties:
                  pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                  type: string
                description: More labels on the Pods.
                maxProperties: 64
                type: object
                x-kubernetes-validations:
                - message: a key must be a name of at most 63 characters, such as team or example.com/team
                  rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                - message: may not set platform.shubforge.dev/*, controller-uid or pod-template-hash, which selectors rely on
                  rule: self.all(k,!k.startsWith('platform.shubforge.dev/')&&!(k in ['controller-uid','pod-template-hash']))
              port:
                description: The main port, by default named `http` if the spec suggests HTTP and else after its protocol. Without one the Application is a worker, with no Service and no default probe.
                properties:
                  appProtocol:
                    description: Protocol spoken on the port, as a hint to proxies, such as `kubernetes.io/h2c`.
                    maxLength: 317
                    type: string
                    x-kubernetes-validations:
                    - message: must be a name such as h2c, or one with a domain such as kubernetes.io/h2c
                      rule: size(self)==0||self.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$')
                  containerPort:
                    description: Port that the container listens on.
                    maximum: 65535
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: must be from 1 to 65535
                      rule: self>=1&&self<=65535
                  name:
                    description: Name of the port, on the container and on the Service.
                    maxLength: 15
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: must be lower-case letters and digits, with at least one letter and with single '-' between them
                      rule: size(self)==0||self.matches('^[a-z0-9](-?[a-z0-9])*$')&&self.matches('[a-z]')
                  nodePort:
                    description: Port on every node, for a Service of type NodePort or LoadBalancer. Allocated by default.
                    maximum: 65535
                    minimum: 1
                    type: integer
                  protocol:
                    description: TCP, UDP or SCTP. Defaults to TCP.
                    enum:
                    - TCP
                    - UDP
                    - SCTP
                    type: string
                  servicePort:
                    description: Port of the Service. Defaults to containerPort.
                    maximum: 65535
                    minimum: 1
                    type: integer
                required:
                - containerPort
                type: object
              postMigration:
                description: 'A command that runs once the last Pod of the release before is gone. Ready waits for it. Fields: see spec.migration.'
                properties:
                  args:
                    items:
                      type: string
                    maxItems: 256
                    type: array
                  command:
                    items:
                      type: string
                    maxItems: 256
                    type: array
                  env:
                    items:
                      properties:
                        name:
                          pattern: ^[ -<>-~]+$
                          type: string
                        value:
                          type: string
                        valueFrom:
                          maxProperties: 1
                          minProperties: 1
                          properties:
                            configMapKeyRef:
                              properties:
                                key:
                                  pattern: ^[-\w.]+$
                                  type: string
                                name:
                                  maxLength: 253
                                  pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                  type: string
                                optional:
                                  type: boolean
                              required:
                              - key
                              - name
                              type: object
                              x-kubernetes-map-type: atomic
                            fieldRef:
                              properties:
                                apiVersion:
                                  enum:
                                  - v1
                                  type: string
                                fieldPath:
                                  pattern: ^(metadata[.](name|namespace|uid|(labels|annotations)\['.+'\])|spec[.](nodeName|serviceAccountName)|status[.](hostIP|podIP)s?)$
                                  type: string
                              required:
                              - fieldPath
                              type: object
                              x-kubernetes-map-type: atomic
                            fileKeyRef:
                              properties:
                                key:
                                  pattern: ^[-\w.]+$
                                  type: string
                                optional:
                                  default: false
                                  type: boolean
                                path:
                                  type: string
                                volumeName:
                                  type: string
                              required:
                              - key
                              - path
                              - volumeName
                              type: object
                              x-kubernetes-map-type: atomic
                            resourceFieldRef:
                              properties:
                                containerName:
                                  type: string
                                divisor:
                                  minimum: 0
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-int-or-string: true
                                resource:
                                  pattern: ^(limits|requests)[.](cpu|memory|ephemeral-storage|hugepages-.+)$
                                  type: string
                              required:
                              - resource
                              type: object
                              x-kubernetes-map-type: atomic
                            secretKeyRef:
                              properties:
                                key:
                                  pattern: ^[-\w.]+$
                                  type: string
                                name:
                                  maxLength: 253
                                  pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                  type: string
                                optional:
                                  type: boolean
                              required:
                              - key
                              - name
                              type: object
                              x-kubernetes-map-type: atomic
                          type: object
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .valueFrom
                        message: may not be set together with value
                        reason: FieldValueForbidden
                        rule: '!has(self.valueFrom)||self.?value.orValue('''')=='''''
                    maxItems: 256
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  envFrom:
                    items:
                      properties:
                        configMapRef:
                          properties:
                            name:
                              maxLength: 253
                              pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                              type: string
                            optional:
                              type: boolean
                          required:
                          - name
                          type: object
                        prefix:
                          pattern: ^[ -<>-~]*$
                          type: string
                        secretRef:
                          properties:
                            name:
                              maxLength: 253
                              pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                              type: string
                            optional:
                              type: boolean
                          required:
                          - name
                          type: object
                      type: object
                      x-kubernetes-validations:
                      - message: must have exactly one of configMapRef and secretRef
                        rule: has(self.configMapRef)!=has(self.secretRef)
                    maxItems: 64
                    type: array
                  image:
                    maxLength: 1024
                    pattern: ^[!-~]*$
                    type: string
                  nodeSelector:
                    additionalProperties:
                      pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                      type: string
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: a key must be a name of at most 63 characters, such as team or example.com/team
                      rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                  omit:
                    properties:
                      env:
                        items:
                          type: string
                        maxItems: 512
                        type: array
                      initContainerNames:
                        items:
                          type: string
                        maxItems: 10
                        type: array
                      mounts:
                        items:
                          type: string
                        maxItems: 64
                        type: array
                      podLabels:
                        items:
                          type: string
                        maxItems: 64
                        type: array
                      sidecars:
                        items:
                          type: string
                        maxItems: 8
                        type: array
                    type: object
                  podAnnotations:
                    additionalProperties:
                      type: string
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: a key must be a name of at most 63 characters, such as team or example.com/team
                      rule: self.all(k,k.lowerAscii().matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                    - message: may not set platform.shubforge.dev/*, which is the platform's
                      rule: self.all(k,!k.startsWith('platform.shubforge.dev/'))
                  podLabels:
                    additionalProperties:
                      pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                      type: string
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: a key must be a name of at most 63 characters, such as team or example.com/team
                      rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                    - message: may not set platform.shubforge.dev/*, controller-uid or pod-template-hash, which selectors rely on
                      rule: self.all(k,!k.startsWith('platform.shubforge.dev/')&&!(k in ['controller-uid','pod-template-hash']))
                  resources:
                    properties:
                      limits:
                        additionalProperties:
                          minimum: 0
                          not:
                            maxLength: 0
                            maximum: -1
                          pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                          x-kubernetes-preserve-unknown-fields: true
                        maxProperties: 16
                        type: object
                      requests:
                        additionalProperties:
                          minimum: 0
                          not:
                            maxLength: 0
                            maximum: -1
                          pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                          x-kubernetes-preserve-unknown-fields: true
                        maxProperties: 16
                        type: object
                    type: object
                  retries:
                    format: int32
                    minimum: 0
                    type: integer
                  timeoutSeconds:
                    maximum: 2147483647
                    minimum: 1
                    type: integer
                  tolerations:
                    items:
                      properties:
                        effect:
                          enum:
                          - ""
                          - NoSchedule
                          - PreferNoSchedule
                          - NoExecute
                          type: string
                        key:
                          pattern: ^(([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?)?$
                          type: string
                        operator:
                          enum:
                          - ""
                          - Equal
                          - Exists
                          - Gt
                          - Lt
                          type: string
                        tolerationSeconds:
                          type: integer
                        value:
                          pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .operator
                        message: Exists takes no value, and any other operator needs a key
                        rule: self.?operator.orValue('')=='Exists'?self.?value.orValue('')=='':self.?key.orValue('')!=''
                      - fieldPath: .effect
                        message: must be NoExecute with tolerationSeconds
                        rule: '!has(self.tolerationSeconds)||self.?effect.orValue('''')==''NoExecute'''
                    maxItems: 64
                    type: array
                type: object
              priorityClassName:
                description: PriorityClass of the Pods.
                maxLength: 253
                type: string
                x-kubernetes-validations:
                - message: must be lower-case letters, digits, '-' or '.', and start and end with a letter or digit
                  rule: size(self)==0||self.matches('^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$')
              probes:
                description: Health checks of the main container. By default it is ready when a main TCP port accepts connections.
                properties:
                  liveness:
                    description: 'Restarts the container when it fails. Fields: see spec.probes.readiness.'
                    properties:
                      disabled:
                        type: boolean
                      exec:
                        properties:
                          command:
                            items:
                              type: string
                            type: array
                        type: object
                      failureThreshold:
                        format: int32
                        minimum: 0
                        type: integer
                      grpc:
                        properties:
                          port:
                            maximum: 65535
                            minimum: 1
                            type: integer
                          service:
                            type: string
                        type: object
                      httpGet:
                        properties:
                          httpHeaders:
                            items:
                              properties:
                                name:
                                  pattern: ^[-A-Za-z0-9]+$
                                  type: string
                                value:
                                  type: string
                              required:
                              - name
                              - value
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          path:
                            type: string
                          port:
                            maxLength: 15
                            maximum: 65535
                            minimum: 1
                            pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                            x-kubernetes-int-or-string: true
                          scheme:
                            enum:
                            - HTTP
                            - HTTPS
                            type: string
                        type: object
                      initialDelaySeconds:
                        format: int32
                        minimum: 0
                        type: integer
                      periodSeconds:
                        format: int32
                        minimum: 0
                        type: integer
                      successThreshold:
                        format: int32
                        minimum: 0
                        type: integer
                      tcpSocket:
                        properties:
                          port:
                            maxLength: 15
                            maximum: 65535
                            minimum: 1
                            pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                            x-kubernetes-int-or-string: true
                        type: object
                      timeoutSeconds:
                        format: int32
                        minimum: 0
                        type: integer
                    type: object
                    x-kubernetes-validations:
                    - message: may have only one of httpGet, tcpSocket, grpc and exec
                      rule: '[has(self.httpGet),has(self.tcpSocket),has(self.grpc),has(self.exec)].filter(x,x).size()<=1'
                    - fieldPath: .exec.command
                      message: must name a command
                      reason: FieldValueRequired
                      rule: '!has(self.exec)||self.exec.?command[?0].hasValue()'
                  readiness:
                    description: Decides whether the Pod gets traffic.
                    properties:
                      disabled:
                        description: Turns the probe off, the default readiness probe included.
                        type: boolean
                      exec:
                        description: Passes when a command in the container exits with 0.
                        properties:
                          command:
                            items:
                              type: string
                            type: array
                        type: object
                      failureThreshold:
                        description: Failed checks in a row that make a failure. Defaults to 3.
                        format: int32
                        minimum: 0
                        type: integer
                      grpc:
                        description: Passes when the gRPC health service answers SERVING.
                        properties:
                          port:
                            description: Port number. Defaults to the main port.
                            maximum: 65535
                            minimum: 1
                            type: integer
                          service:
                            description: Service to ask about. Defaults to the whole server.
                            type: string
                        type: object
                      httpGet:
                        description: Passes on an HTTP status from 200 to 399.
                        properties:
                          httpHeaders:
                            description: Headers of the request.
                            items:
                              properties:
                                name:
                                  pattern: ^[-A-Za-z0-9]+$
                                  type: string
                                value:
                                  type: string
                              required:
                              - name
                              - value
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          path:
                            description: Path to request. Defaults to `/`.
                            type: string
                          port:
                            description: Number or name of a port of this container. Defaults to the main port.
                            maxLength: 15
                            maximum: 65535
                            minimum: 1
                            pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                            x-kubernetes-int-or-string: true
                          scheme:
                            description: HTTP or HTTPS. Defaults to HTTP.
                            enum:
                            - HTTP
                            - HTTPS
                            type: string
                        type: object
                      initialDelaySeconds:
                        description: Seconds from the container's start to the first check. Defaults to 0.
                        format: int32
                        minimum: 0
                        type: integer
                      periodSeconds:
                        description: Seconds between checks. Defaults to 10.
                        format: int32
                        minimum: 0
                        type: integer
                      successThreshold:
                        description: Passes in a row that end a failure. Defaults to 1, which liveness and startup must keep.
                        format: int32
                        minimum: 0
                        type: integer
                      tcpSocket:
                        description: Passes when a TCP connection opens.
                        properties:
                          port:
                            description: Number or name of a port of this container. Defaults to the main port.
                            maxLength: 15
                            maximum: 65535
                            minimum: 1
                            pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                            x-kubernetes-int-or-string: true
                        type: object
                      timeoutSeconds:
                        description: Seconds that a check may take. Defaults to 1.
                        format: int32
                        minimum: 0
                        type: integer
                    type: object
                    x-kubernetes-validations:
                    - message: may have only one of httpGet, tcpSocket, grpc and exec
                      rule: '[has(self.httpGet),has(self.tcpSocket),has(self.grpc),has(self.exec)].filter(x,x).size()<=1'
                    - fieldPath: .exec.command
                      message: must name a command
                      reason: FieldValueRequired
                      rule: '!has(self.exec)||self.exec.?command[?0].hasValue()'
                  startup:
                    description: 'Holds the other probes back until it passes once. Fields: see spec.probes.readiness.'
                    properties:
                      disabled:
                        type: boolean
                      exec:
                        properties:
                          command:
                            items:
                              type: string
                            type: array
                        type: object
                      failureThreshold:
                        format: int32
                        minimum: 0
                        type: integer
                      grpc:
                        properties:
                          port:
                            maximum: 65535
                            minimum: 1
                            type: integer
                          service:
                            type: string
                        type: object
                      httpGet:
                        properties:
                          httpHeaders:
                            items:
                              properties:
                                name:
                                  pattern: ^[-A-Za-z0-9]+$
                                  type: string
                                value:
                                  type: string
                              required:
                              - name
                              - value
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          path:
                            type: string
                          port:
                            maxLength: 15
                            maximum: 65535
                            minimum: 1
                            pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                            x-kubernetes-int-or-string: true
                          scheme:
                            enum:
                            - HTTP
                            - HTTPS
                            type: string
                        type: object
                      initialDelaySeconds:
                        format: int32
                        minimum: 0
                        type: integer
                      periodSeconds:
                        format: int32
                        minimum: 0
                        type: integer
                      successThreshold:
                        format: int32
                        minimum: 0
                        type: integer
                      tcpSocket:
                        properties:
                          port:
                            maxLength: 15
                            maximum: 65535
                            minimum: 1
                            pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                            x-kubernetes-int-or-string: true
                        type: object
                      timeoutSeconds:
                        format: int32
                        minimum: 0
                        type: integer
                    type: object
                    x-kubernetes-validations:
                    - message: may have only one of httpGet, tcpSocket, grpc and exec
                      rule: '[has(self.httpGet),has(self.tcpSocket),has(self.grpc),has(self.exec)].filter(x,x).size()<=1'
                    - fieldPath: .exec.command
                      message: must name a command
                      reason: FieldValueRequired
                      rule: '!has(self.exec)||self.exec.?command[?0].hasValue()'
                type: object
                x-kubernetes-validations:
                - fieldPath: .liveness.successThreshold
                  message: must be 1
                  rule: self.?liveness.successThreshold.orValue(1)<=1
                - fieldPath: .startup.successThreshold
                  message: must be 1
                  rule: self.?startup.successThreshold.orValue(1)<=1
              replicas:
                default: 1
                description: Number of Pods. Ignored under autoscaling; for none, use suspend.
                format: int32
                minimum: 1
                type: integer
                x-kubernetes-validations:
                - message: 'must be 1 or more; for no Pods, set suspend: true'
                  rule: self>=1
              resources:
                description: CPU, memory and other resources.
                properties:
                  limits:
                    additionalProperties:
                      minimum: 0
                      not:
                        maxLength: 0
                        maximum: -1
                      pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                      x-kubernetes-preserve-unknown-fields: true
                    description: 'The most that the container may use, such as `memory: 256Mi`.'
                    maxProperties: 16
                    type: object
                  requests:
                    additionalProperties:
                      minimum: 0
                      not:
                        maxLength: 0
                        maximum: -1
                      pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                      x-kubernetes-preserve-unknown-fields: true
                    description: 'What the scheduler reserves, such as `cpu: 0.5` or `memory: 128Mi`. Defaults to the limits.'
                    maxProperties: 16
                    type: object
                type: object
              rollout:
                description: How a change replaces the Pods.
                properties:
                  autoRollback:
                    description: Runs the last ready release again when a new one fails its deadline.
                    type: boolean
                  canary:
                    description: Tries a new release on a share of the traffic before it replaces any Pod.
                    properties:
                      steps:
                        description: The steps, in their order. After the last one the release replaces the stable Pods.
                        items:
                          properties:
                            check:
                              description: 'A command that must succeed, or the canary is aborted. It gets the canary''s address as CANARY_URL. Fields: see spec.migration.'
                              properties:
                                args:
                                  items:
                                    type: string
                                  maxItems: 256
                                  type: array
                                command:
                                  items:
                                    type: string
                                  maxItems: 256
                                  type: array
                                env:
                                  items:
                                    properties:
                                      name:
                                        pattern: ^[ -<>-~]+$
                                        type: string
                                      value:
                                        type: string
                                      valueFrom:
                                        maxProperties: 1
                                        minProperties: 1
                                        properties:
                                          configMapKeyRef:
                                            properties:
                                              key:
                                                pattern: ^[-\w.]+$
                                                type: string
                                              name:
                                                maxLength: 253
                                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            - name
                                            type: object
                                          fieldRef:
                                            properties:
                                              apiVersion:
                                                enum:
                                                - v1
                                                type: string
                                              fieldPath:
                                                pattern: ^(metadata[.](name|namespace|uid|(labels|annotations)\['.+'\])|spec[.](nodeName|serviceAccountName)|status[.](hostIP|podIP)s?)$
                                                type: string
                                            required:
                                            - fieldPath
                                            type: object
                                          fileKeyRef:
                                            properties:
                                              key:
                                                pattern: ^[-\w.]+$
                                                type: string
                                              optional:
                                                default: false
                                                type: boolean
                                              path:
                                                type: string
                                              volumeName:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            - volumeName
                                            type: object
                                          resourceFieldRef:
                                            properties:
                                              containerName:
                                                type: string
                                              divisor:
                                                minimum: 0
                                                pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                                x-kubernetes-int-or-string: true
                                              resource:
                                                pattern: ^(limits|requests)[.](cpu|memory|ephemeral-storage|hugepages-.+)$
                                                type: string
                                            required:
                                            - resource
                                            type: object
                                          secretKeyRef:
                                            properties:
                                              key:
                                                pattern: ^[-\w.]+$
                                                type: string
                                              name:
                                                maxLength: 253
                                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            - name
                                            type: object
                                        type: object
                                    required:
                                    - name
                                    type: object
                                    x-kubernetes-validations:
                                    - fieldPath: .valueFrom
                                      message: may not be set together with value
                                      reason: FieldValueForbidden
                                      rule: '!has(self.valueFrom)||self.?value.orValue('''')=='''''
                                  maxItems: 256
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                envFrom:
                                  items:
                                    properties:
                                      configMapRef:
                                        properties:
                                          name:
                                            maxLength: 253
                                            pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      prefix:
                                        pattern: ^[ -<>-~]*$
                                        type: string
                                      secretRef:
                                        properties:
                                          name:
                                            maxLength: 253
                                            pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                            type: string
                                          optional:
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                    type: object
                                    x-kubernetes-validations:
                                    - message: must have exactly one of configMapRef and secretRef
                                      rule: has(self.configMapRef)!=has(self.secretRef)
                                  maxItems: 64
                                  type: array
                                image:
                                  maxLength: 1024
                                  pattern: ^[!-~]*$
                                  type: string
                                nodeSelector:
                                  additionalProperties:
                                    pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                    type: string
                                  maxProperties: 64
                                  type: object
                                  x-kubernetes-validations:
                                  - message: a key must be a name of at most 63 characters, such as team or example.com/team
                                    rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                                omit:
                                  properties:
                                    env:
                                      items:
                                        type: string
                                      maxItems: 512
                                      type: array
                                    initContainerNames:
                                      items:
                                        type: string
                                      maxItems: 10
                                      type: array
                                    mounts:
                                      items:
                                        type: string
                                      maxItems: 64
                                      type: array
                                    podLabels:
                                      items:
                                        type: string
                                      maxItems: 64
                                      type: array
                                    sidecars:
                                      items:
                                        type: string
                                      maxItems: 8
                                      type: array
                                  type: object
                                podAnnotations:
                                  additionalProperties:
                                    type: string
                                  maxProperties: 64
                                  type: object
                                  x-kubernetes-validations:
                                  - message: a key must be a name of at most 63 characters, such as team or example.com/team
                                    rule: self.all(k,k.lowerAscii().matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                                  - message: may not set platform.shubforge.dev/*, which is the platform's
                                    rule: self.all(k,!k.startsWith('platform.shubforge.dev/'))
                                podLabels:
                                  additionalProperties:
                                    pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                    type: string
                                  maxProperties: 64
                                  type: object
                                  x-kubernetes-validations:
                                  - message: a key must be a name of at most 63 characters, such as team or example.com/team
                                    rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                                  - message: may not set platform.shubforge.dev/*, controller-uid or pod-template-hash, which selectors rely on
                                    rule: self.all(k,!k.startsWith('platform.shubforge.dev/')&&!(k in ['controller-uid','pod-template-hash']))
                                resources:
                                  properties:
                                    limits:
                                      additionalProperties:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      maxProperties: 16
                                      type: object
                                    requests:
                                      additionalProperties:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      maxProperties: 16
                                      type: object
                                  type: object
                                retries:
                                  format: int32
                                  minimum: 0
                                  type: integer
                                timeoutSeconds:
                                  maximum: 2147483647
                                  minimum: 1
                                  type: integer
                                tolerations:
                                  items:
                                    properties:
                                      effect:
                                        enum:
                                        - ""
                                        - NoSchedule
                                        - PreferNoSchedule
                                        - NoExecute
                                        type: string
                                      key:
                                        pattern: ^(([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?)?$
                                        type: string
                                      operator:
                                        enum:
                                        - ""
                                        - Equal
                                        - Exists
                                        - Gt
                                        - Lt
                                        type: string
                                      tolerationSeconds:
                                        type: integer
                                      value:
                                        pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                                        type: string
                                    type: object
                                    x-kubernetes-validations:
                                    - fieldPath: .operator
                                      message: Exists takes no value, and any other operator needs a key
                                      rule: self.?operator.orValue('')=='Exists'?self.?value.orValue('')=='':self.?key.orValue('')!=''
                                    - fieldPath: .effect
                                      message: must be NoExecute with tolerationSeconds
                                      rule: '!has(self.tolerationSeconds)||self.?effect.orValue('''')==''NoExecute'''
                                  maxItems: 64
                                  type: array
                              type: object
                            manual:
                              description: Waits for `apphook promote`.
                              type: boolean
                            pauseSeconds:
                              description: Seconds to stay at this weight, from when the traffic has moved.
                              format: int32
                              minimum: 0
                              type: integer
                            weight:
                              description: Percent of the traffic that the canary gets. Defaults to that of the step before, or 0.
                              maximum: 100
                              minimum: 0
                              type: integer
                          type: object
                        maxItems: 16
                        minItems: 1
                        type: array
                    required:
                    - steps
                    type: object
                  maxSurge:
                    description: Extra Pods during a rolling update, as a number or a percentage. Defaults to 25%.
                    maximum: 2147483647
                    minimum: 0
                    pattern: ^(100|[1-9]?[0-9])%$
                    x-kubernetes-int-or-string: true
                  maxUnavailable:
                    description: Pods that may be missing during a rolling update, as a number or a percentage. Defaults to 0.
                    maximum: 2147483647
                    minimum: 0
                    pattern: ^(100|[1-9]?[0-9])%$
                    x-kubernetes-int-or-string: true
                  minReadySeconds:
                    description: Seconds that a Pod must be ready to count as available. Defaults to 0.
                    format: int32
                    minimum: 0
                    type: integer
                  progressDeadlineSeconds:
                    description: Seconds without progress after which a release has failed. Defaults to 600.
                    format: int32
                    minimum: 1
                    type: integer
                  restartOnConfigChange:
                    description: Rolls the Pods when inline files, or a ConfigMap or Secret that they read, change. Defaults to true.
                    type: boolean
                  revisionHistoryLimit:
                    description: Old ReplicaSets to keep. Defaults to 10.
                    format: int32
                    minimum: 0
                    type: integer
                  strategy:
                    description: RollingUpdate, or Recreate to stop all old Pods first. Defaults to RollingUpdate.
                    enum:
                    - RollingUpdate
                    - Recreate
                    type: string
                type: object
                x-kubernetes-validations:
                - fieldPath: .maxSurge
                  message: needs strategy RollingUpdate
                  reason: FieldValueForbidden
                  rule: '!has(self.maxSurge)||!has(self.strategy)||self.strategy==''RollingUpdate'''
                - fieldPath: .maxUnavailable
                  message: needs strategy RollingUpdate
                  reason: FieldValueForbidden
                  rule: '!has(self.maxUnavailable)||!has(self.strategy)||self.strategy==''RollingUpdate'''
                - fieldPath: .maxSurge
                  message: may be 0 only when maxUnavailable is above 0
                  rule: '!has(self.maxSurge)||!(self.maxSurge in [dyn(0),dyn(''0%'')])||has(self.maxUnavailable)&&!(self.maxUnavailable in [dyn(0),dyn(''0%'')])'
                - fieldPath: .progressDeadlineSeconds
                  message: must be above minReadySeconds, and is 600 by default
                  rule: (has(self.progressDeadlineSeconds)?self.progressDeadlineSeconds:600) > (has(self.minReadySeconds)?self.minReadySeconds:0)
                - fieldPath: .canary
                  message: 'needs strategy RollingUpdate: Recreate never runs two versions at once'
                  reason: FieldValueForbidden
                  rule: '!has(self.canary)||!has(self.strategy)||self.strategy==''RollingUpdate'''
              routes:
                description: Addresses outside the cluster that lead to the Service.
                items:
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations of the Ingress or HTTPRoute, as far as the platform allows them.
                      maxProperties: 64
                      type: object
                      x-kubernetes-validations:
                      - message: a key must be a name of at most 63 characters, such as team or example.com/team
                        rule: self.all(k,k.lowerAscii().matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                      - message: may not set platform.shubforge.dev/*, which is the platform's
                        rule: self.all(k,!k.startsWith('platform.shubforge.dev/'))
                    defaultBackend:
                      description: Takes the requests that no other route matches, in place of a host and path.
                      type: boolean
                    gateway:
                      description: Makes the route an HTTPRoute of this Gateway, if the platform allows it.
                      properties:
                        name:
                          description: Name of the Gateway.
                          maxLength: 253
                          minLength: 1
                          type: string
                          x-kubernetes-validations:
                          - message: must be lower-case letters, digits, '-' or '.', and start and end with a letter or digit
                            rule: size(self)==0||self.matches('^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$')
                        namespace:
                          description: Namespace of the Gateway. Defaults to the Application's.
                          maxLength: 63
                          minLength: 1
                          type: string
                          x-kubernetes-validations:
                          - message: must be lower-case letters, digits or '-', and start and end with a letter or digit
                            rule: size(self)==0||self.matches('^[a-z0-9]+(-+[a-z0-9]+)*$')
                      required:
                      - name
                      type: object
                    host:
                      description: Host name, or `*` for every host. Defaults to `<service>.<namespace>.<the platform's domain>`.
                      maxLength: 253
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: must be a lower-case host name such as shop.example.com or *.example.com, with no scheme or port, and not an IP address
                        rule: size(self)==0||self.matches('^([*]|([*][.])?[a-z0-9]+(([.]|-+)[a-z0-9]+)*)$')&&!self.matches('^[0-9]+([.][0-9]+){3}$')
                    ingressClassName:
                      description: Makes the route an Ingress of this class, if the platform allows it.
                      maxLength: 253
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: must be lower-case letters, digits, '-' or '.', and start and end with a letter or digit
                        rule: size(self)==0||self.matches('^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$')
                    path:
                      description: Path, which is a prefix unless pathType says otherwise. Defaults to `/`.
                      maxLength: 1024
                      minLength: 1
                      type: string
                    pathType:
                      description: Prefix, Exact, RegularExpression or ImplementationSpecific. Defaults to Prefix.
                      enum:
                      - Prefix
                      - Exact
                      - RegularExpression
                      - ImplementationSpecific
                      type: string
                    port:
                      description: Name of a TCP port that the Service has. Defaults to the main port.
                      maxLength: 15
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: must be lower-case letters and digits, with at least one letter and with single '-' between them
                        rule: size(self)==0||self.matches('^[a-z0-9](-?[a-z0-9])*$')&&self.matches('[a-z]')
                    sectionName:
                      description: Listener of the Gateway to attach to. Defaults to the platform's choice. An Ingress ignores this.
                      maxLength: 253
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: must be lower-case letters, digits, '-' or '.', and start and end with a letter or digit
                        rule: size(self)==0||self.matches('^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$')
                    tls:
                      description: Serves the host over HTTPS.
                      properties:
                        secretName:
                          description: Secret with the Ingress's certificate. Defaults to `<host>-tls`. A Gateway brings its own and ignores this.
                          maxLength: 253
                          minLength: 1
                          type: string
                          x-kubernetes-validations:
                          - message: must be lower-case letters, digits, '-' or '.', and start and end with a letter or digit
                            rule: size(self)==0||self.matches('^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$')
                      type: object
                  type: object
                  x-kubernetes-validations:
                  - fieldPath: .gateway
                    message: may not be set together with ingressClassName
                    reason: FieldValueForbidden
                    rule: '!has(self.gateway)||!has(self.ingressClassName)'
                  - fieldPath: .defaultBackend
                    message: may not be set together with host, path or pathType
                    reason: FieldValueForbidden
                    rule: '!has(self.defaultBackend)||!self.defaultBackend||!has(self.host)&&!has(self.path)&&!has(self.pathType)'
                  - fieldPath: .path
                    message: must be a URL path that starts with '/', with no query, '//', '.' or '..' segment, or %2F
                    rule: '!has(self.path)||self.?pathType.orValue('''') in [''RegularExpression'',''ImplementationSpecific'']||self.path.matches(''^/([-A-Za-z0-9/._~!$&\''()*+,;=:@]|%[0-9a-fA-F]{2})*$'')&&!self.path.matches(''//|/[.][.]?(/|$)|%2[fF]'')'
                  - fieldPath: .path
                    message: must start with '/', and be ASCII with no space, double quote or unpaired backslash
                    rule: '!has(self.path)||!(self.?pathType.orValue('''') in [''RegularExpression'',''ImplementationSpecific''])||self.path.matches(r''^/([!#-[\]-~]|\\[!#-~])*$'')'
                  - fieldPath: .tls.secretName
                    message: there is no host to name the Secret after
                    reason: FieldValueRequired
                    rule: '!has(self.tls)||has(self.tls.secretName)||!self.?defaultBackend.orValue(false)&&self.?host.orValue('''')!=''*'''
                maxItems: 32
                type: array
                x-kubernetes-validations:
                - message: each host and path may appear only once
                  rule: self.all(a,self.exists_one(b,(has(a.host)?a.host:a.?defaultBackend.orValue(false)?'*':'')==(has(b.host)?b.host:b.?defaultBackend.orValue(false)?'*':'')&&(has(a.path)?a.path:'/')==b.?path.orValue('/')))
                - message: the routes of one host must name the same tls.secretName
                  rule: self.all(a,!has(a.tls)||self.all(b,!has(b.tls)||!((has(a.host)?a.host:a.?defaultBackend.orValue(false)?'*':'')==(has(b.host)?b.host:b.?defaultBackend.orValue(false)?'*':''))||(has(a.tls.secretName)?a.tls.secretName:'')==b.tls.?secretName.orValue('')))
                - message: a host may have at most 16 routes
                  rule: self.all(a,self.filter(b,(has(a.host)?a.host:a.?defaultBackend.orValue(false)?'*':'')==(has(b.host)?b.host:b.?defaultBackend.orValue(false)?'*':'')).size()<=16)
              runtimeClassName:
                description: RuntimeClass of the Pods.
                maxLength: 253
                type: string
                x-kubernetes-validations:
                - message: must be lower-case letters, digits, '-' or '.', and start and end with a letter or digit
                  rule: size(self)==0||self.matches('^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$')
              schedulerName:
                description: Scheduler that places the Pods. Defaults to default-scheduler. Pods stay Pending if no scheduler has this name.
                maxLength: 253
                type: string
                x-kubernetes-validations:
                - message: must be lower-case letters, digits, '-' or '.', and start and end with a letter or digit
                  rule: size(self)==0||self.matches('^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$')
              schedules:
                description: 'Commands that run at set times. Fields: see spec.migration.'
                items:
                  properties:
                    args:
                      items:
                        type: string
                      maxItems: 256
                      type: array
                    command:
                      items:
                        type: string
                      maxItems: 256
                      type: array
                    concurrencyPolicy:
                      description: 'What happens when a run is due and the last has not finished: Forbid, Allow or Replace. Defaults to Forbid.'
                      enum:
                      - Forbid
                      - Allow
                      - Replace
                      type: string
                    env:
                      items:
                        properties:
                          name:
                            pattern: ^[ -<>-~]+$
                            type: string
                          value:
                            type: string
                          valueFrom:
                            maxProperties: 1
                            minProperties: 1
                            properties:
                              configMapKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                                x-kubernetes-map-type: atomic
                              fieldRef:
                                properties:
                                  apiVersion:
                                    enum:
                                    - v1
                                    type: string
                                  fieldPath:
                                    pattern: ^(metadata[.](name|namespace|uid|(labels|annotations)\['.+'\])|spec[.](nodeName|serviceAccountName)|status[.](hostIP|podIP)s?)$
                                    type: string
                                required:
                                - fieldPath
                                type: object
                                x-kubernetes-map-type: atomic
                              fileKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  optional:
                                    default: false
                                    type: boolean
                                  path:
                                    type: string
                                  volumeName:
                                    type: string
                                required:
                                - key
                                - path
                                - volumeName
                                type: object
                                x-kubernetes-map-type: atomic
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    minimum: 0
                                    pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                    x-kubernetes-int-or-string: true
                                  resource:
                                    pattern: ^(limits|requests)[.](cpu|memory|ephemeral-storage|hugepages-.+)$
                                    type: string
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              secretKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                        required:
                        - name
                        type: object
                        x-kubernetes-validations:
                        - fieldPath: .valueFrom
                          message: may not be set together with value
                          reason: FieldValueForbidden
                          rule: '!has(self.valueFrom)||self.?value.orValue('''')=='''''
                      maxItems: 256
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                          prefix:
                            pattern: ^[ -<>-~]*$
                            type: string
                          secretRef:
                            properties:
                              name:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: must have exactly one of configMapRef and secretRef
                          rule: has(self.configMapRef)!=has(self.secretRef)
                      maxItems: 64
                      type: array
                    image:
                      maxLength: 1024
                      pattern: ^[!-~]*$
                      type: string
                    name:
                      description: Name, unique among the workers and schedules. The CronJob is called `<application>-<name>`.
                      maxLength: 61
                      pattern: ^[a-z0-9]+(-+[a-z0-9]+)*$
                      title: lower-case letters, digits or '-', and start and end with a letter or digit
                      type: string
                      x-kubernetes-validations:
                      - message: may not be one of the reserved names main, migrate, post-migrate, run, canary, check
                        rule: '!(self in [''main'',''migrate'',''post-migrate'',''run'',''canary'',''check''])'
                    nodeSelector:
                      additionalProperties:
                        pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                        type: string
                      maxProperties: 64
                      type: object
                      x-kubernetes-validations:
                      - message: a key must be a name of at most 63 characters, such as team or example.com/team
                        rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                    omit:
                      properties:
                        env:
                          items:
                            type: string
                          maxItems: 512
                          type: array
                        initContainerNames:
                          items:
                            type: string
                          maxItems: 10
                          type: array
                        mounts:
                          items:
                            type: string
                          maxItems: 64
                          type: array
                        podLabels:
                          items:
                            type: string
                          maxItems: 64
                          type: array
                        sidecars:
                          items:
                            type: string
                          maxItems: 8
                          type: array
                      type: object
                    podAnnotations:
                      additionalProperties:
                        type: string
                      maxProperties: 64
                      type: object
                      x-kubernetes-validations:
                      - message: a key must be a name of at most 63 characters, such as team or example.com/team
                        rule: self.all(k,k.lowerAscii().matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                      - message: may not set platform.shubforge.dev/*, which is the platform's
                        rule: self.all(k,!k.startsWith('platform.shubforge.dev/'))
                    podLabels:
                      additionalProperties:
                        pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                        type: string
                      maxProperties: 64
                      type: object
                      x-kubernetes-validations:
                      - message: a key must be a name of at most 63 characters, such as team or example.com/team
                        rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                      - message: may not set platform.shubforge.dev/*, controller-uid or pod-template-hash, which selectors rely on
                        rule: self.all(k,!k.startsWith('platform.shubforge.dev/')&&!(k in ['controller-uid','pod-template-hash']))
                    resources:
                      properties:
                        limits:
                          additionalProperties:
                            minimum: 0
                            not:
                              maxLength: 0
                              maximum: -1
                            pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                            x-kubernetes-preserve-unknown-fields: true
                          maxProperties: 16
                          type: object
                        requests:
                          additionalProperties:
                            minimum: 0
                            not:
                              maxLength: 0
                              maximum: -1
                            pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                            x-kubernetes-preserve-unknown-fields: true
                          maxProperties: 16
                          type: object
                      type: object
                    retries:
                      format: int32
                      minimum: 0
                      type: integer
                    schedule:
                      description: When to run, in cron's five fields, such as `0 3 * * *`, or as `@hourly`, `@daily` and the like.
                      maxLength: 128
                      type: string
                      x-kubernetes-validations:
                      - message: must be a cron expression of five fields (minute 0-59, hour 0-23, day 1-31, month 1-12, weekday 0-6), such as '0 3 * * *', or @every 2h, @hourly, @daily, @weekly, @monthly or @yearly
                        rule: self.matches('^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every ([0-9]{1,4}[hms]){1,3})$')||(self.lowerAscii()+' ').matches('^(([*?]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/[1-9][0-9]{0,3})?,)*([*?]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/[1-9][0-9]{0,3})? +(([*?]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/[1-9][0-9]{0,3})?,)*([*?]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/[1-9][0-9]{0,3})? +(([*?]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/[1-9][0-9]{0,3})?,)*([*?]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/[1-9][0-9]{0,3})? +(([*?]|(0?[1-9]|1[0-2])(-(0?[1-9]|1[0-2]))?|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))?)(/[1-9][0-9]{0,3})?,)*([*?]|(0?[1-9]|1[0-2])(-(0?[1-9]|1[0-2]))?|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))?)(/[1-9][0-9]{0,3})? +(([*?]|(0?[0-6])(-(0?[0-6]))?|(sun|mon|tue|wed|thu|fri|sat)(-(sun|mon|tue|wed|thu|fri|sat))?)(/[1-9][0-9]{0,3})?,)*([*?]|(0?[0-6])(-(0?[0-6]))?|(sun|mon|tue|wed|thu|fri|sat)(-(sun|mon|tue|wed|thu|fri|sat))?)(/[1-9][0-9]{0,3})? +$')
                      - message: a range must run from the lower value to the higher
                        rule: '!self.lowerAscii().matches(''(^|[ ,])[1-9][0-9]-0?[0-9]($|[ ,/])|(^|[ ,])0?1-0?[0-0]($|[ ,/])|11-1[0-0]|21-2[0-0]|31-3[0-0]|41-4[0-0]|51-5[0-0]|(^|[ ,])0?2-0?[0-1]($|[ ,/])|12-1[0-1]|22-2[0-1]|32-3[0-1]|42-4[0-1]|52-5[0-1]|2[0-9]-[1-1][0-9]|(^|[ ,])0?3-0?[0-2]($|[ ,/])|13-1[0-2]|23-2[0-2]|33-3[0-2]|43-4[0-2]|53-5[0-2]|3[0-9]-[1-2][0-9]|(^|[ ,])0?4-0?[0-3]($|[ ,/])|14-1[0-3]|24-2[0-3]|34-3[0-3]|44-4[0-3]|54-5[0-3]|4[0-9]-[1-3][0-9]|(^|[ ,])0?5-0?[0-4]($|[ ,/])|15-1[0-4]|25-2[0-4]|35-3[0-4]|45-4[0-4]|55-5[0-4]|5[0-9]-[1-4][0-9]|(^|[ ,])0?6-0?[0-5]($|[ ,/])|16-1[0-5]|26-2[0-5]|36-3[0-5]|46-4[0-5]|56-5[0-5]|(^|[ ,])0?7-0?[0-6]($|[ ,/])|17-1[0-6]|27-2[0-6]|37-3[0-6]|47-4[0-6]|57-5[0-6]|(^|[ ,])0?8-0?[0-7]($|[ ,/])|18-1[0-7]|28-2[0-7]|38-3[0-7]|48-4[0-7]|58-5[0-7]|(^|[ ,])0?9-0?[0-8]($|[ ,/])|19-1[0-8]|29-2[0-8]|39-3[0-8]|49-4[0-8]|59-5[0-8]|feb-(jan)|mar-(jan|feb)|apr-(jan|feb|mar)|may-(jan|feb|mar|apr)|jun-(jan|feb|mar|apr|may)|jul-(jan|feb|mar|apr|may|jun)|aug-(jan|feb|mar|apr|may|jun|jul)|sep-(jan|feb|mar|apr|may|jun|jul|aug)|oct-(jan|feb|mar|apr|may|jun|jul|aug|sep)|nov-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct)|dec-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov)|mon-(sun)|tue-(sun|mon)|wed-(sun|mon|tue)|thu-(sun|mon|tue|wed)|fri-(sun|mon|tue|wed|thu)|sat-(sun|mon|tue|wed|thu|fri)'')'
                    suspend:
                      description: Starts no more runs. One that has started goes on.
                      type: boolean
                    timeZone:
                      description: Time zone of the schedule, such as `Europe/Berlin`. Defaults to that of the cluster's control plane.
                      maxLength: 64
                      type: string
                      x-kubernetes-validations:
                      - message: must be the name of a time zone, such as Europe/Berlin or UTC
                        rule: size(self)==0||self.lowerAscii()!='local'&&self.matches('^[A-Za-z][-A-Za-z0-9_+]{0,13}(/[A-Za-z][-A-Za-z0-9_+]{0,13})*$')&&timestamp(0).getHours(self)>=0
                    timeoutSeconds:
                      maximum: 2147483647
                      minimum: 1
                      type: integer
                    tolerations:
                      items:
                        properties:
                          effect:
                            enum:
                            - ""
                            - NoSchedule
                            - PreferNoSchedule
                            - NoExecute
                            type: string
                          key:
                            pattern: ^(([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?)?$
                            type: string
                          operator:
                            enum:
                            - ""
                            - Equal
                            - Exists
                            - Gt
                            - Lt
                            type: string
                          tolerationSeconds:
                            type: integer
                          value:
                            pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - fieldPath: .operator
                          message: Exists takes no value, and any other operator needs a key
                          rule: self.?operator.orValue('')=='Exists'?self.?value.orValue('')=='':self.?key.orValue('')!=''
                        - fieldPath: .effect
                          message: must be NoExecute with tolerationSeconds
                          rule: '!has(self.tolerationSeconds)||self.?effect.orValue('''')==''NoExecute'''
                      maxItems: 64
                      type: array
                  required:
                  - name
                  - schedule
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              security:
                description: Who the Pods run as, and what the main container may do.
                properties:
                  allowPrivilegeEscalation:
                    description: Whether this container's processes may gain privileges. Always false under the restricted profile.
                    type: boolean
                  capabilities:
                    description: Linux capabilities to add to and drop from this container.
                    properties:
                      add:
                        items:
                          type: string
                        maxItems: 64
                        type: array
                      drop:
                        items:
                          type: string
                        type: array
                    type: object
                  fsGroup:
                    description: Group that owns the mounted volumes.
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                  fsGroupChangePolicy:
                    description: 'Always or OnRootMismatch: when a volume''s ownership is set to fsGroup. Defaults to Always.'
                    enum:
                    - Always
                    - OnRootMismatch
                    type: string
                  profile:
                    description: '`baseline` or `restricted`, for every container. Defaults to baseline; the platform may raise it.'
                    enum:
                    - baseline
                    - restricted
                    type: string
                  readOnlyRootFilesystem:
                    description: Makes this container's root file system read-only.
                    type: boolean
                  runAsGroup:
                    description: Group ID to run as. Defaults to the image's.
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                  runAsNonRoot:
                    description: Refuses to start as root. Always true under the restricted profile.
                    type: boolean
                  runAsUser:
                    description: User ID to run as. Defaults to the image's.
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                  supplementalGroups:
                    description: More groups of every container's process.
                    items:
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                    type: array
                type: object
              service:
                description: Name, type and other options of the Service.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations on the Service.
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: a key must be a name of at most 63 characters, such as team or example.com/team
                      rule: self.all(k,k.lowerAscii().matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                    - message: may not set platform.shubforge.dev/*, which is the platform's
                      rule: self.all(k,!k.startsWith('platform.shubforge.dev/'))
                  clusterIP:
                    description: None makes the Service headless. An existing Service cannot change this.
                    enum:
                    - None
                    type: string
                  externalTrafficPolicy:
                    description: Local keeps the client's address, for NodePort and LoadBalancer. Defaults to Cluster.
                    enum:
                    - Cluster
                    - Local
                    type: string
                  internalTrafficPolicy:
                    description: Local keeps traffic from inside the cluster on its node. Defaults to Cluster.
                    enum:
                    - Cluster
                    - Local
                    type: string
                  ipFamilies:
                    description: IPv4, IPv6 or both. Defaults to the cluster's first. An existing Service cannot change the first.
                    items:
                      enum:
                      - IPv4
                      - IPv6
                      type: string
                    maxItems: 2
                    type: array
                    x-kubernetes-validations:
                    - message: each family may appear only once
                      rule: size(self) < 2||self[0]!=self[1]
                  ipFamilyPolicy:
                    description: SingleStack, PreferDualStack or RequireDualStack. By default it follows ipFamilies. Without either, a Service stays as it is.
                    enum:
                    - SingleStack
                    - PreferDualStack
                    - RequireDualStack
                    type: string
                  labels:
                    additionalProperties:
                      pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                      type: string
                    description: More labels on the Service.
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: a key must be a name of at most 63 characters, such as team or example.com/team
                      rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                    - message: may not set platform.shubforge.dev/*, controller-uid or pod-template-hash, which selectors rely on
                      rule: self.all(k,!k.startsWith('platform.shubforge.dev/')&&!(k in ['controller-uid','pod-template-hash']))
                  loadBalancerClass:
                    description: Implementation of a LoadBalancer. Defaults to the cloud's. An existing LoadBalancer cannot change it.
                    maxLength: 317
                    type: string
                    x-kubernetes-validations:
                    - message: must be a name such as h2c, or one with a domain such as kubernetes.io/h2c
                      rule: size(self)==0||self.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$')
                  loadBalancerIP:
                    description: Address to ask for, if the LoadBalancer's implementation reads this field.
                    maxLength: 45
                    type: string
                    x-kubernetes-validations:
                    - message: must be an IP address
                      rule: isIP(self)
                  loadBalancerSourceRanges:
                    description: CIDRs that may reach a LoadBalancer. Defaults to all.
                    items:
                      maxLength: 43
                      type: string
                      x-kubernetes-validations:
                      - message: must be a network in its shortest form, such as 10.0.0.0/8 or 2001:db8::/32
                        rule: isCIDR(self)&&string(cidr(self).masked())==self
                    maxItems: 256
                    type: array
                  name:
                    description: Name of the Service. Defaults to the Application's.
                    maxLength: 63
                    type: string
                    x-kubernetes-validations:
                    - message: must be at most 63 lower-case letters, digits or '-', start with a letter and end with a letter or digit
                      rule: size(self)==0||self.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
                  publishNotReadyAddresses:
                    description: Sends traffic to Pods that are not ready, too.
                    type: boolean
                  sessionAffinity:
                    description: ClientIP sends each client to the same Pod. Defaults to None.
                    enum:
                    - None
                    - ClientIP
                    type: string
                  trafficDistribution:
                    description: Prefers Pods near the client.
                    enum:
                    - PreferClose
                    - PreferSameZone
                    - PreferSameNode
                    type: string
                  type:
                    description: ClusterIP, NodePort or LoadBalancer. Defaults to ClusterIP.
                    enum:
                    - ClusterIP
                    - NodePort
                    - LoadBalancer
                    type: string
                type: object
                x-kubernetes-validations:
                - fieldPath: .externalTrafficPolicy
                  message: needs type NodePort or LoadBalancer
                  reason: FieldValueForbidden
                  rule: '!has(self.externalTrafficPolicy)||has(self.type)&&self.type!=''ClusterIP'''
                - fieldPath: .loadBalancerSourceRanges
                  message: needs type LoadBalancer
                  reason: FieldValueForbidden
                  rule: '!has(self.loadBalancerSourceRanges)||size(self.loadBalancerSourceRanges)==0||self.?type.orValue(''ClusterIP'')==''LoadBalancer'''
                - fieldPath: .loadBalancerClass
                  message: needs type LoadBalancer
                  reason: FieldValueForbidden
                  rule: '!has(self.loadBalancerClass)||self.?type.orValue(''ClusterIP'')==''LoadBalancer'''
                - fieldPath: .loadBalancerIP
                  message: needs type LoadBalancer
                  reason: FieldValueForbidden
                  rule: '!has(self.loadBalancerIP)||self.?type.orValue(''ClusterIP'')==''LoadBalancer'''
                - fieldPath: .clusterIP
                  message: needs type ClusterIP
                  reason: FieldValueForbidden
                  rule: '!has(self.clusterIP)||!has(self.type)||self.type==''ClusterIP'''
                - fieldPath: .ipFamilyPolicy
                  message: may not be SingleStack with two ipFamilies
                  rule: '!has(self.ipFamilies)||size(self.ipFamilies) < 2||!has(self.ipFamilyPolicy)||self.ipFamilyPolicy!=''SingleStack'''
              serviceAccount:
                description: The Pods' identity. By default they have the namespace's `default` account and no token.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations of a created account, such as a cloud identity.
                    maxProperties: 64
                    type: object
                    x-kubernetes-validations:
                    - message: a key must be a name of at most 63 characters, such as team or example.com/team
                      rule: self.all(k,k.lowerAscii().matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                    - message: may not set platform.shubforge.dev/*, which is the platform's
                      rule: self.all(k,!k.startsWith('platform.shubforge.dev/'))
                  automountToken:
                    description: Whether the Pods get the account's token. Defaults to true for a named or created account.
                    type: boolean
                  create:
                    description: Creates the account, owned by the Application.
                    type: boolean
                  name:
                    description: Name of the account. Defaults to the Application's name when it is created, and to `default` otherwise.
                    maxLength: 253
                    type: string
                    x-kubernetes-validations:
                    - message: must be lower-case letters, digits, '-' or '.', and start and end with a letter or digit
                      rule: size(self)==0||self.matches('^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$')
                type: object
                x-kubernetes-validations:
                - fieldPath: .annotations
                  message: 'needs create: true, since an existing account is left as it is'
                  reason: FieldValueForbidden
                  rule: '!has(self.annotations)||size(self.annotations)==0||has(self.create)&&self.create'
                - fieldPath: .name
                  message: 'the account named default exists already: choose another name, or leave create out'
                  rule: '!has(self.create)||!self.create||!has(self.name)||self.name!=''default'''
              sidecars:
                description: 'Containers that start before the init containers and run beside the main one. Fields: see spec.'
                items:
                  properties:
                    args:
                      items:
                        type: string
                      maxItems: 256
                      type: array
                    command:
                      items:
                        type: string
                      maxItems: 256
                      type: array
                    env:
                      items:
                        properties:
                          name:
                            pattern: ^[ -<>-~]+$
                            type: string
                          value:
                            type: string
                          valueFrom:
                            maxProperties: 1
                            minProperties: 1
                            properties:
                              configMapKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                                x-kubernetes-map-type: atomic
                              fieldRef:
                                properties:
                                  apiVersion:
                                    enum:
                                    - v1
                                    type: string
                                  fieldPath:
                                    pattern: ^(metadata[.](name|namespace|uid|(labels|annotations)\['.+'\])|spec[.](nodeName|serviceAccountName)|status[.](hostIP|podIP)s?)$
                                    type: string
                                required:
                                - fieldPath
                                type: object
                                x-kubernetes-map-type: atomic
                              fileKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  optional:
                                    default: false
                                    type: boolean
                                  path:
                                    type: string
                                  volumeName:
                                    type: string
                                required:
                                - key
                                - path
                                - volumeName
                                type: object
                                x-kubernetes-map-type: atomic
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    minimum: 0
                                    pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                    x-kubernetes-int-or-string: true
                                  resource:
                                    pattern: ^(limits|requests)[.](cpu|memory|ephemeral-storage|hugepages-.+)$
                                    type: string
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              secretKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                        required:
                        - name
                        type: object
                        x-kubernetes-validations:
                        - fieldPath: .valueFrom
                          message: may not be set together with value
                          reason: FieldValueForbidden
                          rule: '!has(self.valueFrom)||self.?value.orValue('''')=='''''
                      maxItems: 512
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                          prefix:
                            pattern: ^[ -<>-~]*$
                            type: string
                          secretRef:
                            properties:
                              name:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: must have exactly one of configMapRef and secretRef
                          rule: has(self.configMapRef)!=has(self.secretRef)
                      maxItems: 64
                      type: array
                    image:
                      maxLength: 1024
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: must name an image, such as nginx:1.27, with no spaces
                        rule: self.matches('^[!-~]+$')
                    imagePullPolicy:
                      enum:
                      - Always
                      - IfNotPresent
                      - Never
                      type: string
                    lifecycle:
                      properties:
                        postStart:
                          maxProperties: 1
                          minProperties: 1
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  minItems: 1
                                  type: array
                              required:
                              - command
                              type: object
                            httpGet:
                              properties:
                                host:
                                  type: string
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        pattern: ^[-A-Za-z0-9]+$
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                path:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  type: string
                                scheme:
                                  enum:
                                  - HTTP
                                  - HTTPS
                                  type: string
                              required:
                              - port
                              type: object
                            sleep:
                              properties:
                                seconds:
                                  maximum: 2147483647
                                  minimum: 0
                                  type: integer
                              required:
                              - seconds
                              type: object
                            tcpSocket:
                              properties:
                                host:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                              required:
                              - port
                              type: object
                          type: object
                        preStop:
                          maxProperties: 1
                          minProperties: 1
                          properties:
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  minItems: 1
                                  type: array
                              required:
                              - command
                              type: object
                            httpGet:
                              properties:
                                host:
                                  type: string
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        pattern: ^[-A-Za-z0-9]+$
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                path:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                                protocol:
                                  type: string
                                scheme:
                                  enum:
                                  - HTTP
                                  - HTTPS
                                  type: string
                              required:
                              - port
                              type: object
                            sleep:
                              properties:
                                seconds:
                                  maximum: 2147483647
                                  minimum: 0
                                  type: integer
                              required:
                              - seconds
                              type: object
                            tcpSocket:
                              properties:
                                host:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                              required:
                              - port
                              type: object
                          type: object
                        stopSignal:
                          type: string
                      type: object
                    mounts:
                      items:
                        properties:
                          configMap:
                            properties:
                              defaultMode:
                                maximum: 511
                                minimum: 0
                                type: integer
                              defaultUser:
                                type: integer
                              items:
                                items:
                                  properties:
                                    key:
                                      type: string
                                    mode:
                                      maximum: 511
                                      minimum: 0
                                      type: integer
                                    path:
                                      pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                      type: string
                                    user:
                                      type: integer
                                  required:
                                  - key
                                  - path
                                  type: object
                                type: array
                              name:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                            x-kubernetes-map-type: atomic
                          csi:
                            properties:
                              driver:
                                pattern: ^[A-Za-z0-9]+(([.]|-+)[A-Za-z0-9]+)*$
                                type: string
                              fsType:
                                type: string
                              nodePublishSecretRef:
                                properties:
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                required:
                                - name
                                type: object
                                x-kubernetes-map-type: atomic
                              readOnly:
                                type: boolean
                              volumeAttributes:
                                additionalProperties:
                                  type: string
                                type: object
                            required:
                            - driver
                            type: object
                          emptyDir:
                            properties:
                              medium:
                                type: string
                              mode:
                                format: int32
                                type: integer
                              sizeLimit:
                                minimum: 0
                                pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                x-kubernetes-int-or-string: true
                            type: object
                          files:
                            additionalProperties:
                              type: string
                            maxProperties: 64
                            minProperties: 1
                            type: object
                            x-kubernetes-validations:
                            - message: a file name must be at most 253 letters, digits, '-', '_' or '.', and may not be '.' or start with '..'
                              rule: self.all(name,size(name)<=253&&name.matches('^[-._a-zA-Z0-9]+$')&&name!='.'&&!name.startsWith('..'))
                          mountPath:
                            maxLength: 1024
                            type: string
                            x-kubernetes-validations:
                            - message: must be an absolute path, such as /etc/app
                              rule: self.startsWith('/')
                          name:
                            maxLength: 63
                            minLength: 1
                            type: string
                            x-kubernetes-validations:
                            - message: may not start with mount-, which is kept for unnamed mounts
                              rule: '!self.startsWith(''mount-'')'
                            - message: must be lower-case letters, digits or '-', and start and end with a letter or digit
                              rule: size(self)==0||self.matches('^[a-z0-9]+(-+[a-z0-9]+)*$')
                          persistentVolumeClaim:
                            properties:
                              claimName:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              readOnly:
                                type: boolean
                            required:
                            - claimName
                            type: object
                          projected:
                            properties:
                              defaultMode:
                                maximum: 511
                                minimum: 0
                                type: integer
                              defaultUser:
                                type: integer
                              sources:
                                items:
                                  maxProperties: 1
                                  minProperties: 1
                                  properties:
                                    clusterTrustBundle:
                                      properties:
                                        labelSelector:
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
                                        name:
                                          type: string
                                        optional:
                                          type: boolean
                                        path:
                                          pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                          type: string
                                        signerName:
                                          type: string
                                        user:
                                          type: integer
                                      required:
                                      - path
                                      type: object
                                    configMap:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              mode:
                                                maximum: 511
                                                minimum: 0
                                                type: integer
                                              path:
                                                pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                                type: string
                                              user:
                                                type: integer
                                            required:
                                            - key
                                            - path
                                            type: object
                                          type: array
                                        name:
                                          maxLength: 253
                                          pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                          type: string
                                        optional:
                                          type: boolean
                                      required:
                                      - name
                                      type: object
                                    downwardAPI:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              fieldRef:
                                                properties:
                                                  apiVersion:
                                                    type: string
                                                  fieldPath:
                                                    type: string
                                                required:
                                                - fieldPath
                                                type: object
                                              mode:
                                                maximum: 511
                                                minimum: 0
                                                type: integer
                                              path:
                                                pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                                type: string
                                              resourceFieldRef:
                                                properties:
                                                  containerName:
                                                    type: string
                                                  divisor:
                                                    minimum: 0
                                                    pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                                    x-kubernetes-int-or-string: true
                                                  resource:
                                                    type: string
                                                required:
                                                - resource
                                                type: object
                                              user:
                                                type: integer
                                            required:
                                            - path
                                            type: object
                                          type: array
                                      type: object
                                    podCertificate:
                                      properties:
                                        certificateChainPath:
                                          type: string
                                        credentialBundlePath:
                                          type: string
                                        keyPath:
                                          type: string
                                        keyType:
                                          type: string
                                        maxExpirationSeconds:
                                          format: int32
                                          type: integer
                                        signerName:
                                          type: string
                                        user:
                                          type: integer
                                        userAnnotations:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      required:
                                      - keyType
                                      - signerName
                                      type: object
                                    secret:
                                      properties:
                                        items:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              mode:
                                                maximum: 511
                                                minimum: 0
                                                type: integer
                                              path:
                                                pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                                type: string
                                              user:
                                                type: integer
                                            required:
                                            - key
                                            - path
                                            type: object
                                          type: array
                                        name:
                                          maxLength: 253
                                          pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                          type: string
                                        optional:
                                          type: boolean
                                      required:
                                      - name
                                      type: object
                                    serviceAccountToken:
                                      properties:
                                        audience:
                                          type: string
                                        expirationSeconds:
                                          maximum: 4294967296
                                          minimum: 600
                                          type: integer
                                        path:
                                          pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                          type: string
                                        user:
                                          type: integer
                                      required:
                                      - path
                                      type: object
                                  type: object
                                type: array
                            type: object
                          readOnly:
                            type: boolean
                          secret:
                            properties:
                              defaultMode:
                                maximum: 511
                                minimum: 0
                                type: integer
                              defaultUser:
                                type: integer
                              items:
                                items:
                                  properties:
                                    key:
                                      type: string
                                    mode:
                                      maximum: 511
                                      minimum: 0
                                      type: integer
                                    path:
                                      pattern: ^([.]?[^/.][^/]*|[.])(/([.]?[^/.][^/]*|[.]|[.][.][^/]+)?)*$
                                      type: string
                                    user:
                                      type: integer
                                  required:
                                  - key
                                  - path
                                  type: object
                                type: array
                              optional:
                                type: boolean
                              secretName:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                            required:
                            - secretName
                            type: object
                          subPath:
                            maxLength: 1024
                            type: string
                            x-kubernetes-validations:
                            - message: must be a relative path without '..'
                              rule: '!self.matches(''^/|(^|/)[.][.](/|$)'')'
                        required:
                        - mountPath
                        type: object
                        x-kubernetes-validations:
                        - message: must have exactly one source (files, configMap, secret, persistentVolumeClaim, emptyDir, projected or csi), or only the name of another mount
                          rule: '[has(self.files),has(self.configMap),has(self.secret),has(self.persistentVolumeClaim),has(self.emptyDir),has(self.projected),has(self.csi)].filter(x,x).size() in (has(self.name)?[0,1]:[1])'
                        - fieldPath: .subPath
                          message: must be the name of one of the files
                          rule: '!has(self.files)||!has(self.subPath)||size(self.subPath)==0||self.subPath in self.files'
                      maxItems: 20
                      type: array
                      x-kubernetes-list-map-keys:
                      - mountPath
                      x-kubernetes-list-type: map
                    name:
                      description: Name, unique among all containers.
                      maxLength: 63
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: must be lower-case letters, digits or '-', and start and end with a letter or digit
                        rule: size(self)==0||self.matches('^[a-z0-9]+(-+[a-z0-9]+)*$')
                    ports:
                      description: 'Ports of this container. Each needs a name. Fields: see spec.port.'
                      items:
                        properties:
                          appProtocol:
                            maxLength: 317
                            type: string
                            x-kubernetes-validations:
                            - message: must be a name such as h2c, or one with a domain such as kubernetes.io/h2c
                              rule: size(self)==0||self.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$')
                          containerPort:
                            maximum: 65535
                            minimum: 1
                            type: integer
                            x-kubernetes-validations:
                            - message: must be from 1 to 65535
                              rule: self>=1&&self<=65535
                          expose:
                            type: boolean
                          name:
                            maxLength: 15
                            minLength: 1
                            type: string
                            x-kubernetes-validations:
                            - message: must be lower-case letters and digits, with at least one letter and with single '-' between them
                              rule: size(self)==0||self.matches('^[a-z0-9](-?[a-z0-9])*$')&&self.matches('[a-z]')
                          nodePort:
                            maximum: 65535
                            minimum: 1
                            type: integer
                          protocol:
                            enum:
                            - TCP
                            - UDP
                            - SCTP
                            type: string
                          servicePort:
                            maximum: 65535
                            minimum: 1
                            type: integer
                        required:
                        - containerPort
                        type: object
                        x-kubernetes-validations:
                        - fieldPath: .name
                          message: every port but the main one needs a name
                          reason: FieldValueRequired
                          rule: has(self.name)
                      maxItems: 16
                      type: array
                    probes:
                      description: 'Health checks. There are none by default, and their port defaults to this container''s first. Fields: see spec.probes.'
                      properties:
                        liveness:
                          properties:
                            disabled:
                              type: boolean
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            grpc:
                              properties:
                                port:
                                  maximum: 65535
                                  minimum: 1
                                  type: integer
                                service:
                                  type: string
                              type: object
                            httpGet:
                              properties:
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        pattern: ^[-A-Za-z0-9]+$
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                path:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                                scheme:
                                  enum:
                                  - HTTP
                                  - HTTPS
                                  type: string
                              type: object
                            initialDelaySeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            periodSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            successThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            tcpSocket:
                              properties:
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                              type: object
                            timeoutSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                          type: object
                          x-kubernetes-validations:
                          - message: may have only one of httpGet, tcpSocket, grpc and exec
                            rule: '[has(self.httpGet),has(self.tcpSocket),has(self.grpc),has(self.exec)].filter(x,x).size()<=1'
                          - fieldPath: .exec.command
                            message: must name a command
                            reason: FieldValueRequired
                            rule: '!has(self.exec)||self.exec.?command[?0].hasValue()'
                        readiness:
                          properties:
                            disabled:
                              type: boolean
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            grpc:
                              properties:
                                port:
                                  maximum: 65535
                                  minimum: 1
                                  type: integer
                                service:
                                  type: string
                              type: object
                            httpGet:
                              properties:
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        pattern: ^[-A-Za-z0-9]+$
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                path:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                                scheme:
                                  enum:
                                  - HTTP
                                  - HTTPS
                                  type: string
                              type: object
                            initialDelaySeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            periodSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            successThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            tcpSocket:
                              properties:
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                              type: object
                            timeoutSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                          type: object
                          x-kubernetes-validations:
                          - message: may have only one of httpGet, tcpSocket, grpc and exec
                            rule: '[has(self.httpGet),has(self.tcpSocket),has(self.grpc),has(self.exec)].filter(x,x).size()<=1'
                          - fieldPath: .exec.command
                            message: must name a command
                            reason: FieldValueRequired
                            rule: '!has(self.exec)||self.exec.?command[?0].hasValue()'
                        startup:
                          properties:
                            disabled:
                              type: boolean
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            grpc:
                              properties:
                                port:
                                  maximum: 65535
                                  minimum: 1
                                  type: integer
                                service:
                                  type: string
                              type: object
                            httpGet:
                              properties:
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        pattern: ^[-A-Za-z0-9]+$
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                path:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                                scheme:
                                  enum:
                                  - HTTP
                                  - HTTPS
                                  type: string
                              type: object
                            initialDelaySeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            periodSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            successThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            tcpSocket:
                              properties:
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                              type: object
                            timeoutSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                          type: object
                          x-kubernetes-validations:
                          - message: may have only one of httpGet, tcpSocket, grpc and exec
                            rule: '[has(self.httpGet),has(self.tcpSocket),has(self.grpc),has(self.exec)].filter(x,x).size()<=1'
                          - fieldPath: .exec.command
                            message: must name a command
                            reason: FieldValueRequired
                            rule: '!has(self.exec)||self.exec.?command[?0].hasValue()'
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .liveness.successThreshold
                        message: must be 1
                        rule: self.?liveness.successThreshold.orValue(1)<=1
                      - fieldPath: .startup.successThreshold
                        message: must be 1
                        rule: self.?startup.successThreshold.orValue(1)<=1
                    resources:
                      properties:
                        limits:
                          additionalProperties:
                            minimum: 0
                            not:
                              maxLength: 0
                              maximum: -1
                            pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                            x-kubernetes-preserve-unknown-fields: true
                          maxProperties: 16
                          type: object
                        requests:
                          additionalProperties:
                            minimum: 0
                            not:
                              maxLength: 0
                              maximum: -1
                            pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                            x-kubernetes-preserve-unknown-fields: true
                          maxProperties: 16
                          type: object
                      type: object
                    security:
                      description: 'What this container may do, and whom it runs as if not the Pod''s user. Fields: see spec.security.'
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              maxItems: 64
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                      type: object
                    workingDir:
                      type: string
                  required:
                  - image
                  - name
                  type: object
                  x-kubernetes-validations:
                  - fieldPath: .probes.readiness
                    message: needs exec or a port number, since the container has no port to default to
                    reason: FieldValueRequired
                    rule: self.?probes.?readiness.optMap(p,p.?disabled.orValue(false)||self.?ports[?0].hasValue()||has(p.exec)||p.?httpGet.port.hasValue()||p.?tcpSocket.port.hasValue()||p.?grpc.port.hasValue()).orValue(true)
                  - fieldPath: .probes.readiness.httpGet.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?readiness.optMap(p,p.?disabled.orValue(false)||type(p.?httpGet.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.httpGet.port))).orValue(true)
                  - fieldPath: .probes.readiness.tcpSocket.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?readiness.optMap(p,p.?disabled.orValue(false)||type(p.?tcpSocket.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.tcpSocket.port))).orValue(true)
                  - fieldPath: .probes.liveness
                    message: needs exec or a port number, since the container has no port to default to
                    reason: FieldValueRequired
                    rule: self.?probes.?liveness.optMap(p,p.?disabled.orValue(false)||self.?ports[?0].hasValue()||has(p.exec)||p.?httpGet.port.hasValue()||p.?tcpSocket.port.hasValue()||p.?grpc.port.hasValue()).orValue(true)
                  - fieldPath: .probes.liveness.httpGet.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?liveness.optMap(p,p.?disabled.orValue(false)||type(p.?httpGet.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.httpGet.port))).orValue(true)
                  - fieldPath: .probes.liveness.tcpSocket.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?liveness.optMap(p,p.?disabled.orValue(false)||type(p.?tcpSocket.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.tcpSocket.port))).orValue(true)
                  - fieldPath: .probes.startup
                    message: needs exec or a port number, since the container has no port to default to
                    reason: FieldValueRequired
                    rule: self.?probes.?startup.optMap(p,p.?disabled.orValue(false)||self.?ports[?0].hasValue()||has(p.exec)||p.?httpGet.port.hasValue()||p.?tcpSocket.port.hasValue()||p.?grpc.port.hasValue()).orValue(true)
                  - fieldPath: .probes.startup.httpGet.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?startup.optMap(p,p.?disabled.orValue(false)||type(p.?httpGet.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.httpGet.port))).orValue(true)
                  - fieldPath: .probes.startup.tcpSocket.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?startup.optMap(p,p.?disabled.orValue(false)||type(p.?tcpSocket.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.tcpSocket.port))).orValue(true)
                maxItems: 8
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              suspend:
                description: Runs no Pods, starts no migration or scheduled run, and keeps everything else.
                type: boolean
              terminationGracePeriodSeconds:
                description: Seconds that the process has to stop. Defaults to 30. The default preStop sleep comes on top.
                maximum: 2147483647
                minimum: 0
                type: integer
              tolerations:
                description: Node taints that the Pods tolerate.
                items:
                  properties:
                    effect:
                      enum:
                      - ""
                      - NoSchedule
                      - PreferNoSchedule
                      - NoExecute
                      type: string
                    key:
                      pattern: ^(([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?)?$
                      type: string
                    operator:
                      enum:
                      - ""
                      - Equal
                      - Exists
                      - Gt
                      - Lt
                      type: string
                    tolerationSeconds:
                      type: integer
                    value:
                      pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                      type: string
                  type: object
                  x-kubernetes-validations:
                  - fieldPath: .operator
                    message: Exists takes no value, and any other operator needs a key
                    rule: self.?operator.orValue('')=='Exists'?self.?value.orValue('')=='':self.?key.orValue('')!=''
                  - fieldPath: .effect
                    message: must be NoExecute with tolerationSeconds
                    rule: '!has(self.tolerationSeconds)||self.?effect.orValue('''')==''NoExecute'''
                maxItems: 64
                type: array
              topologySpreadConstraints:
                description: Replaces the scheduler's own soft spread over nodes and zones. A constraint with no labelSelector counts this Application's Pods.
                items:
                  properties:
                    labelSelector:
                      properties:
                        matchExpressions:
                          items:
                            properties:
                              key:
                                pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                                type: string
                              operator:
                                enum:
                                - In
                                - NotIn
                                - Exists
                                - DoesNotExist
                                - Gt
                                - Lt
                                type: string
                              values:
                                items:
                                  type: string
                                type: array
                            required:
                            - key
                            - operator
                            type: object
                            x-kubernetes-validations:
                            - fieldPath: .values
                              message: must be empty for Exists and DoesNotExist, and only for those
                              rule: self.?values[?0].hasValue()!=(self.operator in ['Exists','DoesNotExist'])
                          type: array
                        matchLabels:
                          additionalProperties:
                            pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                            type: string
                          type: object
                      type: object
                      x-kubernetes-map-type: atomic
                    matchLabelKeys:
                      items:
                        type: string
                      type: array
                    maxSkew:
                      maximum: 2147483647
                      minimum: 1
                      type: integer
                    minDomains:
                      maximum: 2147483647
                      minimum: 1
                      type: integer
                    nodeAffinityPolicy:
                      enum:
                      - Honor
                      - Ignore
                      type: string
                    nodeTaintsPolicy:
                      enum:
                      - Honor
                      - Ignore
                      type: string
                    topologyKey:
                      pattern: ^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$
                      type: string
                    whenUnsatisfiable:
                      enum:
                      - DoNotSchedule
                      - ScheduleAnyway
                      type: string
                  required:
                  - maxSkew
                  - topologyKey
                  - whenUnsatisfiable
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - topologyKey
                - whenUnsatisfiable
                x-kubernetes-list-type: map
              workers:
                description: 'More Deployments of the same release, which take no traffic. Fields: see spec.migration.'
                items:
                  properties:
                    args:
                      items:
                        type: string
                      maxItems: 256
                      type: array
                    autoscaling:
                      description: 'Scales this worker''s Pods with their load, in place of replicas. Fields: see spec.autoscaling.'
                      properties:
                        behavior:
                          properties:
                            scaleDown:
                              properties:
                                policies:
                                  items:
                                    properties:
                                      periodSeconds:
                                        maximum: 1800
                                        minimum: 1
                                        type: integer
                                      type:
                                        enum:
                                        - Pods
                                        - Percent
                                        type: string
                                      value:
                                        maximum: 2147483647
                                        minimum: 1
                                        type: integer
                                    required:
                                    - periodSeconds
                                    - type
                                    - value
                                    type: object
                                  type: array
                                selectPolicy:
                                  enum:
                                  - Max
                                  - Min
                                  - Disabled
                                  type: string
                                stabilizationWindowSeconds:
                                  maximum: 3600
                                  minimum: 0
                                  type: integer
                                tolerance:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                            scaleUp:
                              properties:
                                policies:
                                  items:
                                    properties:
                                      periodSeconds:
                                        maximum: 1800
                                        minimum: 1
                                        type: integer
                                      type:
                                        enum:
                                        - Pods
                                        - Percent
                                        type: string
                                      value:
                                        maximum: 2147483647
                                        minimum: 1
                                        type: integer
                                    required:
                                    - periodSeconds
                                    - type
                                    - value
                                    type: object
                                  type: array
                                selectPolicy:
                                  enum:
                                  - Max
                                  - Min
                                  - Disabled
                                  type: string
                                stabilizationWindowSeconds:
                                  maximum: 3600
                                  minimum: 0
                                  type: integer
                                tolerance:
                                  minimum: 0
                                  not:
                                    maxLength: 0
                                    maximum: -1
                                  pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        cpuUtilization:
                          format: int32
                          minimum: 1
                          type: integer
                        maxReplicas:
                          format: int32
                          minimum: 1
                          type: integer
                        memoryUtilization:
                          format: int32
                          minimum: 1
                          type: integer
                        metrics:
                          items:
                            maxProperties: 2
                            properties:
                              containerResource:
                                properties:
                                  container:
                                    type: string
                                  name:
                                    type: string
                                  target:
                                    maxProperties: 2
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        minimum: 1
                                        type: integer
                                      averageValue:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    required:
                                    - type
                                    type: object
                                required:
                                - container
                                - name
                                - target
                                type: object
                              external:
                                properties:
                                  metric:
                                    properties:
                                      name:
                                        type: string
                                      selector:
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
                                    required:
                                    - name
                                    type: object
                                  target:
                                    maxProperties: 2
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        minimum: 1
                                        type: integer
                                      averageValue:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    required:
                                    - type
                                    type: object
                                required:
                                - metric
                                - target
                                type: object
                              object:
                                properties:
                                  describedObject:
                                    properties:
                                      apiVersion:
                                        type: string
                                      kind:
                                        type: string
                                      name:
                                        type: string
                                    required:
                                    - kind
                                    - name
                                    type: object
                                  metric:
                                    properties:
                                      name:
                                        type: string
                                      selector:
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
                                    required:
                                    - name
                                    type: object
                                  target:
                                    maxProperties: 2
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        minimum: 1
                                        type: integer
                                      averageValue:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    required:
                                    - type
                                    type: object
                                required:
                                - describedObject
                                - metric
                                - target
                                type: object
                              pods:
                                properties:
                                  metric:
                                    properties:
                                      name:
                                        type: string
                                      selector:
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
                                    required:
                                    - name
                                    type: object
                                  target:
                                    maxProperties: 2
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        minimum: 1
                                        type: integer
                                      averageValue:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    required:
                                    - type
                                    type: object
                                required:
                                - metric
                                - target
                                type: object
                              resource:
                                properties:
                                  name:
                                    type: string
                                  target:
                                    maxProperties: 2
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        minimum: 1
                                        type: integer
                                      averageValue:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        minimum: 0
                                        not:
                                          maxLength: 0
                                          maximum: -1
                                        pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    required:
                                    - type
                                    type: object
                                required:
                                - name
                                - target
                                type: object
                              type:
                                enum:
                                - Resource
                                - ContainerResource
                                - Pods
                                - Object
                                - External
                                type: string
                            required:
                            - type
                            type: object
                          maxItems: 16
                          type: array
                        minReplicas:
                          format: int32
                          minimum: 1
                          type: integer
                      required:
                      - maxReplicas
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .minReplicas
                        message: must be at most maxReplicas
                        rule: '!has(self.minReplicas)||self.minReplicas<=self.maxReplicas'
                    command:
                      items:
                        type: string
                      maxItems: 256
                      type: array
                    disruptionBudget:
                      description: 'How many of this worker''s Pods a drain may take at once. The Application''s is not inherited. Fields: see spec.disruptionBudget.'
                      properties:
                        disabled:
                          type: boolean
                        maxUnavailable:
                          maximum: 2147483647
                          minimum: 0
                          pattern: ^(100|[1-9]?[0-9])%$
                          x-kubernetes-int-or-string: true
                        minAvailable:
                          maximum: 2147483647
                          minimum: 0
                          pattern: ^(100|[1-9]?[0-9])%$
                          x-kubernetes-int-or-string: true
                        unhealthyPodEvictionPolicy:
                          enum:
                          - AlwaysAllow
                          - IfHealthyBudget
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .minAvailable
                        message: may not be set together with maxUnavailable
                        reason: FieldValueForbidden
                        rule: '!has(self.minAvailable)||!has(self.maxUnavailable)'
                    env:
                      items:
                        properties:
                          name:
                            pattern: ^[ -<>-~]+$
                            type: string
                          value:
                            type: string
                          valueFrom:
                            maxProperties: 1
                            minProperties: 1
                            properties:
                              configMapKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                                x-kubernetes-map-type: atomic
                              fieldRef:
                                properties:
                                  apiVersion:
                                    enum:
                                    - v1
                                    type: string
                                  fieldPath:
                                    pattern: ^(metadata[.](name|namespace|uid|(labels|annotations)\['.+'\])|spec[.](nodeName|serviceAccountName)|status[.](hostIP|podIP)s?)$
                                    type: string
                                required:
                                - fieldPath
                                type: object
                                x-kubernetes-map-type: atomic
                              fileKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  optional:
                                    default: false
                                    type: boolean
                                  path:
                                    type: string
                                  volumeName:
                                    type: string
                                required:
                                - key
                                - path
                                - volumeName
                                type: object
                                x-kubernetes-map-type: atomic
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    minimum: 0
                                    pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                                    x-kubernetes-int-or-string: true
                                  resource:
                                    pattern: ^(limits|requests)[.](cpu|memory|ephemeral-storage|hugepages-.+)$
                                    type: string
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              secretKeyRef:
                                properties:
                                  key:
                                    pattern: ^[-\w.]+$
                                    type: string
                                  name:
                                    maxLength: 253
                                    pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                - name
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                        required:
                        - name
                        type: object
                        x-kubernetes-validations:
                        - fieldPath: .valueFrom
                          message: may not be set together with value
                          reason: FieldValueForbidden
                          rule: '!has(self.valueFrom)||self.?value.orValue('''')=='''''
                      maxItems: 256
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                          prefix:
                            pattern: ^[ -<>-~]*$
                            type: string
                          secretRef:
                            properties:
                              name:
                                maxLength: 253
                                pattern: ^[a-z0-9]+(([.]|-+)[a-z0-9]+)*$
                                type: string
                              optional:
                                type: boolean
                            required:
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: must have exactly one of configMapRef and secretRef
                          rule: has(self.configMapRef)!=has(self.secretRef)
                      maxItems: 64
                      type: array
                    externalScaling:
                      description: Leaves the number of Pods to an outside scaler, such as KEDA. It starts at replicas.
                      type: boolean
                    image:
                      maxLength: 1024
                      pattern: ^[!-~]*$
                      type: string
                    name:
                      description: Name, unique among the workers and schedules. The Deployment is called `<application>-<name>`.
                      maxLength: 61
                      pattern: ^[a-z0-9]+(-+[a-z0-9]+)*$
                      type: string
                      x-kubernetes-validations:
                      - message: may not be one of the reserved names main, migrate, post-migrate, run, canary, check
                        rule: '!(self in [''main'',''migrate'',''post-migrate'',''run'',''canary'',''check''])'
                    nodeSelector:
                      additionalProperties:
                        pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                        type: string
                      maxProperties: 64
                      type: object
                      x-kubernetes-validations:
                      - message: a key must be a name of at most 63 characters, such as team or example.com/team
                        rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                    omit:
                      properties:
                        env:
                          items:
                            type: string
                          maxItems: 512
                          type: array
                        initContainerNames:
                          items:
                            type: string
                          maxItems: 10
                          type: array
                        mounts:
                          items:
                            type: string
                          maxItems: 64
                          type: array
                        podLabels:
                          items:
                            type: string
                          maxItems: 64
                          type: array
                        sidecars:
                          items:
                            type: string
                          maxItems: 8
                          type: array
                      type: object
                    podAnnotations:
                      additionalProperties:
                        type: string
                      maxProperties: 64
                      type: object
                      x-kubernetes-validations:
                      - message: a key must be a name of at most 63 characters, such as team or example.com/team
                        rule: self.all(k,k.lowerAscii().matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                      - message: may not set platform.shubforge.dev/*, which is the platform's
                        rule: self.all(k,!k.startsWith('platform.shubforge.dev/'))
                    podLabels:
                      additionalProperties:
                        pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                        type: string
                      maxProperties: 64
                      type: object
                      x-kubernetes-validations:
                      - message: a key must be a name of at most 63 characters, such as team or example.com/team
                        rule: self.all(k,k.matches(r'^([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?$'))
                      - message: may not set platform.shubforge.dev/*, controller-uid or pod-template-hash, which selectors rely on
                        rule: self.all(k,!k.startsWith('platform.shubforge.dev/')&&!(k in ['controller-uid','pod-template-hash']))
                    ports:
                      description: Ports that the worker listens on, such as one for metrics. No Service leads to them.
                      items:
                        properties:
                          containerPort:
                            description: Port that the container listens on.
                            maximum: 65535
                            minimum: 1
                            type: integer
                          name:
                            description: Name of the port.
                            maxLength: 15
                            minLength: 1
                            type: string
                            x-kubernetes-validations:
                            - message: must be lower-case letters and digits, with at least one letter and with single '-' between them
                              rule: size(self)==0||self.matches('^[a-z0-9](-?[a-z0-9])*$')&&self.matches('[a-z]')
                          protocol:
                            description: TCP, UDP or SCTP. Defaults to TCP.
                            enum:
                            - TCP
                            - UDP
                            - SCTP
                            type: string
                        required:
                        - containerPort
                        - name
                        type: object
                      maxItems: 16
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                      x-kubernetes-validations:
                      - message: each containerPort may appear only once
                        rule: self.all(p,self.exists_one(q,q.containerPort==p.containerPort))
                    probes:
                      description: 'Health checks. None are inherited, and their port defaults to this worker''s first. Fields: see spec.probes.'
                      properties:
                        liveness:
                          properties:
                            disabled:
                              type: boolean
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            grpc:
                              properties:
                                port:
                                  maximum: 65535
                                  minimum: 1
                                  type: integer
                                service:
                                  type: string
                              type: object
                            httpGet:
                              properties:
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        pattern: ^[-A-Za-z0-9]+$
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                path:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                                scheme:
                                  enum:
                                  - HTTP
                                  - HTTPS
                                  type: string
                              type: object
                            initialDelaySeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            periodSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            successThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            tcpSocket:
                              properties:
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                              type: object
                            timeoutSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                          type: object
                          x-kubernetes-validations:
                          - message: may have only one of httpGet, tcpSocket, grpc and exec
                            rule: '[has(self.httpGet),has(self.tcpSocket),has(self.grpc),has(self.exec)].filter(x,x).size()<=1'
                          - fieldPath: .exec.command
                            message: must name a command
                            reason: FieldValueRequired
                            rule: '!has(self.exec)||self.exec.?command[?0].hasValue()'
                        readiness:
                          properties:
                            disabled:
                              type: boolean
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            grpc:
                              properties:
                                port:
                                  maximum: 65535
                                  minimum: 1
                                  type: integer
                                service:
                                  type: string
                              type: object
                            httpGet:
                              properties:
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        pattern: ^[-A-Za-z0-9]+$
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                path:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                                scheme:
                                  enum:
                                  - HTTP
                                  - HTTPS
                                  type: string
                              type: object
                            initialDelaySeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            periodSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            successThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            tcpSocket:
                              properties:
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                              type: object
                            timeoutSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                          type: object
                          x-kubernetes-validations:
                          - message: may have only one of httpGet, tcpSocket, grpc and exec
                            rule: '[has(self.httpGet),has(self.tcpSocket),has(self.grpc),has(self.exec)].filter(x,x).size()<=1'
                          - fieldPath: .exec.command
                            message: must name a command
                            reason: FieldValueRequired
                            rule: '!has(self.exec)||self.exec.?command[?0].hasValue()'
                        startup:
                          properties:
                            disabled:
                              type: boolean
                            exec:
                              properties:
                                command:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            failureThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            grpc:
                              properties:
                                port:
                                  maximum: 65535
                                  minimum: 1
                                  type: integer
                                service:
                                  type: string
                              type: object
                            httpGet:
                              properties:
                                httpHeaders:
                                  items:
                                    properties:
                                      name:
                                        pattern: ^[-A-Za-z0-9]+$
                                        type: string
                                      value:
                                        type: string
                                    required:
                                    - name
                                    - value
                                    type: object
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                path:
                                  type: string
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                                scheme:
                                  enum:
                                  - HTTP
                                  - HTTPS
                                  type: string
                              type: object
                            initialDelaySeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            periodSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                            successThreshold:
                              format: int32
                              minimum: 0
                              type: integer
                            tcpSocket:
                              properties:
                                port:
                                  maxLength: 15
                                  maximum: 65535
                                  minimum: 1
                                  pattern: ^(\d+-)*\d*[a-z](-?[a-z0-9])*$
                                  x-kubernetes-int-or-string: true
                              type: object
                            timeoutSeconds:
                              format: int32
                              minimum: 0
                              type: integer
                          type: object
                          x-kubernetes-validations:
                          - message: may have only one of httpGet, tcpSocket, grpc and exec
                            rule: '[has(self.httpGet),has(self.tcpSocket),has(self.grpc),has(self.exec)].filter(x,x).size()<=1'
                          - fieldPath: .exec.command
                            message: must name a command
                            reason: FieldValueRequired
                            rule: '!has(self.exec)||self.exec.?command[?0].hasValue()'
                      type: object
                      x-kubernetes-validations:
                      - fieldPath: .liveness.successThreshold
                        message: must be 1
                        rule: self.?liveness.successThreshold.orValue(1)<=1
                      - fieldPath: .startup.successThreshold
                        message: must be 1
                        rule: self.?startup.successThreshold.orValue(1)<=1
                    replicas:
                      description: Number of Pods, which may be 0. Defaults to 1. Ignored under autoscaling.
                      format: int32
                      minimum: 0
                      type: integer
                    resources:
                      properties:
                        limits:
                          additionalProperties:
                            minimum: 0
                            not:
                              maxLength: 0
                              maximum: -1
                            pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                            x-kubernetes-preserve-unknown-fields: true
                          maxProperties: 16
                          type: object
                        requests:
                          additionalProperties:
                            minimum: 0
                            not:
                              maxLength: 0
                              maximum: -1
                            pattern: ^[+]?(\d{1,20}([.]\d{0,20})?|[.]\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d\d?)?$
                            x-kubernetes-preserve-unknown-fields: true
                          maxProperties: 16
                          type: object
                      type: object
                    strategy:
                      description: Replaces rollout.strategy. Use Recreate for a worker of which only one may ever run.
                      enum:
                      - RollingUpdate
                      - Recreate
                      type: string
                    terminationGracePeriodSeconds:
                      description: Replaces terminationGracePeriodSeconds.
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                    tolerations:
                      items:
                        properties:
                          effect:
                            enum:
                            - ""
                            - NoSchedule
                            - PreferNoSchedule
                            - NoExecute
                            type: string
                          key:
                            pattern: ^(([a-z0-9]+(([.]|-+)[a-z0-9]+)*/)?[^\W_]([-\w.]{0,61}[^\W_])?)?$
                            type: string
                          operator:
                            enum:
                            - ""
                            - Equal
                            - Exists
                            - Gt
                            - Lt
                            type: string
                          tolerationSeconds:
                            type: integer
                          value:
                            pattern: ^([^\W_]([-\w.]{0,61}[^\W_])?)?$
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - fieldPath: .operator
                          message: Exists takes no value, and any other operator needs a key
                          rule: self.?operator.orValue('')=='Exists'?self.?value.orValue('')=='':self.?key.orValue('')!=''
                        - fieldPath: .effect
                          message: must be NoExecute with tolerationSeconds
                          rule: '!has(self.tolerationSeconds)||self.?effect.orValue('''')==''NoExecute'''
                      maxItems: 64
                      type: array
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - fieldPath: .externalScaling
                    message: may not be set together with autoscaling
                    reason: FieldValueForbidden
                    rule: '!has(self.autoscaling)||!has(self.externalScaling)||!self.externalScaling'
                  - fieldPath: .probes.readiness
                    message: needs exec or a port number, since the container has no port to default to
                    reason: FieldValueRequired
                    rule: self.?probes.?readiness.optMap(p,p.?disabled.orValue(false)||self.?ports[?0].hasValue()||has(p.exec)||p.?httpGet.port.hasValue()||p.?tcpSocket.port.hasValue()||p.?grpc.port.hasValue()).orValue(true)
                  - fieldPath: .probes.readiness.httpGet.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?readiness.optMap(p,p.?disabled.orValue(false)||type(p.?httpGet.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.httpGet.port))).orValue(true)
                  - fieldPath: .probes.readiness.tcpSocket.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?readiness.optMap(p,p.?disabled.orValue(false)||type(p.?tcpSocket.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.tcpSocket.port))).orValue(true)
                  - fieldPath: .probes.liveness
                    message: needs exec or a port number, since the container has no port to default to
                    reason: FieldValueRequired
                    rule: self.?probes.?liveness.optMap(p,p.?disabled.orValue(false)||self.?ports[?0].hasValue()||has(p.exec)||p.?httpGet.port.hasValue()||p.?tcpSocket.port.hasValue()||p.?grpc.port.hasValue()).orValue(true)
                  - fieldPath: .probes.liveness.httpGet.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?liveness.optMap(p,p.?disabled.orValue(false)||type(p.?httpGet.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.httpGet.port))).orValue(true)
                  - fieldPath: .probes.liveness.tcpSocket.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?liveness.optMap(p,p.?disabled.orValue(false)||type(p.?tcpSocket.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.tcpSocket.port))).orValue(true)
                  - fieldPath: .probes.startup
                    message: needs exec or a port number, since the container has no port to default to
                    reason: FieldValueRequired
                    rule: self.?probes.?startup.optMap(p,p.?disabled.orValue(false)||self.?ports[?0].hasValue()||has(p.exec)||p.?httpGet.port.hasValue()||p.?tcpSocket.port.hasValue()||p.?grpc.port.hasValue()).orValue(true)
                  - fieldPath: .probes.startup.httpGet.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?startup.optMap(p,p.?disabled.orValue(false)||type(p.?httpGet.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.httpGet.port))).orValue(true)
                  - fieldPath: .probes.startup.tcpSocket.port
                    message: must be a number, or the name of one of this container's ports
                    rule: self.?probes.?startup.optMap(p,p.?disabled.orValue(false)||type(p.?tcpSocket.port.orValue(0))==int||(has(self.ports)&&self.ports.exists(q,has(q.name)&&q.name==p.tcpSocket.port))).orValue(true)
                maxItems: 16
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              workingDir:
                description: Replaces the image's working directory.
                type: string
            required:
            - image
            type: object
            x-kubernetes-validations:
            - fieldPath: .additionalPorts
              message: needs spec.port, the main port
              reason: FieldValueForbidden
              rule: has(self.port)||!has(self.additionalPorts)||size(self.additionalPorts)==0
            - fieldPath: .service
              message: 'needs spec.port: a worker has no Service'
              reason: FieldValueForbidden
              rule: has(self.port)||!has(self.service)
            - fieldPath: .routes
              message: 'needs spec.port: a worker has no Service to route to'
              reason: FieldValueForbidden
              rule: has(self.port)||!has(self.routes)||size(self.routes)==0
            - fieldPath: .dnsConfig.nameservers
              message: dnsPolicy None needs a name server
              reason: FieldValueRequired
              rule: '!has(self.dnsPolicy)||self.dnsPolicy!=''None''||has(self.dnsConfig)&&has(self.dnsConfig.nameservers)&&size(self.dnsConfig.nameservers) > 0'
            - fieldPath: .externalScaling
              message: may not be set together with autoscaling
              reason: FieldValueForbidden
              rule: '!has(self.autoscaling)||!has(self.externalScaling)||!self.externalScaling'
            - fieldPath: .additionalPorts
              message: port names must be unique, and the main port's is http unless it has another
              rule: (!has(self.additionalPorts)||self.additionalPorts.all(p,!(has(p.name))||!(has(self.port)&&p.name==self.port.?name.orValue('http'))&&self.additionalPorts.exists_one(q,p.name==q.?name.orValue(''))))
            - fieldPath: .sidecars
              message: port names must be unique, and the main port's is http unless it has another
              rule: (!has(self.sidecars)||self.sidecars.all(c,(!has(c.ports)||c.ports.all(p,!(has(p.name))||!(has(self.port)&&p.name==self.port.?name.orValue('http'))&&!(has(self.additionalPorts)&&self.additionalPorts.exists(q,p.name==q.?name.orValue('')))&&c.ports.exists_one(q,p.name==q.?name.orValue(''))&&self.sidecars.exists_one(o,(has(o.ports)&&o.ports.exists(q,p.name==q.?name.orValue(''))))))))
            - fieldPath: .additionalPorts
              message: each containerPort may appear only once, even as TCP and UDP, because Metacontroller's dynamic apply cannot update such a pair
              rule: (!has(self.additionalPorts)||self.additionalPorts.all(p,!(true)||!(has(self.port)&&p.containerPort==self.port.containerPort)&&self.additionalPorts.exists_one(q,p.containerPort==q.containerPort)))
            - fieldPath: .sidecars
              message: each containerPort may appear only once, even as TCP and UDP, because Metacontroller's dynamic apply cannot update such a pair
              rule: (!has(self.sidecars)||self.sidecars.all(c,(!has(c.ports)||c.ports.all(p,!(true)||!(has(self.port)&&p.containerPort==self.port.containerPort)&&!(has(self.additionalPorts)&&self.additionalPorts.exists(q,p.containerPort==q.containerPort))&&c.ports.exists_one(q,p.containerPort==q.containerPort)&&self.sidecars.exists_one(o,(has(o.ports)&&o.ports.exists(q,p.containerPort==q.containerPort)))))))
            - fieldPath: .additionalPorts
              message: each servicePort (by default the containerPort) may appear only once, even as TCP and UDP, because Metacontroller's dynamic apply cannot update such a pair
              rule: (!has(self.additionalPorts)||self.additionalPorts.all(p,!(has(self.port)&&p.?expose.orValue(true))||!(has(self.port)&&p.?servicePort.orValue(p.containerPort)==self.port.?servicePort.orValue(self.port.containerPort)&&true)&&self.additionalPorts.exists_one(q,p.?servicePort.orValue(p.containerPort)==q.?servicePort.orValue(q.containerPort)&&has(self.port)&&q.?expose.orValue(true))))
            - fieldPath: .sidecars
              message: each servicePort (by default the containerPort) may appear only once, even as TCP and UDP, because Metacontroller's dynamic apply cannot update such a pair
              rule: (!has(self.sidecars)||self.sidecars.all(c,(!has(c.ports)||c.ports.all(p,!(has(self.port)&&p.?expose.orValue(true))||!(has(self.port)&&p.?servicePort.orValue(p.containerPort)==self.port.?servicePort.orValue(self.port.containerPort)&&true)&&!(has(self.additionalPorts)&&self.additionalPorts.exists(q,p.?servicePort.orValue(p.containerPort)==q.?servicePort.orValue(q.containerPort)&&has(self.port)&&q.?expose.orValue(true)))&&c.ports.exists_one(q,p.?servicePort.orValue(p.containerPort)==q.?servicePort.orValue(q.containerPort)&&has(self.port)&&q.?expose.orValue(true))&&self.sidecars.exists_one(o,(has(o.ports)&&o.ports.exists(q,p.?servicePort.orValue(p.containerPort)==q.?servicePort.orValue(q.containerPort)&&has(self.port)&&q.?expose.orValue(true))))))))
            - fieldPath: .additionalPorts
              message: each nodePort may appear only once
              rule: (!has(self.additionalPorts)||self.additionalPorts.all(p,!(has(p.nodePort))||!(has(self.port)&&has(self.port.nodePort)&&p.nodePort==self.port.nodePort)&&self.additionalPorts.exists_one(q,has(q.nodePort)&&p.nodePort==q.nodePort)))
            - fieldPath: .sidecars
              message: each nodePort may appear only once
              rule: (!has(self.sidecars)||self.sidecars.all(c,(!has(c.ports)||c.ports.all(p,!(has(p.nodePort))||!(has(self.port)&&has(self.port.nodePort)&&p.nodePort==self.port.nodePort)&&!(has(self.additionalPorts)&&self.additionalPorts.exists(q,has(q.nodePort)&&p.nodePort==q.nodePort))&&c.ports.exists_one(q,has(q.nodePort)&&p.nodePort==q.nodePort)&&self.sidecars.exists_one(o,(has(o.ports)&&o.ports.exists(q,has(q.nodePort)&&p.nodePort==q.nodePort)))))))
            - fieldPath: .port.nodePort
              message: a nodePort needs an exposed port and service.type NodePort or LoadBalancer
              rule: '!has(self.port)||!has(self.port.nodePort)||self.?service.type.orValue(''ClusterIP'')!=''ClusterIP'''
            - fieldPath: .additionalPorts
              message: a nodePort needs an exposed port and service.type NodePort or LoadBalancer
              rule: (!has(self.additionalPorts)||self.additionalPorts.all(p,!has(p.nodePort)||has(self.port)&&p.?expose.orValue(true)&&self.?service.type.orValue('ClusterIP')!='ClusterIP'))
            - fieldPath: .sidecars
              message: a nodePort needs an exposed port and service.type NodePort or LoadBalancer
              rule: (!has(self.sidecars)||self.sidecars.all(c,(!has(c.ports)||c.ports.all(p,!has(p.nodePort)||has(self.port)&&p.?expose.orValue(true)&&self.?service.type.orValue('ClusterIP')!='ClusterIP'))))
            - fieldPath: .routes
              message: a route's port must be the name of a TCP port that the Service has, and is the main port by default
              rule: '!has(self.port)||(!has(self.routes)||self.routes.all(r,has(r.port)?r.port==self.port.?name.orValue(''http'')&&self.port.?protocol.orValue(''TCP'')==''TCP''&&true||(has(self.additionalPorts)&&self.additionalPorts.exists(q,r.port==q.?name.orValue('''')&&q.?protocol.orValue(''TCP'')==''TCP''&&has(self.port)&&q.?expose.orValue(true)))||(has(self.sidecars)&&self.sidecars.exists(c,(has(c.ports)&&c.ports.exists(q,r.port==q.?name.orValue('''')&&q.?protocol.orValue(''TCP'')==''TCP''&&has(self.port)&&q.?expose.orValue(true))))):self.port.?protocol.orValue(''TCP'')==''TCP''))'
            - fieldPath: .probes.readiness
              message: needs exec or a port number, since the container has no port to default to
              reason: FieldValueRequired
              rule: self.?probes.?readiness.optMap(p,p.?disabled.orValue(false)||has(self.port)||has(p.exec)||p.?httpGet.port.hasValue()||p.?tcpSocket.port.hasValue()||p.?grpc.port.hasValue()).orValue(true)
            - fieldPath: .probes.readiness.httpGet.port
              message: must be a number, or the name of one of this container's ports
              rule: self.?probes.?readiness.optMap(p,p.?disabled.orValue(false)||type(p.?httpGet.port.orValue(0))==int||has(self.port)&&self.port.?name.orValue('http')==p.httpGet.port||(has(self.additionalPorts)&&self.additionalPorts.exists(q,has(q.name)&&q.name==p.httpGet.port))).orValue(true)
            - fieldPath: .probes.readiness.tcpSocket.port
              message: must be a number, or the name of one of this container's ports
              rule: self.?probes.?readiness.optMap(p,p.?disabled.orValue(false)||type(p.?tcpSocket.port.orValue(0))==int||has(self.port)&&self.port.?name.orValue('http')==p.tcpSocket.port||(has(self.additionalPorts)&&self.additionalPorts.exists(q,has(q.name)&&q.name==p.tcpSocket.port))).orValue(true)
            - fieldPath: .probes.liveness
              message: needs exec or a port number, since the container has no port to default to
              reason: FieldValueRequired
              rule: self.?probes.?liveness.optMap(p,p.?disabled.orValue(false)||has(self.port)||has(p.exec)||p.?httpGet.port.hasValue()||p.?tcpSocket.port.hasValue()||p.?grpc.port.hasValue()).orValue(true)
            - fieldPath: .probes.liveness.httpGet.port
              message: must be a number, or the name of one of this container's ports
              rule: self.?probes.?liveness.optMap(p,p.?disabled.orValue(false)||type(p.?httpGet.port.orValue(0))==int||has(self.port)&&self.port.?name.orValue('http')==p.httpGet.port||(has(self.additionalPorts)&&self.additionalPorts.exists(q,has(q.name)&&q.name==p.httpGet.port))).orValue(true)
            - fieldPath: .probes.liveness.tcpSocket.port
              message: must be a number, or the name of one of this container's ports
              rule: self.?probes.?liveness.optMap(p,p.?disabled.orValue(false)||type(p.?tcpSocket.port.orValue(0))==int||has(self.port)&&self.port.?name.orValue('http')==p.tcpSocket.port||(has(self.additionalPorts)&&self.additionalPorts.exists(q,has(q.name)&&q.name==p.tcpSocket.port))).orValue(true)
            - fieldPath: .probes.startup
              message: needs exec or a port number, since the container has no port to default to
              reason: FieldValueRequired
              rule: self.?probes.?startup.optMap(p,p.?disabled.orValue(false)||has(self.port)||has(p.exec)||p.?httpGet.port.hasValue()||p.?tcpSocket.port.hasValue()||p.?grpc.port.hasValue()).orValue(true)
            - fieldPath: .probes.startup.httpGet.port
              message: must be a number, or the name of one of this container's ports
              rule: self.?probes.?startup.optMap(p,p.?disabled.orValue(false)||type(p.?httpGet.port.orValue(0))==int||has(self.port)&&self.port.?name.orValue('http')==p.httpGet.port||(has(self.additionalPorts)&&self.additionalPorts.exists(q,has(q.name)&&q.name==p.httpGet.port))).orValue(true)
            - fieldPath: .probes.startup.tcpSocket.port
              message: must be a number, or the name of one of this container's ports
              rule: self.?probes.?startup.optMap(p,p.?disabled.orValue(false)||type(p.?tcpSocket.port.orValue(0))==int||has(self.port)&&self.port.?name.orValue('http')==p.tcpSocket.port||(has(self.additionalPorts)&&self.additionalPorts.exists(q,has(q.name)&&q.name==p.tcpSocket.port))).orValue(true)
            - fieldPath: .initContainers
              message: container names must be unique, and the main container's is application unless containerName is set
              rule: (!has(self.initContainers)||self.initContainers.all(c,c.name!=(has(self.containerName)?self.containerName:'application')))
            - fieldPath: .sidecars
              message: container names must be unique, and the main container's is application unless containerName is set
              rule: (!has(self.sidecars)||self.sidecars.all(c,c.name!=(has(self.containerName)?self.containerName:'application')&&(!has(self.initContainers)||self.initContainers.all(o,o.name!=c.name))))
            - fieldPath: .lifecycle.postStart.sleep.seconds
              message: must be at most terminationGracePeriodSeconds, which is 30 by default
              rule: self.?lifecycle.postStart.sleep.seconds.orValue(0)<=self.?terminationGracePeriodSeconds.orValue(30)
            - fieldPath: .lifecycle.preStop.sleep.seconds
              message: must be at most terminationGracePeriodSeconds, which is 30 by default
              rule: self.?lifecycle.preStop.sleep.seconds.orValue(0)<=self.?terminationGracePeriodSeconds.orValue(30)
            - fieldPath: .rollout.strategy
              message: 'must be set when a persistentVolumeClaim is mounted: Recreate, or RollingUpdate if two Pods can share the volume'
              reason: FieldValueRequired
              rule: has(self.rollout)&&has(self.rollout.strategy)||!((has(self.mounts)&&self.mounts.exists(m,has(m.persistentVolumeClaim)))||(has(self.initContainers)&&self.initContainers.exists(o,(has(o.mounts)&&o.mounts.exists(m,has(m.persistentVolumeClaim)))))||(has(self.sidecars)&&self.sidecars.exists(o,(has(o.mounts)&&o.mounts.exists(m,has(m.persistentVolumeClaim))))))
            - fieldPath: .mounts
              message: a mount with no source must have the name of a mount that has one
              rule: (!has(self.mounts)||self.mounts.all(m,!has(m.name)||(has(m.emptyDir)||has(m.files)||has(m.configMap)||has(m.secret)||has(m.persistentVolumeClaim)||has(m.projected)||has(m.csi))||(has(self.mounts)&&self.mounts.exists(n,has(n.name)&&n.name==m.name&&(has(n.emptyDir)||has(n.files)||has(n.configMap)||has(n.secret)||has(n.persistentVolumeClaim)||has(n.projected)||has(n.csi))))||(has(self.initContainers)&&self.initContainers.exists(o,(has(o.mounts)&&o.mounts.exists(n,has(n.name)&&n.name==m.name&&(has(n.emptyDir)||has(n.files)||has(n.configMap)||has(n.secret)||has(n.persistentVolumeClaim)||has(n.projected)||has(n.csi))))))||(has(self.sidecars)&&self.sidecars.exists(o,(has(o.mounts)&&o.mounts.exists(n,has(n.name)&&n.name==m.name&&(has(n.emptyDir)||has(n.files)||has(n.configMap)||has(n.secret)||has(n.persistentVolumeClaim)||has(n.projected)||has(n.csi))))))))
            - fieldPath: .initContainers
              message: a mount with no source must have the name of a mount that has one
              rule: (!has(self.initContainers)||self.initContainers.all(c,(!has(c.mounts)||c.mounts.all(m,!has(m.name)||(has(m.emptyDir)||has(m.files)||has(m.configMap)||has(m.secret)||has(m.persistentVolumeClaim)||has(m.projected)||has(m.csi))||(has(self.mounts)&&self.mounts.exists(n,has(n.name)&&n.name==m.name&&(has(n.emptyDir)||has(n.files)||has(n.configMap)||has(n.secret)||has(n.persistentVolumeClaim)||has(n.projected)||has(n.csi))))||(has(self.initContainers)&&self.initContainers.exists(o,(has(o.mounts)&&o.mounts.exists(n,has(n.name)&&n.name==m.name&&(has(n.emptyDir)||has(n.files)||has(n.configMap)||has(n.secret)||has(n.persistentVolumeClaim)||has(n.projected)||has(n.csi))))))||(has(self.sidecars)&&self.sidecars.exists(o,(has(o.mounts)&&o.mounts.exists(n,has(n.name)&&n.name==m.name&&(has(n.emptyDir)||has(n.files)||has(n.configMap)||has(n.secret)||has(n.persistentVolumeClaim)||has(n.projected)||has(n.csi))))))))))
            - fieldPath: .sidecars
              message: a mount with no source must have the name of a mount that has one
              rule: (!has(self.sidecars)||self.sidecars.all(c,(!has(c.mounts)||c.mounts.all(m,!has(m.name)||(has(m.emptyDir)||has(m.files)||has(m.configMap)||has(m.secret)||has(m.persistentVolumeClaim)||has(m.projected)||has(m.csi))||(has(self.mounts)&&self.mounts.exists(n,has(n.name)&&n.name==m.name&&(has(n.emptyDir)||has(n.files)||has(n.configMap)||has(n.secret)||has(n.persistentVolumeClaim)||has(n.projected)||has(n.csi))))||(has(self.initContainers)&&self.initContainers.exists(o,(has(o.mounts)&&o.mounts.exists(n,has(n.name)&&n.name==m.name&&(has(n.emptyDir)||has(n.files)||has(n.configMap)||has(n.secret)||has(n.persistentVolumeClaim)||has(n.projected)||has(n.csi))))))||(has(self.sidecars)&&self.sidecars.exists(o,(has(o.mounts)&&o.mounts.exists(n,has(n.name)&&n.name==m.name&&(has(n.emptyDir)||has(n.files)||has(n.configMap)||has(n.secret)||has(n.persistentVolumeClaim)||has(n.projected)||has(n.csi))))))))))
            - fieldPath: .autoscaling.cpuUtilization
              message: scaling on cpu needs resources.requests.cpu on the main container and on every sidecar
              reason: FieldValueForbidden
              rule: '!has(self.autoscaling)||!has(self.autoscaling.cpuUtilization)&&(has(self.autoscaling.memoryUtilization)||self.autoscaling.?metrics[?0].hasValue())||(dyn(self).?resources.requests.cpu.hasValue()||dyn(self).?resources.limits.cpu.hasValue())&&(!has(self.sidecars)||self.sidecars.all(c,(dyn(c).?resources.requests.cpu.hasValue()||dyn(c).?resources.limits.cpu.hasValue())))'
            - fieldPath: .autoscaling.memoryUtilization
              message: scaling on memory needs resources.requests.memory on the main container and on every sidecar
              reason: FieldValueForbidden
              rule: '!has(self.autoscaling)||!has(self.autoscaling.memoryUtilization)||(dyn(self).?resources.requests.memory.hasValue()||dyn(self).?resources.limits.memory.hasValue())&&(!has(self.sidecars)||self.sidecars.all(c,(dyn(c).?resources.requests.memory.hasValue()||dyn(c).?resources.limits.memory.hasValue())))'
            - fieldPath: .schedules
              message: a schedule may not have the name of a worker
              rule: (!has(self.schedules)||self.schedules.all(s,(!has(self.workers)||self.workers.all(w,w.name!=s.name))))
            - fieldPath: .security.runAsUser
              message: must not be 0 under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||!has(self.security.runAsUser)||self.security.runAsUser!=0
            - fieldPath: .initContainers
              message: security.runAsUser must not be 0 under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||(!has(self.initContainers)||self.initContainers.all(c,!has(c.security)||!has(c.security.runAsUser)||c.security.runAsUser!=0))
            - fieldPath: .sidecars
              message: security.runAsUser must not be 0 under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||(!has(self.sidecars)||self.sidecars.all(c,!has(c.security)||!has(c.security.runAsUser)||c.security.runAsUser!=0))
            - fieldPath: .security.runAsNonRoot
              message: must not be false under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||!has(self.security.runAsNonRoot)||self.security.runAsNonRoot
            - fieldPath: .initContainers
              message: security.runAsNonRoot must not be false under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||(!has(self.initContainers)||self.initContainers.all(c,!has(c.security)||!has(c.security.runAsNonRoot)||c.security.runAsNonRoot))
            - fieldPath: .sidecars
              message: security.runAsNonRoot must not be false under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||(!has(self.sidecars)||self.sidecars.all(c,!has(c.security)||!has(c.security.runAsNonRoot)||c.security.runAsNonRoot))
            - fieldPath: .security.allowPrivilegeEscalation
              message: must not be true under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||!has(self.security.allowPrivilegeEscalation)||!self.security.allowPrivilegeEscalation
            - fieldPath: .initContainers
              message: security.allowPrivilegeEscalation must not be true under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||(!has(self.initContainers)||self.initContainers.all(c,!has(c.security)||!has(c.security.allowPrivilegeEscalation)||!c.security.allowPrivilegeEscalation))
            - fieldPath: .sidecars
              message: security.allowPrivilegeEscalation must not be true under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||(!has(self.sidecars)||self.sidecars.all(c,!has(c.security)||!has(c.security.allowPrivilegeEscalation)||!c.security.allowPrivilegeEscalation))
            - fieldPath: .security.capabilities
              message: may add only NET_BIND_SERVICE under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||!has(self.security.capabilities)||(!has(self.security.capabilities.add)||self.security.capabilities.add.all(name,name=='NET_BIND_SERVICE'))
            - fieldPath: .initContainers
              message: security.capabilities may add only NET_BIND_SERVICE under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||(!has(self.initContainers)||self.initContainers.all(c,!has(c.security)||!has(c.security.capabilities)||(!has(c.security.capabilities.add)||c.security.capabilities.add.all(name,name=='NET_BIND_SERVICE'))))
            - fieldPath: .sidecars
              message: security.capabilities may add only NET_BIND_SERVICE under the restricted profile
              reason: FieldValueForbidden
              rule: self.?security.profile.orValue('')!='restricted'||(!has(self.sidecars)||self.sidecars.all(c,!has(c.security)||!has(c.security.capabilities)||(!has(c.security.capabilities.add)||c.security.capabilities.add.all(name,name=='NET_BIND_SERVICE'))))
            - message: 'too large: the size limit is 128 KiB with the inline files of all mounts; move large files to a ConfigMap'
              rule: (has(self.mounts)?self.mounts.map(m,(has(m.files)?m.files.map(k,size(k)+size(m.files[k])+6).sum():0)).sum():0)+(has(self.initContainers)?self.initContainers.map(c,(has(c.mounts)?c.mounts.map(m,(has(m.files)?m.files.map(k,size(k)+size(m.files[k])+6).sum():0)).sum():0)).sum():0)+(has(self.sidecars)?self.sidecars.map(c,(has(c.mounts)?c.mounts.map(m,(has(m.files)?m.files.map(k,size(k)+size(m.files[k])+6).sum():0)).sum():0)).sum():0)+(has(self.command)?self.command.map(a,size(a)+3).sum():0)+(has(self.args)?self.args.map(a,size(a)+3).sum():0)+(has(self.env)?self.env.map(e,size(e.name)+12+(has(e.value)&&size(e.value) > 0?size(e.value)+11:0)).sum():0)+(has(self.initContainers)?self.initContainers.map(c,(has(c.command)?c.command.map(a,size(a)+3).sum():0)+(has(c.args)?c.args.map(a,size(a)+3).sum():0)+(has(c.env)?c.env.map(e,size(e.name)+12+(has(e.value)&&size(e.value) > 0?size(e.value)+11:0)).sum():0)).sum():0)+(has(self.sidecars)?self.sidecars.map(c,(has(c.command)?c.command.map(a,size(a)+3).sum():0)+(has(c.args)?c.args.map(a,size(a)+3).sum():0)+(has(c.env)?c.env.map(e,size(e.name)+12+(has(e.value)&&size(e.value) > 0?size(e.value)+11:0)).sum():0)).sum():0)+(has(self.podAnnotations)?self.podAnnotations.map(k,size(k)+size(self.podAnnotations[k])+6).sum():0)+(has(self.service)?(has(self.service.annotations)?self.service.annotations.map(k,size(k)+size(self.service.annotations[k])+6).sum():0):0)+(has(self.serviceAccount)?(has(self.serviceAccount.annotations)?self.serviceAccount.annotations.map(k,size(k)+size(self.serviceAccount.annotations[k])+6).sum():0):0)+(has(self.routes)?self.routes.map(r,(has(r.annotations)?r.annotations.map(k,size(k)+size(r.annotations[k])+6).sum():0)).sum():0)<=131072
            - message: 'too large: the size limit is 32 KiB apart from inline files; move long env values, args and annotations to files or a ConfigMap'
              rule: (has(self.command)?self.command.map(a,size(a)+3).sum():0)+(has(self.args)?self.args.map(a,size(a)+3).sum():0)+(has(self.env)?self.env.map(e,size(e.name)+12+(has(e.value)&&size(e.value) > 0?size(e.value)+11:0)).sum():0)+(has(self.initContainers)?self.initContainers.map(c,(has(c.command)?c.command.map(a,size(a)+3).sum():0)+(has(c.args)?c.args.map(a,size(a)+3).sum():0)+(has(c.env)?c.env.map(e,size(e.name)+12+(has(e.value)&&size(e.value) > 0?size(e.value)+11:0)).sum():0)).sum():0)+(has(self.sidecars)?self.sidecars.map(c,(has(c.command)?c.command.map(a,size(a)+3).sum():0)+(has(c.args)?c.args.map(a,size(a)+3).sum():0)+(has(c.env)?c.env.map(e,size(e.name)+12+(has(e.value)&&size(e.value) > 0?size(e.value)+11:0)).sum():0)).sum():0)+(has(self.podAnnotations)?self.podAnnotations.map(k,size(k)+size(self.podAnnotations[k])+6).sum():0)+(has(self.service)?(has(self.service.annotations)?self.service.annotations.map(k,size(k)+size(self.service.annotations[k])+6).sum():0):0)+(has(self.serviceAccount)?(has(self.serviceAccount.annotations)?self.serviceAccount.annotations.map(k,size(k)+size(self.serviceAccount.annotations[k])+6).sum():0):0)+(has(self.routes)?self.routes.map(r,(has(r.annotations)?r.annotations.map(k,size(k)+size(r.annotations[k])+6).sum():0)).sum():0)<=32768
          status:
            default: {}
            description: What is running now, and the reason if that is not what the spec asks for.
            properties:
              children:
                description: Objects that the Application owns, as Kind/name.
                items:
                  type: string
                type: array
              conditions:
                description: Ready, Available, Reconciling and Stalled. Ready carries the reason and the next step.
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
                  x-kubernetes-map-type: atomic
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              config:
                description: ConfigMaps and Secrets that apphook watches for this spec, and for an earlier release that runs or may run again.
                items:
                  properties:
                    digest:
                      description: An opaque digest of the keys that are read. It is set only while the Deployment has no record of its own.
                      type: string
                    object:
                      description: The object, as Kind/name.
                      type: string
                  required:
                  - object
                  type: object
                type: array
              deploymentName:
                description: Name of the Deployment.
                type: string
              image:
                description: Image that the main Deployment serves. In a rollout it is the old one until no old Pod is left.
                type: string
              observedGeneration:
                default: -1
                description: Generation of the spec that this status is about, or -1 until it is first seen.
                type: integer
              profile:
                description: The platform's profile for this namespace, and whether the release that runs has its latest defaults.
                properties:
                  behind:
                    description: True if the next release will have other defaults than the running one.
                    type: boolean
                  latestRevision:
                    description: The revision that the next release will have, unless the namespace has lost its profile.
                    type: string
                  name:
                    description: The profile's name.
                    type: string
                  revision:
                    description: The revision that the running release was made with, if it had a profile.
                    type: string
                required:
                - name
                type: object
              readyReplicas:
                description: Ready Pods of any version.
                format: int32
                type: integer
              release:
                description: How far the release has got. Only an Application with a migration or a canary has it.
                properties:
                  aborted:
                    description: Whether this spec's canary has been aborted.
                    type: boolean
                  attempt:
                    description: Names the run of a migration or a canary that is under way or has failed. `apphook promote`, `abort` and `retry` refer to it.
                    type: string
                  phase:
                    description: One of idle, migrate, canary, promote, drain and postMigrate.
                    type: string
                  step:
                    description: The step that the canary is at, or was aborted at. The first is 1.
                    format: int32
                    type: integer
                  steps:
                    description: Number of the canary's steps.
                    format: int32
                    type: integer
                  weight:
                    description: Percent of the traffic that the canary really gets now.
                    format: int32
                    type: integer
                required:
                - phase
                type: object
              replicas:
                description: Pods of any version.
                format: int32
                type: integer
              schedules:
                description: The last run of each schedule.
                items:
                  properties:
                    lastResult:
                      description: Succeeded or Failed, for the last run that finished.
                      type: string
                    lastRunTime:
                      description: When that run finished.
                      format: date-time
                      type: string
                    message:
                      description: Why that run failed, or why the one under way cannot start.
                      type: string
                    name:
                      description: The schedule's name.
                      type: string
                    running:
                      description: Whether a run is under way.
                      type: boolean
                  required:
                  - name
                  type: object
                type: array
              selector:
                description: Label selector of the Pods.
                type: string
              serviceName:
                description: Name of the Service. A worker has none.
                type: string
              updatedReplicas:
                description: Pods of the version that should run.
                format: int32
                type: integer
              urls:
                description: Addresses of the routes that exist and, under a Gateway, are accepted.
                items:
                  type: string
                type: array
              workers:
                description: The Pods of each worker.
                items:
                  properties:
                    name:
                      description: The worker's name.
                      type: string
                    readyReplicas:
                      description: Ready Pods of any version.
                      format: int32
                      type: integer
                    replicas:
                      description: Pods of any version.
                      format: int32
                      type: integer
                  required:
                  - name
                  - readyReplicas
                  - replicas
                  type: object
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - fieldPath: .metadata.name
          message: must be at most 63 lower-case letters, digits or '-', start with a letter and end with a letter or digit
          rule: size(self.metadata.name)<=63&&self.metadata.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
        - fieldPath: .spec.workers
          message: 'a name is too long: with the Application''s name and ''-'' before it, it may have at most 63 characters'
          rule: (!has(self.spec.workers)||self.spec.workers.all(p,size(self.metadata.name)+1+size(p.name)<=63))
        - fieldPath: .spec.schedules
          message: 'a name is too long: with the Application''s name and ''-'' before it, it may have at most 52 characters'
          rule: (!has(self.spec.schedules)||self.spec.schedules.all(p,size(self.metadata.name)+1+size(p.name)<=52))
        - fieldPath: .spec.migration
          message: 'the Application''s name is too long: with -migrate after it, it may have at most 63 characters'
          reason: FieldValueForbidden
          rule: '!has(self.spec.migration)||size(self.metadata.name)+1+7<=63'
        - fieldPath: .spec.postMigration
          message: 'the Application''s name is too long: with -post-migrate after it, it may have at most 63 characters'
          reason: FieldValueForbidden
          rule: '!has(self.spec.postMigration)||size(self.metadata.name)+1+12<=63'
        - fieldPath: .spec.rollout.canary
          message: 'the Application''s name is too long: with -canary after it, it may have at most 63 characters'
          reason: FieldValueForbidden
          rule: '!has(self.spec.rollout)||!has(self.spec.rollout.canary)||size(self.metadata.name)+1+6<=63'
        - fieldPath: .spec.service.name
          message: is the name of the canary's own Service
          reason: FieldValueForbidden
          rule: '!has(self.spec.rollout)||!has(self.spec.rollout.canary)||!has(self.spec.service)||!has(self.spec.service.name)||self.spec.service.name!=self.metadata.name+''-canary'''
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: .status.selector
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
      status: {}
