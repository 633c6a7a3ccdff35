- name: NotApplied comes after a grace period that each generation gets afresh
  steps:
  - &running {running: {image: 'shop:1', port: {containerPort: 8080}}}
  - {wait: 1h, edit: {image: 'shop:2'}}
  - &refusedThrice
    steps:
    - refused: {reason: DeploymentProgressing, resync: 5}
    - {wait: 5s, refused: {reason: NotApplied, resync: 10}}
    - {wait: 5s, refused: {reason: NotApplied, resync: 10}}
  - edit: {image: 'shop:3'}
  - *refusedThrice
  - {cluster: converge, ask: {resync: 0}}

- name: a long rollout does not use up the grace period of the port change at its end
  steps:
  - *running
  - {edit: {port: {containerPort: 9090}}, sync: {}}
  - {cluster: surge, sync: {}}
  - {wait: 1h, cluster: finishRollout, refused: {reason: DeploymentProgressing}}

- name: a missing ConfigMap does not use up the grace period
  steps:
  - {edit: {image: 'shop:1', envFrom: [{configMapRef: {name: flags}}]}, sync: {reason: ConfigMissing}}
  - {wait: 1h, put: [{apiVersion: v1, kind: ConfigMap, metadata: {name: flags}}], refused: {reason: DeploymentPending}}

- name: a stale parent gets the same times in the next second
  steps:
  - running: {image: 'shop:1'}
  - {wait: 1m, edit: {image: 'shop:2'}, editedAt: &edited '2030-01-01T12:01:00Z', ask: {since: *edited}}
  - {wait: 1s, sync: {reason: DeploymentProgressing, since: *edited}}
  - cluster: finishRollout
    patch: {Deployment/shop: {status: {conditions: [{type: Progressing, reason: NewReplicaSetAvailable, lastUpdateTime: &finished '2030-01-01T12:01:01Z'}]}}}
    ask: {since: *finished}
  - {wait: 1s, sync: {reason: DeploymentReady, since: *finished}}

# A backlog, or another machine's clock, must neither use up the grace period nor stretch it.
- name: an edit long ago dates nothing
  steps: [*running, {edit: {image: 'shop:2'}, editedAt: '2030-01-01T11:59:00Z', sync: &now {since: '2030-01-01T12:00:00Z', resync: 5}}]
- name: an edit in the future dates nothing
  steps: [*running, {edit: {image: 'shop:2'}, editedAt: '2030-01-01T12:01:00Z', sync: *now}]

- name: a surplus of ready Pods in a rollout is reported only if it stays
  steps:
  - *running
  - {edit: {image: 'shop:2'}, sync: {}}
  - {deployment: {replicas: 2, updatedReplicas: 1, availableReplicas: 1}, sync: {}}
  - deployment: &bothServe
      replicas: 2
      updatedReplicas: 1
      availableReplicas: 2
      conditions: &justNow [{type: Progressing, reason: ReplicaSetUpdated, lastUpdateTime: '2030-01-01T12:00:00Z'}]
    sync: {is: Reconciling, status: {replicas: 2, readyReplicas: 1}, resync: 2}
  - {wait: 2s, sync: &both {is: Reconciling, status: {replicas: 2, readyReplicas: 2}}}

- name: a worker's surplus waits too
  steps:
  - running: {image: 'shop:1', workers: [{name: mail}]}
  - {edit: {workers: [{name: mail, args: [-v]}]}, sync: {}}
  - {patch: {Deployment/shop-mail: {status: {replicas: 2}}}, sync: {}}
  - patch: {Deployment/shop-mail: {status: {readyReplicas: 2, availableReplicas: 2, conditions: *justNow}}}
    sync: {status: {readyReplicas: 1, workers: [{replicas: 2, readyReplicas: 1}]}, resync: 2}
  - {wait: 2s, sync: {status: {workers: [{replicas: 2, readyReplicas: 2}]}}}

- name: a status that changes anyway has the surplus at once, and keeps it
  steps: [*running, {edit: {image: 'shop:2'}, sync: {}}, {deployment: *bothServe, sync: *both}, {sync: *both}]

- name: a surplus outside a rollout does not wait
  steps:
  - *running
  - {deployment: {replicas: 2, updatedReplicas: 2, availableReplicas: 1}, sync: {}}
  - {deployment: {replicas: 2, updatedReplicas: 2, availableReplicas: 2, conditions: *justNow}, sync: *both}
