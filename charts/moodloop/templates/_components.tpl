{{/* Every Deployment by its name: its values, what it runs, and whether KEDA scales it. */}}
{{- define "moodloop.components" -}}
{{- $keda := .Values.keda }}
{{- $all := dict }}
{{- $grace := add .Values.drainSeconds 15 }}
{{- $measured := and $keda.enabled (not (empty $keda.prometheusUrl)) }}
{{- range $name, $own := .Values.services }}
{{- $scaled := and $measured (hasKey $own "scaling") }}
{{- $fixed := dict "target" $name "args" (list "serve" $name) "graceSeconds" $grace "scaled" $scaled }}
{{- $_ := set $all $name (merge $fixed $own) }}
{{- end }}
{{- range $queue, $own := .Values.workers }}
{{- $target := eq $queue "heavy" | ternary "models" "worker" }}
{{- $fixed := dict "target" $target "args" (list "worker" $queue) "queue" $queue "scaled" $keda.enabled }}
{{- $_ := set $all (print "worker-" $queue) (merge $fixed $own) }}
{{- end }}
{{- $fixed := dict "target" "sync" "args" (list "models" "sync") "graceSeconds" 45 "scaled" $measured }}
{{- $_ := set $all "triton" (merge $fixed .Values.triton) }}
{{- toYaml $all }}
{{- end }}

{{/* The services behind the gateway, separated by spaces. */}}
{{- define "moodloop.backends" -}}
{{ without (keys .Values.services) "gateway" | sortAlpha | join " " }}
{{- end }}

{{/* How to reach Redis, bundled or not, in the shape of `redis.external`. */}}
{{- define "moodloop.redis" -}}
{{- if .Values.redis.bundled -}}
host: {{ include "moodloop.host" (list . "redis") }}
port: 6379
database: 0
passwordSecret: {{ include "moodloop.secretName" . | quote }}
passwordKey: redis-password
{{- else -}}
{{ toYaml .Values.redis.external }}
passwordKey: password
{{- end }}
{{- end }}
