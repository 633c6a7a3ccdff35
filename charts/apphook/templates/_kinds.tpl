{{/* Each of these two is not empty when the controllers must own that kind. */}}
{{- define "apphook.ownsHTTPRoutes" -}}
{{- include "apphook.ownsOptionalKind" (dict "root" . "wanted" (include "apphook.usesGateway" .) "setting" (empty .Values.settings.allowedGateways | ternary "settings.gateway" "settings.allowedGateways")
  "apiVersion" "gateway.networking.k8s.io/v1" "kind" "HTTPRoute" "resource" "httproutes") -}}
{{- end -}}

{{- define "apphook.ownsAuthorizationPolicies" -}}
{{- include "apphook.ownsOptionalKind" (dict "root" . "wanted" .Values.settings.istio "setting" "settings.istio"
  "apiVersion" "security.istio.io/v1" "kind" "AuthorizationPolicy" "resource" "authorizationpolicies") -}}
{{- end -}}

{{/*
A kind without its CRD stops a whole controller, and a kind that is dropped
strands its objects. So the first is refused, and the second is kept until the
hooks have deleted them.
*/}}
{{- define "apphook.ownsOptionalKind" -}}
{{- $apis := .root.Capabilities.APIVersions -}}
{{- $served := $apis.Has (print .apiVersion "/" .kind) -}}
{{- if or .wanted (has .resource (.root.Values.controllers.retiredKinds | default list)) -}}
  {{- /* Without Metacontroller's API in sight, this is `helm template` with no cluster. */ -}}
  {{- if and (not $served) ($apis.Has "metacontroller.k8s.io/v1alpha1") -}}
    {{- $value := empty .wanted | ternary "controllers.retiredKinds" .setting -}}
    {{- fail (printf "%s needs the %s CRD (%s), which the cluster does not have" $value .kind .apiVersion) -}}
  {{- end -}}
  true
{{- else if $served -}}
  {{- range (lookup .apiVersion .kind "" "").items -}}
    {{- if eq (dig "metadata" "labels" "app.kubernetes.io/managed-by" "" .) "platform-operator" -}}
      true{{ break }}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}
