# Teaches Kustomize the fields of an Application. See docs/guides/kustomize.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configurations: [fields.yaml]
components: [builtin-schema, application-schema]  # in this order
