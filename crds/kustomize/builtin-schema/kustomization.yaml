# A custom schema takes the place of Kustomize's own, and a patch of a Deployment then
# drops its other containers. Kustomize keeps both if it has met a kind that it does
# not know by then. This transformer, which changes nothing, is such a kind.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
- '{apiVersion: builtin, kind: AnnotationsTransformer, metadata: {name: nothing}}'
