- name: an edit of a profile restarts nothing, and reaches the next release
  steps:
  - &first
    settings: {profiles: [{name: prod, namespaces: [de*], defaults: {resources: {requests: {cpu: 100m}}, env: [{name: REGION, value: north}]}}]}
  - running: {image: 'shop:1'}
    sync: &hasFirst
      status: {profile: {name: prod, behind: null}}
      children: &firstPods {Deployment/shop: {spec: {template: {spec: {containers: [{resources: {requests: {cpu: 100m}}, env: [{name: REGION, value: north}]}]}}}}}
  - &second
    settings: {profiles: [{name: prod, namespaces: [de*], defaults: &secondDefaults {resources: {requests: {cpu: 200m}}}}]}
  - sync: {reason: DeploymentReady, writes: false, status: {profile: {behind: true}}}
  - {edit: {replicas: 3}, sync: {rolls: false}}
  - {running: {workers: [{name: mail}]}, sync: {children: *firstPods, status: {profile: {behind: true}}}}
  - running: {image: 'shop:2'}
    sync: &hasSecond
      status: {profile: {behind: null}}
      children: {Deployment/shop: {spec: {template: {spec: {containers: [{resources: {requests: {cpu: 200m}}, env: null}]}}}}}

- name: a profile that comes or goes restarts nothing
  steps:
  - running: {image: 'shop:1'}
  - *first
  - sync: {writes: false, status: {profile: {name: prod, revision: null, behind: true}}}
  - {running: {image: 'shop:2'}, sync: *hasFirst}
  - {settings: {}, sync: {writes: false, status: {profile: {name: prod, latestRevision: null, behind: true}}}}
  - {running: {image: 'shop:3'}, sync: {status: {profile: null}, children: {Deployment/shop: {spec: {template: {spec: {containers: [{env: null}]}}}}}}}

- name: a rotated Secret rolls the Pods with the defaults that they have
  steps:
  - *first
  - put: [{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {password: b25l}}]
    running: {image: 'shop:1', envFrom: [{secretRef: {name: db}}]}
  - *second
  - {patch: {Secret/db: {data: {password: dHdv}}}, sync: {}}
  - {wait: 1m, sync: {children: *firstPods}}

- name: the Application's own fields win, and a default that contradicts them is left out
  steps:
  - settings:
      profiles:
      - name: prod
        namespaces: ['*']
        defaults:
          env: [{name: REGION, value: north}, {name: LEVEL, value: info}]
          resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {cpu: '1', memory: 128Mi}}
          rollout: {maxSurge: 2, progressDeadlineSeconds: 300}
    running: {image: 'shop:1', env: [{name: LEVEL, value: debug}], resources: {requests: {memory: 1Gi}}, rollout: {strategy: Recreate}}
    sync:
      writes: false
      children:
        Deployment/shop:
          spec:
            progressDeadlineSeconds: 300
            strategy: {type: Recreate}
            template: {spec: {containers: [{
              env: [{name: REGION, value: north}, {name: LEVEL, value: debug}],
              resources: {requests: {cpu: 100m, memory: 1Gi}, limits: {cpu: '1', memory: null}}}]}}

- name: a push counts only for the revision that it names, and is not taken back
  steps:
  - *first
  - running: {image: 'shop:1'}
  - settings: {profiles: [{name: prod, namespaces: [de*], defaults: *secondDefaults, push: {revision: abc123, percent: 100}}]}
    sync: {writes: false}
  - &pushed
    settings: {profiles: [{name: prod, namespaces: [de*], defaults: *secondDefaults, push: {revision: REVISION, percent: 100}}]}
  - sync: {rolls: true, message: The platform has pushed revision}
  - {cluster: converge, sync: *hasSecond}
  - *second
  - sync: {writes: false, omits: has pushed}

- name: a pushed release that fails is rolled back until the push ends
  steps:
  - *first
  - running: {image: 'shop:1', rollout: {autoRollback: true}}
  - *pushed
  - sync: {rolls: true}
  - {cluster: missDeadline, sync: {reason: RolledBack, message: The platform has pushed revision, children: *firstPods}}
  - {cluster: finishRollout, wait: 1h, settled: {reason: RolledBack, children: *firstPods}}
  - *second
  - settled: {reason: DeploymentReady, children: *firstPods, status: {profile: {behind: true}}}

- name: an edit of a profile tries no failed release again
  steps:
  - *first
  - running: {image: 'shop:1', rollout: {autoRollback: true}}
  - {edit: {image: 'shop:2'}, sync: {}}
  - {cluster: missDeadline, sync: {reason: RolledBack}}
  - *second
  - {cluster: finishRollout, settled: {reason: RolledBack, image: 'shop:1', children: *firstPods}}

- name: reverting an edit that was never ready goes back to the Pods that serve
  steps:
  - *first
  - running: {image: 'shop:1'}
  - *second
  - {edit: {image: missing}, sync: {}}
  - {cluster: surge, edit: {image: 'shop:1'}, sync: {children: *firstPods}}

- name: an edit of a profile runs no failed migration again
  steps:
  - *first
  - {edit: {image: 'shop:1', migration: {}}, settled: {}}
  - patch: {Job/shop-migrate: {status: {active: 0, conditions: [{type: Failed, status: 'True'}]}}}
    settled: {reason: MigrationFailed}
  - *second
  - settled: {reason: MigrationFailed, omits: 200m}
  - *pushed
  - settled: {reason: Migrating}

- name: neither an edit of a profile nor a push disturbs a canary
  steps:
  - *first
  - {edit: {image: 'shop:1', replicas: 2, port: {containerPort: 80}, rollout: {canary: {steps: [{weight: 20, manual: true}]}}}, cluster: play}
  - {edit: {image: 'shop:2'}, cluster: play, sync: {reason: AwaitingPromotion}}
  - *second
  - settled: {reason: AwaitingPromotion, omits: 200m}
  - *pushed
  - settled: {reason: AwaitingPromotion, omits: 200m}

- name: a push does not release again what a team has aborted
  steps:
  - *first
  - {edit: {image: 'shop:1', replicas: 2, port: {containerPort: 80}, rollout: {canary: {steps: [{weight: 20, pauseSeconds: 60}]}}}, cluster: play}
  - {edit: {image: 'shop:2'}, cluster: play, sync: {reason: CanaryProgressing}}
  - {annotate: {platform.shubforge.dev/abort: ATTEMPT}, cluster: play, settled: {reason: CanaryAborted}}
  - *pushed
  - {cluster: play, settled: {reason: CanaryAborted, omits: 200m}}

- name: a push does not release again what has been rolled back
  steps:
  - *first
  - running: {image: 'shop:1', rollout: {autoRollback: true}}
  - {edit: {image: 'shop:2', migration: {}}, settled: {}}
  - {patch: {Job/shop-migrate: {status: {active: 0, conditions: [{type: Complete, status: 'True'}]}}}, settled: {image: 'shop:2'}}
  - {cluster: missDeadline, settled: {reason: RolledBack}}
  - {cluster: finishRollout, settled: {reason: RolledBack, image: 'shop:1'}}
  - *pushed
  - settled: {reason: RolledBack, image: 'shop:1', omits: 200m}

- name: a push that has been ready is not blamed for what comes after it
  steps:
  - *first
  - running: {image: 'shop:1'}
  - *pushed
  - {cluster: converge, sync: *hasSecond}
  - {edit: {workers: [{name: mail}]}, sync: {is: Reconciling, omits: has pushed}}
  - {sync: {is: Reconciling, omits: has pushed}}

- name: reverting a release brings back the defaults of the one before it
  steps:
  - *first
  - running: {image: 'shop:1'}
  - *second
  - running: {image: 'shop:2'}
  - {wait: 1h, running: {image: 'shop:1'}, sync: {children: *firstPods, status: {profile: {behind: true}}}}

- name: a faulty profile does not halt a canary that has other defaults
  steps:
  - *first
  - {edit: {image: 'shop:1', replicas: 2, port: {containerPort: 80}, rollout: {canary: {steps: [{weight: 20, manual: true}]}}}, cluster: play}
  - *second
  - {edit: {image: 'shop:2'}, cluster: play, sync: {reason: AwaitingPromotion}}
  - settings: {profiles: [{name: prod, namespaces: ['*'], defaults: {rollout: {maxSurge: 0}}}]}
    settled: {reason: AwaitingPromotion}

- name: a push waits until a team's canary has been promoted
  steps:
  - *first
  - {edit: {image: 'shop:1', replicas: 2, port: {containerPort: 80}, rollout: {canary: {steps: [{weight: 20, manual: true}]}}}, cluster: play}
  - {edit: {image: 'shop:2'}, cluster: play, sync: {reason: AwaitingPromotion}}
  - *pushed
  - {annotate: {platform.shubforge.dev/promote: ATTEMPT/1}, settled: {image: 'shop:2', phase: promote, omits: 200m}}
  - {cluster: play, wait: 1m, sync: {}}
  - {cluster: play, wait: 1m, sync: {}}
  - {cluster: play, sync: {reason: AwaitingPromotion, message: The platform has pushed, image: 'shop:2'}}

- name: a push goes through the canary steps
  steps:
  - *first
  - {edit: {image: 'shop:1', replicas: 2, port: {containerPort: 80}, rollout: {canary: {steps: [{weight: 20, manual: true}]}}}, cluster: play}
  - *pushed
  - {cluster: play, sync: {reason: AwaitingPromotion, message: The platform has pushed, children: *firstPods}}

- name: a profile's security profile is pinned, and binds the next release
  steps:
  - running: {image: 'shop:1', security: {runAsUser: 0}}
  - settings: {profiles: [{name: prod, namespaces: ['*'], securityProfile: restricted, push: {revision: REVISION, percent: 100}}]}
    sync: {reason: DeploymentReady, writes: false, status: {profile: {behind: true}}}
  - {edit: {image: 'shop:2'}, sync: {reason: InvalidSpec, message: spec.security.runAsUser, image: 'shop:1'}}
  - sync: {message: 'settings.profiles[prod].securityProfile is restricted'}
  - running: {security: null}
    sync: {children: {Deployment/shop: {spec: {template: {spec: {securityContext: {runAsNonRoot: true}}}}}}}

- name: a faulty profile harms nothing that runs, and is named by the next release
  steps:
  - running: {image: 'shop:1'}
  - settings: {profiles: [{name: prod, namespaces: ['*'], defaults: {rollout: {maxSurge: 0}}, push: {revision: REVISION, percent: 100}}]}
    sync: {reason: DeploymentReady, writes: false}
  - {edit: {image: 'shop:2'}, sync: {reason: InvalidSpec, message: 'settings.profiles[prod].defaults.rollout', image: 'shop:1'}}

- name: a Secret that a profile names is waited for and watched
  steps:
  - settings: {profiles: [{name: prod, namespaces: ['*'], defaults: {env: [{name: KEY, valueFrom: {secretKeyRef: {name: licence, key: key}}}]}}]}
    edit: {image: 'shop:1'}
    settled: {reason: ConfigMissing, message: licence}
  - {put: [{apiVersion: v1, kind: Secret, metadata: {name: licence}, data: {key: b25l}}], cluster: converge}
  - {settings: {}, settled: {reason: DeploymentReady, watches: [Secret/licence]}}

- name: routes follow their profile at once, and keep a certificate of their own
  steps:
  - settings: {domain: old.example.com}
    running: {image: 'shop:1', port: {containerPort: 80}, routes: [{}]}
  - settings: {domain: old.example.com, profiles: [{name: prod, namespaces: ['*'], domain: example.com, routes: {tls: {}, annotations: {cert-manager.io/cluster-issuer: public}}}]}
    cluster: converge
    sync: {urls: ['https://shop.demo.example.com'], status: {profile: {behind: null}}}
  - running: {routes: [{tls: {secretName: mine}}]}
    sync: {omits: cluster-issuer, urls: ['https://shop.demo.example.com']}

- name: an issuer is not given the certificate that a profile shares
  steps:
  - settings:
      profiles: [{name: prod, namespaces: ['*'], domain: example.com, routes: {tls: {secretName: wildcard}, annotations: {cert-manager.io/cluster-issuer: public}}}]
    running: {image: 'shop:1', port: {containerPort: 80}, routes: [{}]}
    sync: {omits: cluster-issuer, children: {Ingress/shop: {spec: {tls: [{secretName: wildcard}]}}}}
  - running: {routes: [{host: shop.example.org}]}
    sync: {omits: wildcard, children: {Ingress/shop: {metadata: {annotations: {cert-manager.io/cluster-issuer: public}}}}}

- name: a release from before defaults were pinned keeps its spread until it is edited, and its port's name for good
  steps:
  - running: {image: 'shop:1', port: {containerPort: 5432}}
  - {cluster: storeWithoutDefaults, sync: {}}
  - cluster: converge
    sync: {writes: false, ports: [shop/http 5432>5432], children: {Deployment/shop: {spec: {template: {spec: {topologySpreadConstraints: [{maxSkew: 1}, {maxSkew: 1}]}}}}}}
  - {edit: {replicas: 3}, sync: {rolls: false}}
  - running: {image: 'shop:2'}
    sync: {ports: [shop/http 5432>5432], children: {Deployment/shop: {spec: {template: {spec: {topologySpreadConstraints: null}}}}}}
  - {delete: Deployment/shop, cluster: converge, sync: {ports: [shop/http 5432>5432]}}

- name: a port that is not called http keeps its name
  steps:
  - {running: {image: 'shop:1', port: {containerPort: 5432}}, sync: {ports: [shop/tcp 5432>5432]}}
  - {running: {image: 'shop:2', probes: {readiness: {httpGet: {path: /}}}}, sync: {ports: [shop/tcp 5432>5432]}}
