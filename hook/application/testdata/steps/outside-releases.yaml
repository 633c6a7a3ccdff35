- name: labels and budgets roll nothing and migrate nothing
  steps:
  - {edit: {image: 'shop:1', migration: {}, workers: [{name: mail}], rollout: {canary: {steps: [{weight: 20, manual: true}]}}}, settled: {}}
  - patch: {Job/shop-migrate: &complete {status: {conditions: [{type: Complete, status: 'True'}]}}}
  - {cluster: converge, delete: Job}
  - edit: {labels: {team: sales}, disruptionBudget: {minAvailable: 1}, workers: [{name: mail, disruptionBudget: {}}]}
    sync: {rolls: false}
  - cluster: converge
    sync:
      is: Ready
      runs: [Deployment/shop shop:1, Deployment/shop-mail shop:1]
      children:
        Deployment/shop-mail: &labelled {metadata: {labels: {team: sales}}}
        PodDisruptionBudget/shop: &budget {spec: {minAvailable: 1, maxUnavailable: null}}
        PodDisruptionBudget/shop-mail: {spec: {minAvailable: null, maxUnavailable: 1}}

- name: they do not run a failed migration again
  steps:
  - {edit: {image: 'shop:1', migration: {}}, settled: {}}
  - {patch: {Job/shop-migrate: {status: {conditions: [{type: Failed, status: 'True'}]}}}, settled: {reason: MigrationFailed}}
  - {edit: &both {labels: {team: sales, expose: 'true'}, disruptionBudget: {minAvailable: 1}}, settled: {reason: MigrationFailed}}

- name: they apply in mid-canary, which keeps its step and is not exposed
  steps:
  - running: {image: 'shop:1', port: {containerPort: 8080}, rollout: {canary: {steps: [{weight: 20, pauseSeconds: 60}, {weight: 50, manual: true}]}}}
  - {edit: {image: 'shop:2'}, cluster: play}
  - {wait: 2m, cluster: play, sync: &atSecondStep {reason: AwaitingPromotion, status: {release: {step: 2}}}}
  - {edit: *both, sync: {rolls: false, canaryRolls: false}}
  - {cluster: play, sync: *atSecondStep}
  - sync:
      children:
        Deployment/shop: *labelled
        Deployment/shop-canary: *labelled
        Service/shop: {metadata: {labels: {expose: 'true'}}}
        Service/shop-canary: {metadata: {labels: {team: sales, expose: null}}}
        PodDisruptionBudget/shop: *budget

- name: they apply to a release that was rolled back to, and do not try the failed one again
  steps:
  - running: {image: 'shop:1', rollout: {autoRollback: true}}
  - {edit: {image: 'shop:2'}, sync: {}}
  - {cluster: missDeadline, sync: {reason: RolledBack}}
  - cluster: finishRollout
    edit: *both
    settled: {reason: RolledBack, image: 'shop:1', children: {Deployment/shop: *labelled, PodDisruptionBudget/shop: *budget}}
