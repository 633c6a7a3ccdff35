# Makes a strategic merge patch merge an Application's keyed lists.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
openapi: {path: openapi.yaml}
