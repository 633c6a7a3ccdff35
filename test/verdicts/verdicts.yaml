# Specs, and the field for which each is refused. One with no field is accepted.
# The tests give each an image if it has none. Those marked `later` pass the API
# server, and are refused by render and, as InvalidSpec, by the hook.
smallest: {spec: {}}
empty sections:
  spec: {routes: [], additionalPorts: [], lifecycle: {}, security: {capabilities: {}}, serviceAccount: {annotations: {}}, access: {inbound: {}}}
nulls: {spec: {replicas: null, port: null, podLabels: {a: null}}}
empty class names: {spec: {priorityClassName: "", runtimeClassName: ""}}
empty scheduler name: {spec: {schedulerName: ""}}

empty image: {field: spec.image, spec: {image: ""}}
missing image: {field: spec.image, spec: {image: null}}
image with a space: {field: spec.image, spec: {image: "shop:1 "}}
no replicas: {field: spec.replicas, spec: {replicas: 0}}
pull policy: {field: spec.imagePullPolicy, spec: {imagePullPolicy: always}}
scheduler name with a space: {field: spec.schedulerName, spec: {schedulerName: bin packer}}
name with a leading digit: {field: metadata.name, name: 1shop, spec: {}}
name with a dot: {field: metadata.name, name: shop.eu, spec: {}}
name of 63 characters: {name: a23456789-123456789-123456789-123456789-123456789-123456789-123, spec: {}}
name of 64 characters: {field: metadata.name, name: a23456789-123456789-123456789-123456789-123456789-123456789-1234, spec: {}}

port 0: {field: spec.port.containerPort, spec: {port: {containerPort: 0}}}
port 65536: {field: spec.port.containerPort, spec: {port: {containerPort: 65536}}}
port name of digits: {field: spec.port.name, spec: {port: {containerPort: 80, name: "80"}}}
additional port alone: {field: spec.additionalPorts, spec: {additionalPorts: [{name: a, containerPort: 81}]}}
unnamed additional port: {field: "spec.additionalPorts[0].name", spec: {port: &port {containerPort: 80}, additionalPorts: [{containerPort: 81}]}}
the main port's default name: {field: spec.additionalPorts, spec: {port: *port, additionalPorts: [{name: http, containerPort: 81}]}}
one name twice: {field: spec.additionalPorts, spec: {port: *port, additionalPorts: [{name: a, containerPort: 81}, {name: a, containerPort: 82}]}}
TCP and UDP on one number: {field: spec.additionalPorts, spec: {port: *port, additionalPorts: [{name: a, containerPort: 80, protocol: UDP}]}}
one service port twice: {field: spec.additionalPorts, spec: {port: *port, additionalPorts: [{name: a, containerPort: 81, servicePort: 80}]}}
a hidden port takes no service port:
  spec: {port: {containerPort: 8080, servicePort: 80}, additionalPorts: [{name: a, containerPort: 80, expose: false}]}
sidecar with the main port: {field: spec.sidecars, spec: {port: *port, sidecars: [{name: s, image: i, ports: [{name: a, containerPort: 80}]}]}}
two sidecars with one port name:
  field: spec.sidecars
  spec: {sidecars: [{name: s, image: i, ports: [{name: a, containerPort: 1}]}, {name: t, image: i, ports: [{name: a, containerPort: 2}]}]}
worker with a sidecar's port: {spec: {sidecars: [{name: s, image: i, ports: [{name: a, containerPort: 1}], probes: {readiness: {}}}]}}
node port on a ClusterIP: {field: spec.port.nodePort, spec: {port: {containerPort: 80, nodePort: 30080}}}
hidden node port:
  field: spec.additionalPorts
  spec: {port: *port, service: {type: NodePort}, additionalPorts: [{name: a, containerPort: 81, nodePort: 30081, expose: false}]}
one node port twice:
  field: spec.additionalPorts
  spec: {port: {containerPort: 80, nodePort: 30080}, service: {type: NodePort}, additionalPorts: [{name: a, containerPort: 81, nodePort: 30080}]}

two checks: {field: spec.probes.readiness, spec: {port: *port, probes: {readiness: {httpGet: {}, tcpSocket: {}}}}}
worker's probe with no port: {field: spec.probes.liveness, spec: {probes: {liveness: {httpGet: {path: /}}}}}
worker's probes: {spec: {probes: {liveness: {grpc: {port: 9}}, readiness: {disabled: true}, startup: {exec: {command: [ok]}}}}}
sidecar's probe with no port: {field: "spec.sidecars[0].probes.startup", spec: {port: *port, sidecars: [{name: s, image: i, probes: {startup: {}}}]}}
probe of an unknown port: {field: spec.probes.readiness.httpGet.port, spec: {port: *port, probes: {readiness: {httpGet: {port: web}}}}}
probe with no command: {field: spec.probes.readiness.exec.command, spec: {probes: {readiness: {exec: {}}}}}
liveness that must pass twice: {field: spec.probes.liveness.successThreshold, spec: {port: *port, probes: {liveness: {successThreshold: 2}}}}
one header twice:
  field: spec.probes.readiness.httpGet.httpHeaders[1]
  spec: {port: *port, probes: {readiness: {httpGet: {httpHeaders: [{name: A, value: a}, {name: A, value: b}]}}}}

one variable twice: {field: "spec.env[1]", spec: {env: [{name: A}, {name: A}]}}
value and valueFrom: {field: "spec.env[0].valueFrom", spec: {env: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}}
unnamed Secret: {field: "spec.env[0].valueFrom.secretKeyRef.name", spec: {env: [{name: A, valueFrom: {secretKeyRef: {key: a}}}]}}
unknown Pod field: {field: "spec.env[0].valueFrom.fieldRef.fieldPath", spec: {env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.colour}}}]}}
key that is a dot: {field: "spec.env[0].valueFrom.secretKeyRef.key", later: true, spec: {env: [{name: A, valueFrom: {secretKeyRef: {name: a, key: .}}}]}}
envFrom nothing: {field: "spec.envFrom[0]", spec: {envFrom: [{prefix: A}]}}
request above limit: {field: spec.resources.requests, later: true, spec: {resources: {requests: {memory: 1Gi}, limits: {memory: 1000Mi}}}}
sidecar's request above limit: {field: "spec.sidecars[0].resources.requests", later: true, spec: {sidecars: [{name: s, image: i, resources: {requests: {cpu: 2}, limits: {cpu: 1500m}}}]}}
request equal to limit: {spec: {resources: {requests: {cpu: 1, memory: 1024Mi}, limits: {cpu: 1000m, memory: 1Gi}}}}
unknown resource: {field: spec.resources.limits, later: true, spec: {resources: {limits: {ram: 1Gi}}}}
negative resource: {field: spec.resources.limits.cpu, spec: {resources: {limits: {cpu: -1}}}}
GPU with no limit: {field: spec.resources.requests, later: true, spec: {resources: {requests: {example.com/gpu: 1}}}}
sleep past the grace period: {field: spec.lifecycle.preStop.sleep.seconds, spec: {lifecycle: {preStop: {sleep: {seconds: 31}}}}}
sidecar's sleep past the grace period:
  field: spec.sidecars[0].lifecycle.postStart.sleep.seconds
  later: true
  spec: {sidecars: [{name: s, image: i, lifecycle: {postStart: {sleep: {seconds: 31}}}}]}

init container named as the main one: {field: spec.initContainers, spec: {initContainers: [{name: application, image: i}]}}
sidecar named as an init container: {field: spec.sidecars, spec: {initContainers: [{name: a, image: i}], sidecars: [{name: a, image: i}]}}
one init container twice: {field: "spec.initContainers[1]", spec: {initContainers: [{name: a, image: i}, {name: a, image: i}]}}
init container with a hook: {field: "spec.initContainers[0].lifecycle", spec: {initContainers: [{name: a, image: i, lifecycle: {}}]}}

two sources: {field: "spec.mounts[0]", spec: {mounts: [{mountPath: /a, emptyDir: {}, secret: {secretName: a}}]}}
no source: {field: "spec.mounts[0]", spec: {mounts: [{mountPath: /a}]}}
one mount path twice: {field: "spec.mounts[1]", spec: {mounts: [{mountPath: /a, emptyDir: {}}, {mountPath: /a, emptyDir: {}}]}}
relative mount path: {field: "spec.mounts[0].mountPath", spec: {mounts: [{mountPath: a, emptyDir: {}}]}}
subPath that climbs: {field: "spec.mounts[0].subPath", spec: {mounts: [{mountPath: /a, subPath: a/../.., emptyDir: {}}]}}
subPath of no file: {field: "spec.mounts[0].subPath", spec: {mounts: [{mountPath: /a, subPath: b, files: {a: text}}]}}
file in a directory: {field: "spec.mounts[0].files", spec: {mounts: [{mountPath: /a, files: {conf/a: text}}]}}
reserved volume name: {field: "spec.mounts[0].name", spec: {mounts: [{mountPath: /a, name: mount-1, emptyDir: {}}]}}
item that climbs: {field: "spec.mounts[0].secret.items[0].key", later: true, spec: {mounts: [{mountPath: /a, secret: {secretName: a, items: [{key: .., path: a}]}}]}}
shared volume:
  spec: {mounts: [{mountPath: /a, name: v}], sidecars: [{name: s, image: i, mounts: &shared [{mountPath: /a, name: v, emptyDir: {}}]}], initContainers: [{name: a, image: i, mounts: *shared}]}
undefined volume: {field: spec.mounts, spec: {mounts: [{mountPath: /a, name: v}]}}
init container's undefined volume: {field: spec.initContainers, spec: {initContainers: [{name: a, image: i, mounts: [{mountPath: /a, name: v}]}]}}
one volume with two sources:
  field: spec.mounts[1].name
  later: true
  spec: {mounts: [{mountPath: /a, name: v, emptyDir: {}}, {mountPath: /b, name: v, secret: {secretName: a}}]}
claim with no strategy: {field: spec.rollout.strategy, spec: {mounts: &claim [{mountPath: /a, persistentVolumeClaim: {claimName: a}}]}}
sidecar's claim with no strategy: {field: spec.rollout.strategy, spec: {rollout: {}, sidecars: [{name: s, image: i, mounts: *claim}]}}

selector label: {field: spec.podLabels, spec: {podLabels: {platform.shubforge.dev/application: other}}}
adoption label: {field: spec.service.labels, spec: {port: *port, service: {labels: {controller-uid: a}}}}
label key: {field: spec.podLabels, spec: {podLabels: {a b: c}}}
label value: {field: spec.nodeSelector.a, spec: {nodeSelector: {a: b c}}}
platform annotation: {field: spec.podAnnotations, spec: {podAnnotations: {platform.shubforge.dev/template-hash: a}}}
one pull secret twice: {field: "spec.imagePullSecrets[1]", spec: {imagePullSecrets: [{name: a}, {name: a}]}}
one host alias twice: {field: "spec.hostAliases[1]", spec: {hostAliases: [{ip: 192.0.2.1}, {ip: 192.0.2.1}]}}
toleration with no key: {field: "spec.tolerations[0].operator", spec: {tolerations: [{value: a}]}}
selector with no values:
  field: spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[0].values
  spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchExpressions: [{key: a, operator: In}]}}]}}}
Pods selected by a number:
  field: spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector.matchExpressions[0].operator
  later: true
  spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchExpressions: [{key: a, operator: Gt, values: ["1"]}]}}]}}}
soft spread with minDomains:
  field: spec.topologySpreadConstraints[0].minDomains
  later: true
  spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, minDomains: 2}]}
no name server: {field: spec.dnsConfig.nameservers, spec: {dnsPolicy: None}}
annotations of an existing account: {field: spec.serviceAccount.annotations, spec: {serviceAccount: {name: a, annotations: {a: b}}}}
creating the default account: {field: spec.serviceAccount.name, spec: {serviceAccount: {create: true, name: default}}}

baseline root: {spec: {security: {runAsUser: 0, capabilities: {add: [CHOWN]}}}}
restricted root: {field: spec.security.runAsUser, spec: {security: {profile: restricted, runAsUser: 0}}}
restricted maybe root: {field: spec.security.runAsNonRoot, spec: {security: {profile: restricted, runAsNonRoot: false}}}
restricted capability: {field: spec.security.capabilities, spec: {security: {profile: restricted, capabilities: {add: [CHOWN]}}}}
restricted sidecar: {field: spec.sidecars, spec: {security: {profile: restricted}, sidecars: [{name: s, image: i, security: {allowPrivilegeEscalation: true}}]}}
restricted init container: {field: spec.initContainers, spec: {security: {profile: restricted}, initContainers: [{name: a, image: i, security: {runAsUser: 0}}]}}

worker's Service: {field: spec.service, spec: {service: {}}}
Service name: {field: spec.service.name, spec: {port: *port, service: {name: 1a}}}
traffic policy on a ClusterIP: {field: spec.service.externalTrafficPolicy, spec: {port: *port, service: {externalTrafficPolicy: Local}}}
source ranges on a NodePort: {field: spec.service.loadBalancerSourceRanges, spec: {port: *port, service: {type: NodePort, loadBalancerSourceRanges: [10.0.0.0/8]}}}
worker's route: {field: spec.routes, spec: {routes: [{host: a.example.com}]}}
route to a hidden port: {field: spec.routes, spec: {port: *port, additionalPorts: [{name: a, containerPort: 81, expose: false}], routes: [{port: a}]}}
route to a UDP port: {field: spec.routes, spec: {port: {containerPort: 53, protocol: UDP}, routes: [{}]}}
route to a sidecar: {spec: {port: *port, sidecars: [{name: s, image: i, ports: [{name: a, containerPort: 81}]}], routes: [{host: "*.example.com", port: a}]}}
one route twice: {field: spec.routes, spec: {port: *port, routes: [{host: a.example.com}, {host: a.example.com, path: /}]}}
two certificates for a host: {field: spec.routes, spec: {port: *port, routes: [{tls: {}}, {path: /b, tls: {secretName: b}}]}}
host with a scheme: {field: "spec.routes[0].host", spec: {port: *port, routes: [{host: "https://example.com"}]}}
host that is an address: {field: "spec.routes[0].host", spec: {port: *port, routes: [{host: 192.0.2.1}]}}
path with a query: {field: "spec.routes[0].path", spec: {port: *port, routes: [{path: "/a?b"}]}}
empty peer: {field: "spec.access.inbound.from[0]", spec: {access: {inbound: {from: [{ports: [80]}]}}}}
two peers in one: {field: "spec.access.inbound.from[0]", spec: {access: {inbound: {from: [{application: a, podSelector: {}}]}}}}
peer's label key: {field: "spec.access.inbound.from[0].podSelector.matchLabels", later: true, spec: {access: {inbound: {from: [{podSelector: {matchLabels: {a b: c}}}]}}}}
network in a namespace: {field: "spec.access.outbound.to[0]", spec: {access: {outbound: {to: [{cidr: 10.0.0.0/8, namespace: a}]}}}}
address for a network: {field: "spec.access.outbound.to[0].cidr", spec: {access: {outbound: {to: [{cidr: 10.0.0.1/8}]}}}}
any address: {spec: {access: {outbound: {to: [{cidr: 0.0.0.0/0}, {cidr: "::/0"}]}}}}

min above max: {field: spec.autoscaling.minReplicas, spec: {resources: &cpu {requests: {cpu: 1}}, autoscaling: {minReplicas: 3, maxReplicas: 2}}}
default target with no request: {field: spec.autoscaling.cpuUtilization, spec: {autoscaling: {maxReplicas: 2}}}
sidecar with no request: {field: spec.autoscaling.cpuUtilization, spec: {resources: *cpu, sidecars: [{name: s, image: i}], autoscaling: {maxReplicas: 2, cpuUtilization: 50}}}
memory with no request: {field: spec.autoscaling.memoryUtilization, spec: {resources: *cpu, autoscaling: {maxReplicas: 2, memoryUtilization: 50}}}
a limit for a request: {spec: {resources: {limits: {memory: 1Gi}}, autoscaling: {maxReplicas: 2, memoryUtilization: 50}}}
surge with Recreate: {field: spec.rollout.maxSurge, spec: {rollout: {strategy: Recreate, maxSurge: 1}}}
no room to roll: {field: spec.rollout.maxSurge, spec: {rollout: {maxSurge: 0%}}}
no surge: {spec: {rollout: {maxSurge: 0, maxUnavailable: 10%}}}
more than all unavailable: {field: spec.rollout.maxUnavailable, spec: {rollout: {maxUnavailable: 101%}}}
deadline before ready: {field: spec.rollout.progressDeadlineSeconds, spec: {rollout: {minReadySeconds: 600}}}

whole service:
  spec: {migration: {}, postMigration: {command: [a]}, workers: [{name: a, replicas: 0}], schedules: [{name: b, schedule: "*/5 9-17 1,15 JAN-jun mon-fri", timeZone: America/Argentina/Buenos_Aires}]}
bad cron: {field: "spec.schedules[0].schedule", spec: {schedules: [{name: a, schedule: "0 24 * * *"}]}}
six cron fields: {field: "spec.schedules[0].schedule", spec: {schedules: [{name: a, schedule: "0 0 3 * * *"}]}}
backward range: {field: "spec.schedules[0].schedule", spec: {schedules: [{name: a, schedule: "0 0 * * fri-mon"}]}}
zone in the schedule: {field: "spec.schedules[0].schedule", spec: {schedules: [{name: a, schedule: "TZ=UTC 0 3 * * *"}]}}
unknown time zone: {field: "spec.schedules[0].timeZone", spec: {schedules: [{name: a, schedule: "@daily", timeZone: Europe/Atlantis}]}}
local time zone: {field: "spec.schedules[0].timeZone", spec: {schedules: [{name: a, schedule: "@daily", timeZone: Local}]}}
offset for a time zone: {field: "spec.schedules[0].timeZone", spec: {schedules: [{name: a, schedule: "@daily", timeZone: "+01:00"}]}}
worker twice: {field: "spec.workers[1]", spec: {workers: [{name: a}, {name: a}]}}
worker and schedule of one name: {field: spec.schedules, spec: {workers: [{name: a}], schedules: [{name: a, schedule: "@daily"}]}}
reserved worker name: {field: "spec.workers[0].name", spec: {workers: [{name: canary}]}}
two scalers: {field: spec.externalScaling, spec: {resources: *cpu, autoscaling: {maxReplicas: 2}, externalScaling: true}}
worker probe with no port: {field: "spec.workers[0].probes.liveness", spec: {port: {containerPort: 80}, workers: [{name: a, probes: {liveness: {}}}]}}
worker port twice: {field: "spec.workers[0].ports", spec: {workers: [{name: a, ports: [{name: a, containerPort: 1}, {name: b, containerPort: 1}]}]}}
worker scales on an inherited request: {spec: {resources: *cpu, workers: [{name: a, autoscaling: {maxReplicas: 2}}]}}
worker scales with no request: {field: "spec.workers[0].autoscaling.cpuUtilization", later: true, spec: {workers: [{name: a, autoscaling: {maxReplicas: 2}}]}}
worker port that a sidecar has:
  {field: "spec.workers[0].ports[0]", later: true, spec: {sidecars: [{name: s, image: i, ports: [{name: s, containerPort: 1}]}], workers: [{name: a, ports: [{name: a, containerPort: 1}]}]}}
worker stops before its preStop ends:
  {field: "spec.workers[0].terminationGracePeriodSeconds", later: true, spec: {lifecycle: {preStop: {sleep: {seconds: 9}}}, workers: [{name: a, terminationGracePeriodSeconds: 5}]}}
nothing to omit: {field: "spec.migration.omit.sidecars[0]", later: true, spec: {migration: {omit: {sidecars: [proxy]}}}}

bare fractions: {spec: {resources: {requests: {cpu: 0.5}, limits: {cpu: 1.5}}, workers: [{name: w, resources: {requests: {cpu: 0.25}}}], autoscaling: {maxReplicas: 2}}}
negative fraction: {field: spec.resources.requests.cpu, spec: {resources: {requests: {cpu: -0.5}}}}
smallest numbers: {spec: {resources: {requests: {cpu: 1.0e-300, memory: 0.5}, limits: {cpu: 1.0e-9}}}}
half a GPU: {field: spec.resources.limits, later: true, spec: {resources: {limits: {example.com/gpu: 0.5}}}}
labels: {spec: {labels: {team: a, example.com/tier: ""}}}
label that selectors rely on: {field: spec.labels, spec: {labels: {platform.shubforge.dev/application: other}}}
budget with both bounds: {field: spec.disruptionBudget.minAvailable, spec: {disruptionBudget: {minAvailable: 1, maxUnavailable: 1}}}
worker's budget above all: {field: "spec.workers[0].disruptionBudget.minAvailable", spec: {workers: [{name: w, disruptionBudget: {minAvailable: 101%}}]}}
metrics need no request:
  spec:
    autoscaling: &queue {maxReplicas: 2, metrics: [{type: External, external: {metric: {name: queue}, target: {type: Value, value: 0.5}}}]}
    workers: [{name: w, autoscaling: *queue}]
metric with no source: {field: "spec.autoscaling.metrics[0].pods", later: true, spec: {autoscaling: {maxReplicas: 2, metrics: [{type: Pods}]}}}
target with the wrong value:
  field: spec.autoscaling.metrics[0].pods.target.averageValue
  later: true
  spec: {autoscaling: {maxReplicas: 2, metrics: [{type: Pods, pods: {metric: {name: a}, target: {type: AverageValue, value: 1}}}]}}
target with two values:
  field: spec.autoscaling.metrics[0].external.target
  spec: {autoscaling: {maxReplicas: 2, metrics: [{type: External, external: {metric: {name: a}, target: {type: Value, value: 1, averageValue: 1}}}]}}
target that its source lacks:
  field: spec.workers[0].autoscaling.metrics[0].pods.target.type
  later: true
  spec: {workers: [{name: w, autoscaling: {maxReplicas: 2, metrics: [{type: Pods, pods: {metric: {name: a}, target: {type: Value, value: 1}}}]}}]}
metric of an unknown container:
  field: spec.autoscaling.metrics[0].containerResource.container
  later: true
  spec: {autoscaling: {maxReplicas: 2, metrics: [{type: ContainerResource, containerResource: {name: cpu, container: web, target: {type: AverageValue, averageValue: 1}}}]}}
class without a load balancer: {field: spec.service.loadBalancerClass, spec: {port: &web {containerPort: 80}, service: {loadBalancerClass: a}}}
load balancer at a host name: {field: spec.service.loadBalancerIP, spec: {port: *web, service: {type: LoadBalancer, loadBalancerIP: example.com}}}
headless load balancer: {field: spec.service.clusterIP, spec: {port: *web, service: {type: LoadBalancer, clusterIP: None}}}
one family twice: {field: spec.service.ipFamilies, spec: {port: *web, service: {ipFamilies: [IPv4, IPv4]}}}
two families in a single stack: {field: spec.service.ipFamilyPolicy, spec: {port: *web, service: {ipFamilies: [IPv4, IPv6], ipFamilyPolicy: SingleStack}}}
class and Gateway: {field: "spec.routes[0].gateway", spec: {port: *web, routes: [{ingressClassName: a, gateway: {name: b}}]}}
default backend with a host: {field: "spec.routes[0].defaultBackend", spec: {port: *web, routes: [{defaultBackend: true, host: a.example.com}]}}
default backend beside the default host: {spec: {port: *web, routes: [{defaultBackend: true}, {}]}}
default backend behind every host: {field: spec.routes, spec: {port: *web, routes: [{defaultBackend: true}, {host: "*"}]}}
every host with no Secret: {field: "spec.routes[0].tls.secretName", spec: {port: *web, routes: [{host: "*", tls: {}}]}}
regular expression: {spec: {port: *web, routes: [{path: '/v\d+(/|$)(.*)', pathType: RegularExpression}]}}
regular expression as a prefix: {field: "spec.routes[0].path", spec: {port: *web, routes: [{path: "/v[0-9]+"}]}}
quote in a regular expression: {field: "spec.routes[0].path", spec: {port: *web, routes: [{path: '/a"b', pathType: ImplementationSpecific}]}}
