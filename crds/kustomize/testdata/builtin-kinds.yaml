# A Deployment's lists still merge, even if Kustomize has met no Application before the component.
files:
  kustomization.yaml: |
    resources: [web.yaml]
    components: [apphook]
    patches: [{path: patch.yaml}]
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {template: {spec: {containers: [{name: web, image: "web:1"}, {name: proxy}]}}}
  patch.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {template: {spec: {containers: [{name: web, args: [-v]}]}}}
want:
  web: {template: {spec: {containers: [{name: web, image: "web:1", args: [-v]}, {name: proxy}]}}}
