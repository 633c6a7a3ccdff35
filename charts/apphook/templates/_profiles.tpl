{{/*
Fails for a profile that values.schema.json lets through and no Application could have.
The schema has the CRD's types and patterns, and these are its rules across fields.
*/}}
{{- define "apphook.checkProfiles" -}}
{{- $names := list -}}
{{- range .Values.settings.profiles -}}
  {{- $at := printf "settings.profiles[%s]" .name -}}
  {{- if has .name $names }}{{ fail (print $at ": two profiles have this name") }}{{ end -}}
  {{- $names = append $names .name -}}
  {{- if and .gateway (not .gateway.name) }}{{ fail (print $at ".gateway.name is required when another key of gateway is set") }}{{ end -}}
  {{- if gt (toRawJson .defaults | len) 32768 }}{{ fail (print $at ".defaults: too large: an Application's spec may have 32 KiB") }}{{ end -}}
  {{- $profile := dict "env" (dig "defaults" "env" list .) "floors" (list .securityProfile $.Values.settings.securityProfile) -}}
  {{- include "apphook.check" (dict "at" (print $at ".defaults") "value" .defaults "profile" $profile) -}}
{{- end -}}
{{- end -}}

{{/*
Walks a value, and checks each map and list by the name of its field, at any depth.
It and the apphook.check templates take (dict "at" PATH "value" VALUE "profile" FACTS).
*/}}
{{- define "apphook.check" -}}
{{- $checks := dict
  "env" "unique env" "envFrom" "envFrom" "imagePullSecrets" "unique" "resources" "resources" "security" "security"
  "tolerations" "tolerations" "topologySpreadConstraints" "spread" "rollout" "rollout" "omit" "omit"
  "matchExpressions" "expressions" "labelSelector" "selector" "namespaceSelector" "selector"
  "matchLabels" "keys" "nodeSelector" "keys" "podLabels" "keys ownKeys" "podAnnotations" "keys ownKeys" -}}
{{- range $key, $value := .value -}}
  {{- if has (kindOf $value) (list "map" "slice") -}}
    {{- $at := printf (kindIs "string" $key | ternary "%s.%s" "%s[%d]") $.at $key -}}
    {{- $inner := dict "at" $at "value" $value "profile" $.profile -}}
    {{- range get $checks (toString $key) | splitList " " | compact }}{{ include (print "apphook.check." .) $inner }}{{ end -}}
    {{- /* Below omit, the same names stand for lists of names. */ -}}
    {{- if ne (toString $key) "omit" }}{{ include "apphook.check" $inner }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{- define "apphook.check.unique" -}}
{{- $names := list -}}
{{- range .value -}}
  {{- if has .name $names }}{{ fail (printf "%s[%s]: may appear only once" $.at .name) }}{{ end -}}
  {{- $names = append $names .name -}}
{{- end -}}
{{- end -}}

{{- define "apphook.check.env" -}}
{{- range .value -}}
  {{- $at := printf "%s[%s].valueFrom" $.at .name -}}
  {{- if and .value .valueFrom }}{{ fail (print $at ": may not be set together with value") }}{{ end -}}
  {{- range $source, $ref := pick (.valueFrom | default dict) "configMapKeyRef" "secretKeyRef" -}}
    {{- if regexMatch `^(\.$|\.\.|.{254})` $ref.key }}{{ fail (printf "%s.%s.key: must be at most 253 characters, and may not be '.' or start with '..'" $at $source) }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{- define "apphook.check.envFrom" -}}
{{- range $i, $_ := .value -}}
  {{- if eq (hasKey . "configMapRef") (hasKey . "secretRef") }}{{ fail (printf "%s[%d]: must have exactly one of configMapRef and secretRef" $.at $i) }}{{ end -}}
{{- end -}}
{{- end -}}

{{- define "apphook.check.resources" -}}
{{- $limits := .value.limits | default dict -}}
{{- $requests := .value.requests | default dict -}}
{{- range $name, $request := $requests -}}
  {{- if and (hasKey $limits $name) (gt (include "apphook.quantity" $request | float64) (include "apphook.quantity" (get $limits $name) | float64)) -}}
    {{- fail (printf "%s.requests.%s: must be at most its limit" $.at $name) -}}
  {{- else if and (regexMatch "/|^hugepages-" $name) (ne (include "apphook.quantity" $request) (include "apphook.quantity" (get $limits $name))) -}}
    {{- fail (printf "%s.requests.%s: cannot be overcommitted, and needs a limit equal to its request" $.at $name) -}}
  {{- end -}}
{{- end -}}
{{- range keys $limits $requests | sortAlpha -}}
  {{- if not (regexMatch "^(cpu|memory|ephemeral-storage|hugepages-.+|.+/.+)$" .) -}}
    {{- fail (printf "%s: %s must be cpu, memory, ephemeral-storage, hugepages-<size> or a name with a domain" $.at .) -}}
  {{- end -}}
  {{- include "apphook.check.key" (dict "at" $.at "value" .) -}}
{{- end -}}
{{- end -}}

{{- define "apphook.quantity" -}}
{{- $units := dict "n" 1e-9 "u" 1e-6 "m" 1e-3 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "P" 1e15 "E" 1e18
  "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 "Pi" 1125899906842624 "Ei" 1152921504606846976 -}}
{{- $unit := regexFind "[a-zA-Z]+$" (toString .) -}}
{{- mulf (toString . | trimSuffix $unit | float64) (get $units $unit | default 1) -}}
{{- end -}}

{{- define "apphook.check.security" -}}
{{- $floors := append .profile.floors .value.profile -}}
{{- $added := dig "capabilities" "add" list .value -}}
{{- if has "restricted" $floors -}}
  {{- range $name, $value := dict "runAsUser" "0" "runAsNonRoot" "false" "allowPrivilegeEscalation" "true" -}}
    {{- if eq (get $.value $name | toString) $value }}{{ fail (printf "%s.%s: must not be %s under the restricted profile" $.at $name $value) }}{{ end -}}
  {{- end -}}
  {{- if without $added "NET_BIND_SERVICE" }}{{ fail (print .at ".capabilities: may add only NET_BIND_SERVICE under the restricted profile") }}{{ end -}}
{{- else if has "baseline" .profile.floors -}}
  {{- range without $added "AUDIT_WRITE" "CHOWN" "DAC_OVERRIDE" "FOWNER" "FSETID" "KILL" "MKNOD" "NET_BIND_SERVICE" "SETFCAP" "SETGID" "SETPCAP" "SETUID" "SYS_CHROOT" -}}
    {{- fail (printf "%s.capabilities: may not add %s under the baseline profile" $.at .) -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{- define "apphook.check.tolerations" -}}
{{- range $i, $_ := .value -}}
  {{- if eq (.operator | default "") "Exists" | ternary .value (not .key) }}{{ fail (printf "%s[%d]: Exists takes no value, and any other operator needs a key" $.at $i) }}{{ end -}}
  {{- if and (hasKey . "tolerationSeconds") (ne (.effect | default "") "NoExecute") }}{{ fail (printf "%s[%d].effect: must be NoExecute with tolerationSeconds" $.at $i) }}{{ end -}}
{{- end -}}
{{- end -}}

{{- define "apphook.check.spread" -}}
{{- $seen := list -}}
{{- range $i, $_ := .value -}}
  {{- $pair := list .topologyKey .whenUnsatisfiable -}}
  {{- if has $pair $seen }}{{ fail (printf "%s[%d]: each topologyKey may appear only once with the same whenUnsatisfiable" $.at $i) }}{{ end -}}
  {{- $seen = append $seen $pair -}}
  {{- if and .minDomains (ne .whenUnsatisfiable "DoNotSchedule") }}{{ fail (printf "%s[%d].minDomains: needs whenUnsatisfiable DoNotSchedule" $.at $i) }}{{ end -}}
{{- end -}}
{{- end -}}

{{- define "apphook.check.expressions" -}}
{{- range $i, $_ := .value -}}
  {{- if ne (empty .values) (has .operator (list "Exists" "DoesNotExist")) }}{{ fail (printf "%s[%d].values: must be empty for Exists and DoesNotExist, and only for those" $.at $i) }}{{ end -}}
{{- end -}}
{{- end -}}

{{/* A selector of Pods or namespaces allows less than one of nodes. */}}
{{- define "apphook.check.selector" -}}
{{- range $i, $_ := .value.matchExpressions -}}
  {{- $at := printf "%s.matchExpressions[%d]" $.at $i -}}
  {{- if has .operator (list "Gt" "Lt") }}{{ fail (print $at ".operator: must be In, NotIn, Exists or DoesNotExist") }}{{ end -}}
  {{- include "apphook.check.key" (dict "at" (print $at ".key") "value" .key) -}}
  {{- range .values -}}
    {{- if not (regexMatch "^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$" .) }}{{ fail (printf "%s.values: %q is not a label's value" $at .) }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{- define "apphook.check.keys" -}}
{{- range $key, $_ := .value -}}
  {{- include "apphook.check.key" (dict "at" $.at "value" (hasSuffix "Annotations" $.at | ternary (lower $key) $key)) -}}
{{- end -}}
{{- end -}}

{{- define "apphook.check.key" -}}
{{- if or (regexMatch "^.{254,}/" .value) (not (regexMatch "^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$" .value)) -}}
  {{- fail (printf "%s: %q must be at most 63 letters, digits, '-', '_' or '.', start and end with a letter or digit, and may follow a domain and '/'" .at .value) -}}
{{- end -}}
{{- end -}}

{{- define "apphook.check.ownKeys" -}}
{{- range $key, $_ := .value -}}
  {{- if or (hasPrefix "platform.shubforge.dev/" $key) (and (hasSuffix "Labels" $.at) (has $key (list "controller-uid" "pod-template-hash"))) -}}
    {{- fail (printf "%s: may not set %s, which is the platform's" $.at $key) -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* A check can leave out only what every Application has, which is the profile's variables. */}}
{{- define "apphook.check.omit" -}}
{{- $variables := list -}}
{{- range .profile.env }}{{ $variables = append $variables .name }}{{ end -}}
{{- range $part, $names := .value -}}
  {{- range $names -}}
    {{- if not (and (eq $part "env") (has . $variables)) }}{{ fail (printf "%s.%s: the defaults have no %q to leave out" $.at $part .) }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{- define "apphook.check.rollout" -}}
{{- $rollout := .value -}}
{{- range list "maxSurge" "maxUnavailable" "canary" -}}
  {{- if and (hasKey $rollout .) (eq (get $rollout "strategy") "Recreate") }}{{ fail (printf "%s.%s: needs strategy RollingUpdate" $.at .) }}{{ end -}}
{{- end -}}
{{- $none := list "0" "0%" -}}
{{- if and (has (get $rollout "maxSurge" | toString) $none) (has (dig "maxUnavailable" 0 $rollout | toString) $none) -}}
  {{- fail (print .at ".maxSurge: may be 0 only when maxUnavailable is above 0") -}}
{{- end -}}
{{- if le (dig "progressDeadlineSeconds" 600 $rollout | int) (dig "minReadySeconds" 0 $rollout | int) -}}
  {{- fail (print .at ".progressDeadlineSeconds: must be above minReadySeconds, and is 600 by default") -}}
{{- end -}}
{{- end -}}

{{/* Not empty if the settings or any profile name a Gateway, or let routes name one. */}}
{{- define "apphook.usesGateway" -}}
{{- range append (.Values.settings.profiles | default list) .Values.settings }}{{ dig "gateway" "name" "" . }}{{ join "" .allowedGateways }}{{ end -}}
{{- end -}}
