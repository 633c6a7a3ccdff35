# The release that runs in place of the asked one is looked after like any other.
- name: autoscaling that only the failed spec has the requests for does not end the rollback
  steps:
  - running: {image: 'shop:1', rollout: {autoRollback: true}}
  - {edit: {image: 'shop:2', resources: {requests: {cpu: 100m}}, autoscaling: {maxReplicas: 3}}, sync: {}}
  - {cluster: missDeadline, sync: {reason: RolledBack}}
  - {cluster: complete, sync: {reason: RolledBack, image: 'shop:1'}}
  - {wait: 1h, sync: {reason: RolledBack, image: 'shop:1'}}

- name: a rotated Secret that only it reads reaches its Pods
  steps:
  - &running
    put: [{apiVersion: v1, kind: Secret, metadata: {name: db, uid: db}, data: {password: aHVudGVyMg==}}]
    running: {image: 'shop:1', envFrom: [{secretRef: {name: db}}], rollout: {autoRollback: true}}
  - &failsWithoutIt
    steps:
    - {edit: {image: 'shop:2', envFrom: null}, sync: {watches: [Secret/db]}}
    - {cluster: missDeadline, sync: {reason: RolledBack}}
  - {cluster: complete, sync: {watches: [Secret/db]}}
  - &rotate {patch: {Secret/db: {data: {password: bmV3LXBhc3N3b3Jk}}}}
  - sync: {reason: RolledBack, image: 'shop:1', rolls: true}
  - {cluster: complete, sync: {message: runs again, rolls: false}}

- name: a rotated Secret that both read reaches its Pods before the failed spec is tried again
  steps:
  - *running
  - {edit: {image: 'shop:2'}, sync: {}}
  - {cluster: missDeadline, sync: {reason: RolledBack}}
  - {cluster: complete, sync: {}}
  - *rotate
  - sync: {image: 'shop:1', rolls: true}
  - {cluster: surge, sync: {image: 'shop:1'}}
  - {wait: 5s, cluster: complete, sync: {image: 'shop:2'}}

- name: a restore from a backup, which gives a Secret another UID, does not try the failed spec again
  steps:
  - *running
  - {edit: {image: 'shop:2'}, sync: {}}
  - {cluster: missDeadline, sync: {reason: RolledBack}}
  - {cluster: complete, sync: {}}
  - patch:
      Secret/db: {metadata: {uid: restored}}
      Deployment/shop: {metadata: {annotations: {platform.shubforge.dev/restored: '2030-01-01T12:10:00Z'}}}
    sync: {reason: RolledBack, image: 'shop:1', rolls: false}
  - {wait: 1h, cluster: complete, sync: {reason: RolledBack, image: 'shop:1', rolls: false}}
  - *rotate
  - sync: {image: 'shop:1', rolls: true}
  - {wait: 5s, cluster: complete, sync: {image: 'shop:2'}}

- name: a rotated Secret does not bring back an image that cannot be pulled
  steps:
  - *running
  - {edit: {image: 'shop:2'}, sync: {}}
  - {cluster: missDeadline, pod: {containerStatuses: [{name: application, state: {waiting: {reason: ErrImagePull}}}]}, sync: {reason: RolledBack}}
  - *rotate
  - sync: {image: 'shop:1', rolls: true}
  - {wait: 5s, cluster: complete, sync: {image: 'shop:1', message: runs again}}

- name: a Secret that was rotated during the failed rollout
  steps:
  - *running
  - {edit: {image: 'shop:2', envFrom: null}, sync: {}}
  - *rotate
  - {cluster: missDeadline, sync: {reason: RolledBack}}
  - sync: {rolls: false}
  - {patch: {Secret/db: {data: {password: aHVudGVyMg==}}}, sync: {rolls: true}}

- name: bad data alone leaves the Pods that do not have it running, until the data changes again
  steps:
  - *running
  - *rotate
  - sync: {rolls: true}
  - {cluster: missDeadline, sync: {reason: RolledBack, rolls: true}}
  - {wait: 5s, cluster: complete, sync: {reason: RolledBack, rolls: false}}
  - {patch: {Secret/db: {data: {password: Zml4ZWQ=}}}, sync: {reason: DeploymentProgressing, rolls: true}}

- name: new data that found no node is tried again when the data changes again
  steps:
  - *running
  - *rotate
  - sync: {}
  - {cluster: missDeadline, pod: {conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable}]}, sync: {reason: RolledBack}}
  - {wait: 5s, cluster: complete, patch: {Secret/db: {data: {password: Zml4ZWQ=}}}, sync: {rolls: true}}

- name: its pruned Secret is named
  steps:
  - *running
  - *failsWithoutIt
  - {delete: Secret/db, sync: {reason: RolledBack, message: 'cannot start new Pods: Secret "db" does not exist', rolls: false, omits: being restored}}

- name: its own fault is named
  steps:
  - *running
  - *failsWithoutIt
  - deployment: {replicas: 1, updatedReplicas: 1}
    pod: {containerStatuses: [{name: application, state: {waiting: {reason: ErrImagePull}}}]}
    sync: {reason: RolledBack, message: 'The last ready release reports ImagePullBackOff: Container "application" cannot pull image "shop:1"'}

- name: a refusal of the rollback is named
  steps:
  - *running
  - {edit: {image: 'shop:2'}, sync: {}}
  - {cluster: missDeadline, refused: {message: is being restored}}
  - {wait: 5s, refused: {reason: RolledBack, message: 'is not applied: Deployment/shop has not'}}

- name: what it read is no longer watched once the next release is through
  steps:
  - *running
  - running: {image: 'shop:2', envFrom: null}
  - {wait: 20m, sync: {watches: []}}

- name: under ConfigMissing a rotated Secret reaches the Pods too
  steps:
  - *running
  - &waits {edit: {image: 'shop:3', envFrom: [{configMapRef: {name: flags}}]}, sync: {reason: ConfigMissing, rolls: false}}
  - *rotate
  - sync: {reason: ConfigMissing, image: 'shop:1', rolls: true}

- name: under ConfigMissing its pruned Secret is named too
  steps: [*running, *waits, {delete: Secret/db, sync: {reason: ConfigMissing, message: Secret "db" does not exist, rolls: false}}]

- name: under ConfigMissing it is rolled back if it fails
  steps:
  - *running
  - {edit: {image: 'shop:2'}, sync: {}}
  - *waits
  - {cluster: missDeadline, sync: {reason: ConfigMissing, image: 'shop:1'}}
  - {put: [{apiVersion: v1, kind: ConfigMap, metadata: {name: flags}}], sync: {image: 'shop:3'}}
