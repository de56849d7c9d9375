{{- $redis := include "moodloop.redis" . | fromYaml }}
{{- range $name, $component := include "moodloop.components" . | fromYaml }}
{{- if .scaled }}
{{- if gt .scaling.min .scaling.max }}
{{- fail (printf "%s: scaling.min is above scaling.max." $name) }}
{{- end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "moodloop.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef:
    name: {{ include "moodloop.name" $ }}-{{ $name }}
  minReplicaCount: {{ .scaling.min }}
  maxReplicaCount: {{ .scaling.max }}
  {{- if .queue }}
  {{- /* Someone is watching the progress bar while the first worker starts. */}}
  pollingInterval: 5
  cooldownPeriod: {{ $.Values.keda.cooldownSeconds }}
  triggers:
    - type: {{ empty $redis.sentinels | ternary "redis" "redis-sentinel" }}
      metadata:
        {{- if $redis.sentinels }}
        addresses: {{ join "," $redis.sentinels | quote }}
        sentinelMaster: {{ quote $redis.host }}
        {{- else }}
        address: "{{ $redis.host }}:{{ $redis.port }}"
        {{- end }}
        {{- with $redis.username }}
        username: {{ quote . }}
        {{- end }}
        databaseIndex: {{ quote $redis.database }}
        enableTLS: {{ $redis.tls | default false | quote }}
        listName: {{ .queue }}
        listLength: {{ quote .scaling.target }}
      {{- if or $redis.passwordSecret $redis.sentinelPasswordSecret $redis.caSecret }}
      authenticationRef:
        name: {{ include "moodloop.name" $ }}-redis
      {{- end }}
  {{- else }}
  triggers:
    - type: prometheus
      metadata:
        serverAddress: {{ quote $.Values.keda.prometheusUrl }}
        {{- if eq $name "triton" }}
        query: sum(avg_over_time(nv_inference_pending_request_count{job="{{ include "moodloop.job" $ }}"}[1m]))
        {{- else }}
        {{- /* Seconds of calls in each second are the calls in progress. Following an operation is no work. */}}
        {{- $methods := eq $name "style" | ternary `, method=~"Draft.*"` "" }}
        query: sum(rate(moodloop_rpc_seconds_sum{job="{{ include "moodloop.job" $ }}", component="{{ $name }}"{{ $methods }}}[2m]))
        {{- end }}
        threshold: {{ quote .scaling.target }}
  {{- end }}
{{- end }}
{{- end }}
