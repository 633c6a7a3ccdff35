# A spec that runs is not validated again, so each kind of change must bring validation back.
- name: a bad size
  steps:
  - &running
    running: {image: 'shop:1', rollout: {restartOnConfigChange: false}, mounts: [{mountPath: /etc/shop, files: {a: one}}]}
  - {edit: {replicas: 0}, sync: {reason: InvalidSpec, message: spec.replicas, rolls: false}}
- name: a bad name among files that change in place
  steps: [*running, {edit: {mounts: [{mountPath: /etc/shop, files: {conf/a: one}}]}, sync: {reason: InvalidSpec, message: 'spec.mounts[0].files'}}]
- name: a bad profile that the floor would replace
  steps:
  - settings: {securityProfile: restricted}
  - *running
  - {edit: {security: {profile: lax}}, sync: {reason: InvalidSpec, message: spec.security.profile}}
- name: a floor that is raised under a running spec
  steps:
  - running: {image: 'shop:1', security: {capabilities: {add: [SYS_ADMIN]}}}
  - {settings: {securityProfile: baseline}, sync: {reason: InvalidSpec, message: SYS_ADMIN, rolls: false}}
  - {settings: {securityProfile: restricted}, sync: {reason: InvalidSpec, message: NET_BIND_SERVICE, rolls: false}}
- name: any bare number that the API server stores gets a status
  steps:
  - *running
  - {edit: {resources: {limits: {cpu: 1.0e+300}}}, sync: {reason: InvalidSpec, message: spec.resources.limits.cpu, rolls: false}}
  - {edit: {resources: {limits: {cpu: 1.0e-300}}}, sync: {rolls: true}}
