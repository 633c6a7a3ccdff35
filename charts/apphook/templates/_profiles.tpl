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
  {{- $input := dict "defaults" (.defaults | default dict) "floors" (list .securityProfile $.Values.settings.securityProfile) -}}
  {{- range list "resources" "security" "lists" "rollout" -}}
    {{- with include (print "apphook.faultOf." .) $input }}{{ fail (printf "%s.defaults.%s" $at (splitList "\n" . | first)) }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* Each of the apphook.faultOf templates prints a line for each fault in its part of the defaults. */}}
{{- define "apphook.faultOf.resources" -}}
{{- $limits := dig "resources" "limits" dict .defaults -}}
{{- $requests := dig "resources" "requests" dict .defaults -}}
{{- range $name, $request := $requests -}}
  {{- if and (hasKey $limits $name) (gt (include "apphook.quantity" $request | float64) (include "apphook.quantity" (get $limits $name) | float64)) -}}
    {{- printf "resources.requests.%s: must be at most its limit\n" $name -}}
  {{- else if and (regexMatch "/|^hugepages-" $name) (ne (include "apphook.quantity" $request) (include "apphook.quantity" (get $limits $name))) -}}
    {{- printf "resources.requests.%s: cannot be overcommitted, and needs a limit equal to its request\n" $name -}}
  {{- end -}}
{{- end -}}
{{- range keys $limits $requests -}}
  {{- if not (regexMatch "^(cpu|memory|ephemeral-storage|hugepages-.+|.+/.+)$" .) -}}
    {{- printf "resources: %s must be cpu, memory, ephemeral-storage, hugepages-<size> or a name with a domain\n" . -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{- define "apphook.quantity" -}}
{{- $units := dict "n" 1e-9 "u" 1e-6 "m" 1e-3 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "P" 1e15 "E" 1e18
  "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 "Pi" 1125899906842624 "Ei" 1152921504606846976 -}}
{{- $unit := regexFind "[a-zA-Z]+$" (toString .) -}}
{{- mulf (toString . | trimSuffix $unit | float64) (get $units $unit | default 1) -}}
{{- end -}}

{{- define "apphook.faultOf.security" -}}
{{- $security := .defaults.security | default dict -}}
{{- if has "restricted" (append .floors $security.profile) -}}
  {{- range $name, $value := dict "runAsUser" "0" "runAsNonRoot" "false" "allowPrivilegeEscalation" "true" -}}
    {{- if eq (get $security $name | toString) $value }}{{ printf "security.%s: must not be %s under the restricted profile\n" $name $value }}{{ end -}}
  {{- end -}}
  {{- if without (dig "capabilities" "add" list $security) "NET_BIND_SERVICE" -}}
    {{- print "security.capabilities: may add only NET_BIND_SERVICE under the restricted profile\n" -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{- define "apphook.faultOf.lists" -}}
{{- range $list := list "env" "imagePullSecrets" -}}
  {{- $names := list -}}
  {{- range get $.defaults $list | default list -}}
    {{- if has .name $names }}{{ printf "%s[%s]: may appear only once\n" $list .name }}{{ end -}}
    {{- if and .value .valueFrom }}{{ printf "%s[%s].valueFrom: may not be set together with value\n" $list .name }}{{ end -}}
    {{- $names = append $names .name -}}
  {{- end -}}
{{- end -}}
{{- range $i, $toleration := .defaults.tolerations -}}
  {{- if eq (.operator | default "") "Exists" | ternary .value (not .key) }}{{ printf "tolerations[%d]: Exists takes no value, and any other operator needs a key\n" $i }}{{ end -}}
  {{- if and (hasKey . "tolerationSeconds") (ne (.effect | default "") "NoExecute") }}{{ printf "tolerations[%d].effect: must be NoExecute with tolerationSeconds\n" $i }}{{ end -}}
{{- end -}}
{{- end -}}

{{- define "apphook.faultOf.rollout" -}}
{{- $rollout := .defaults.rollout | default dict -}}
{{- range list "maxSurge" "maxUnavailable" "canary" -}}
  {{- if and (hasKey $rollout .) (eq (get $rollout "strategy") "Recreate") }}{{ printf "rollout.%s: needs strategy RollingUpdate\n" . }}{{ end -}}
{{- end -}}
{{- $none := list "0" "0%" -}}
{{- if and (has (get $rollout "maxSurge" | toString) $none) (has (dig "maxUnavailable" 0 $rollout | toString) $none) -}}
  {{- print "rollout.maxSurge: may be 0 only when maxUnavailable is above 0\n" -}}
{{- end -}}
{{- if le (dig "progressDeadlineSeconds" 600 $rollout | int) (dig "minReadySeconds" 0 $rollout | int) -}}
  {{- print "rollout.progressDeadlineSeconds: must be above minReadySeconds, and is 600 by default\n" -}}
{{- end -}}
{{- end -}}

{{/* Not empty if the settings or any profile name a Gateway, or let routes name one. */}}
{{- define "apphook.usesGateway" -}}
{{- range append (.Values.settings.profiles | default list) .Values.settings }}{{ dig "gateway" "name" "" . }}{{ join "" .allowedGateways }}{{ end -}}
{{- end -}}
