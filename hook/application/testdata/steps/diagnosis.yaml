- name: a container that is being created
  steps:
  - &running {running: {image: 'shop:1', port: {containerPort: 8080}}}
  - &rollOut {steps: [{edit: {image: 'shop:2'}, sync: {}}, {cluster: surge}]}
  - pod: {containerStatuses: [{name: application, state: {waiting: {reason: ContainerCreating}}}]}
    sync: {reason: DeploymentProgressing, resync: 600}

- name: the first failed pull
  steps:
  - *running
  - *rollOut
  - pod: {containerStatuses: [{name: application, state: {waiting: {reason: ErrImagePull, message: not found}}}]}
    sync: {reason: ImagePullBackOff, message: 'Container "application" cannot pull image "shop:2": not found.', resync: 600}

- name: backing off
  steps:
  - *running
  - *rollOut
  - pod:
      containerStatuses:
      - name: application
        state: {waiting: {reason: CrashLoopBackOff}}
        restartCount: 1
        lastState: &crash {terminated: {exitCode: 3, message: boom, startedAt: '2030-01-01T11:58:00Z', finishedAt: '2030-01-01T11:58:02Z'}}
    sync:
      reason: CrashLoopBackOff
      message: 'keeps exiting with exit code 3. Its last words: "boom". See its log: kubectl logs shop-1 -n demo -c application --previous'
      resync: 600

- name: backing off with its last state gone
  steps:
  - *running
  - *rollOut
  - pod: {containerStatuses: [{name: application, state: {waiting: {reason: CrashLoopBackOff}}}]}
    sync: {reason: CrashLoopBackOff, message: keeps exiting. See, resync: 600}

- name: just exited, even cleanly
  steps:
  - *running
  - *rollOut
  - pod: {containerStatuses: [{name: application, state: {terminated: {exitCode: 0}}}]}
    sync: {reason: CrashLoopBackOff, message: 'exited with exit code 0. See its log: kubectl logs shop-1 -n demo -c application', resync: 600}

- name: running between crashes
  steps:
  - *running
  - *rollOut
  - pod: {containerStatuses: [{name: application, state: {running: {startedAt: '2030-01-01T11:59:58Z'}}, lastState: *crash}]}
    sync: {reason: CrashLoopBackOff, resync: 60}

# A busy node reported the end of such a run of seven seconds only after twenty-one.
- name: still called ready by a kubelet that is late with the next crash
  steps:
  - *running
  - patch:
      Pod/shop-0:
        status:
          containerStatuses:
          - name: application
            ready: true
            restartCount: 2
            state: {running: {startedAt: '2030-01-01T12:00:00Z'}}
            lastState: {terminated: {exitCode: 0, startedAt: '2030-01-01T11:59:40Z', finishedAt: '2030-01-01T11:59:50Z'}}
    wait: 21s
    sync: {reason: CrashLoopBackOff, message: keeps exiting, resync: 19}
  - {wait: 19s, sync: {is: Ready}}

- name: a loop whose last run the kubelet has forgotten lasts an average run longer
  steps:
  - *running
  - wait: 1m
    patch:
      Pod/shop-0:
        status:
          startTime: '2030-01-01T12:00:00Z'
          containerStatuses: [{name: application, ready: true, restartCount: 3, state: {running: {startedAt: '2030-01-01T12:01:00Z'}}}]
    sync: {reason: CrashLoopBackOff, message: keeps exiting, resync: 50}
  - {wait: 50s, sync: {is: Ready}}

- name: forgotten restarts that were far apart are no loop
  steps:
  - *running
  - wait: 1h
    patch:
      Pod/shop-0:
        status:
          startTime: '2030-01-01T12:00:00Z'
          containerStatuses: [{name: application, ready: true, restartCount: 3, state: {running: {startedAt: '2030-01-01T13:00:00Z'}}}]
    sync: {is: Ready}

- name: unready long after a crash
  steps:
  - *running
  - *rollOut
  - pod: {containerStatuses: [{name: application, state: {running: {startedAt: '2030-01-01T11:58:10Z'}}, lastState: *crash}]}
    sync: {reason: ProbeFailing, resync: 600}

- name: killed by a probe
  steps:
  - *running
  - edit: {probes: {liveness: {}}}
  - *rollOut
  - pod: {containerStatuses: [{name: application, state: {terminated: {exitCode: 137, reason: Error}}}]}
    sync: {reason: CrashLoopBackOff, message: liveness or startup probe, resync: 600}

- name: out of memory
  steps:
  - *running
  - edit: {resources: {limits: {memory: 64Mi}}}
  - *rollOut
  - pod: {containerStatuses: [{name: application, state: {terminated: {exitCode: 137, reason: OOMKilled}}}]}
    sync: {reason: OOMKilled, message: a limit of 64Mi, resync: 600}

- name: unready within and then past its probe's time
  steps:
  - *running
  - *rollOut
  - pod: {containerStatuses: [{name: application, state: {running: {startedAt: '2030-01-01T11:59:40Z'}}}]}
    sync: {reason: DeploymentProgressing, resync: 10}
  - {wait: 10s, sync: {reason: ProbeFailing, message: the 30s that its probes allow, resync: 590}}

- name: a startup probe allows more time
  steps:
  - *running
  - edit: {probes: {startup: {failureThreshold: 30}}}
  - *rollOut
  - pod: {containerStatuses: [{name: application, state: {running: {startedAt: '2030-01-01T11:59:00Z'}}}]}
    sync: {reason: DeploymentProgressing, resync: 270}

- name: a slow init container
  steps:
  - *running
  - &withInit {edit: {initContainers: [{name: migrate, image: m}]}}
  - *rollOut
  - pod: {initContainerStatuses: [{name: migrate, state: {running: {startedAt: '2030-01-01T11:00:00Z'}}}]}
    sync: {reason: DeploymentProgressing, resync: 600}

- name: an init container that succeeded at last
  steps:
  - *running
  - *withInit
  - *rollOut
  - pod: {initContainerStatuses: [{name: migrate, state: {terminated: {exitCode: 0}}, lastState: *crash}]}
    sync: {reason: DeploymentProgressing, resync: 600}

- name: a crashing sidecar explains an unready main container
  steps:
  - *running
  - edit: {sidecars: [{name: proxy, image: p}]}
  - *rollOut
  - pod:
      initContainerStatuses: [{name: proxy, state: {terminated: {exitCode: 1}}}]
      containerStatuses: [{name: application, state: {running: {startedAt: '2030-01-01T11:00:00Z'}}}]
    sync: {reason: CrashLoopBackOff, message: Container "proxy", resync: 600}

- name: an evicted Pod
  steps:
  - *running
  - *rollOut
  - pod: {phase: Failed, containerStatuses: [{name: application, state: {terminated: {exitCode: 137}}}]}
    sync: {reason: DeploymentProgressing, resync: 600}

- name: a scheduling gate
  steps:
  - *running
  - *rollOut
  - pod: {conditions: [{type: PodScheduled, status: 'False', reason: SchedulingGated}]}
    sync: {reason: DeploymentProgressing, resync: 600}

- name: a Pod of an earlier spec is not blamed
  steps:
  - *running
  - &crashing
    cluster: surge
    pod: {containerStatuses: [{name: application, state: {terminated: {exitCode: 1}}}]}
    refused: {reason: CrashLoopBackOff}
  - {edit: {env: [{name: FIXED}]}, refused: &notBlamed {reason: DeploymentProgressing}}
- name: a Pod that is being deleted is not blamed
  steps: [*running, *crashing, {patch: {Pod/shop-1: {metadata: {deletionTimestamp: '2030-01-01T12:00:00Z'}}}, refused: *notBlamed}]
- name: a Pod with a hand-set image is not blamed
  steps: [*running, *crashing, {patch: {Pod/shop-1: {spec: {containers: [{name: application, image: 'other:1'}]}}}, refused: *notBlamed}]
- name: no Pod is blamed when diagnosis is off
  steps: [*running, *crashing, {settings: {podDiagnosis: false}, refused: *notBlamed}]
- name: a Pod from before a rollout restart is not blamed
  steps:
  - *running
  - *crashing
  - patch: {Deployment/shop: {spec: {template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: now}}}}}}
    refused: *notBlamed

- name: autoscaled Pods beyond the minimum may fail
  steps:
  - running: {image: 'shop:1', resources: {requests: {cpu: 1}}, autoscaling: {maxReplicas: 5}}
  - patch: {Deployment/shop: {spec: {replicas: 2}, status: {replicas: 2, updatedReplicas: 2}}}
    pod: {conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable}]}
    sync: {reason: DeploymentReady}

- name: a refusal to create Pods is not blamed on the next spec
  steps:
  - *running
  - deployment: {conditions: [{type: ReplicaFailure, status: 'True', message: exceeded quota}]}
    sync: {message: 'Pods cannot be created: exceeded quota.'}
  - {edit: {resources: {requests: {cpu: 1m}}}, sync: {reason: DeploymentProgressing}}

- name: a missing claim
  steps:
  - *running
  - edit: {mounts: [{mountPath: /data, persistentVolumeClaim: {claimName: data}}], rollout: {strategy: RollingUpdate}}
  - *rollOut
  - pod: {conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/1 nodes are available: persistentvolumeclaim "data" not found.'}]}
    sync: {reason: Unschedulable, message: Check that PersistentVolumeClaim "data" exists, omits: spec.resources}
- name: too little room
  steps:
  - *running
  - *rollOut
  - pod: {conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/2 nodes are available: 1 Insufficient cpu, 1 node(s) had untolerated taint(s).'}]}
    sync: {message: Lower spec.resources, omits: tolerations}
- name: no node that matches
  steps:
  - *running
  - *rollOut
  - pod: {conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector."}]}
    sync: {message: Loosen its nodeSelector, omits: spec.resources}

- name: a missing executable
  steps:
  - *running
  - *rollOut
  - pod:
      containerStatuses:
      - name: application
        restartCount: 3
        state: {waiting: {reason: CrashLoopBackOff}}
        lastState:
          terminated:
            exitCode: 128
            reason: StartError
            message: 'failed to create task: runc create failed: unable to start container process: exec: "serve": executable file not found in $PATH'
            startedAt: '1970-01-01T00:00:00Z'
            finishedAt: '2030-01-01T12:00:00Z'
    sync: {message: 'cannot be started: exec: "serve": executable file not found in $PATH. Check that its command', omits: keeps exiting}

- name: a container runtime that times out
  steps:
  - *running
  - *rollOut
  - pod:
      containerStatuses:
      - name: application
        state:
          terminated: {exitCode: 128, reason: StartError, message: 'failed to create shim task: context deadline exceeded', finishedAt: '2030-01-01T12:00:00Z'}
    sync: {message: "check the load on the Pod's node", omits: its command}

- name: one OOM kill leaves a ready Pod's Application ready
  steps:
  - *running
  - wait: 1h
    deployment: {replicas: 1, updatedReplicas: 1}
    patch:
      Pod/shop-0:
        status:
          containerStatuses:
          - {name: application, state: &killed {terminated: {exitCode: 137, reason: OOMKilled, startedAt: '2030-01-01T12:51:00Z', finishedAt: '2030-01-01T13:00:00Z'}}}
    sync: {reason: OOMKilled, is: Reconciling}
  - deployment: {replicas: 1, updatedReplicas: 1, availableReplicas: 1}
    patch:
      Pod/shop-0:
        status:
          containerStatuses: [{name: application, ready: true, restartCount: 1, state: {running: {startedAt: '2030-01-01T13:00:00Z'}}, lastState: *killed}]
    sync: {reason: DeploymentReady}

- name: an eviction is blamed until a later Pod is healthy
  steps:
  - *running
  - deployment: {replicas: 1, updatedReplicas: 1}
    patch:
      Pod/shop-0:
        metadata: {creationTimestamp: '2030-01-01T11:00:00Z'}
        status: {phase: Failed, reason: Evicted, message: 'Usage of EmptyDir volume "tmp" exceeds the limit "1Mi". '}
    sync: {reason: Evicted, message: 'Pod shop-0 was evicted: Usage of EmptyDir volume "tmp" exceeds the limit "1Mi".'}
  - deployment: {replicas: 1, updatedReplicas: 1, availableReplicas: 1}
    pod: {conditions: [{type: Ready, status: 'True'}]}
    patch: {Pod/shop-1: {metadata: {creationTimestamp: '2030-01-01T12:00:00Z'}}}
    sync: {reason: DeploymentReady}
  - {edit: {replicas: 2}, sync: {reason: DeploymentProgressing}}

- name: a mount that fails
  steps:
  - *running
  - edit: {mounts: [{mountPath: /keys, csi: {driver: keys.example.com}}]}
  - *rollOut
  - pod:
      startTime: '2030-01-01T12:00:00Z'
      conditions: [{type: PodReadyToStartContainers, status: 'False'}]
      containerStatuses: [{name: application, state: {waiting: {reason: ContainerCreating}}}]
    sync: {reason: DeploymentProgressing, resync: 30}
  - {wait: 30s, sync: {reason: ContainerCreating, message: unable to mount the volume of CSI driver "keys.example.com"}}
