{{/* Takes (list SECRET KEY). */}}
{{- define "moodloop.fromSecret" -}}
{secretKeyRef: {name: {{ first . | quote }}, key: {{ last . }}}}
{{- end }}

{{/* The `env` list of a moodloop container. Takes (list $ OWN), where OWN has that container's variables. */}}
{{- define "moodloop.env" -}}
{{- $ := first . }}
{{- $shared := include "moodloop.sharedEnv" $ | fromYaml }}
{{- $all := mergeOverwrite $shared (last .) }}
{{- range $name, $value := $.Values.env }}
{{- $_ := set $all $name $value }}
{{- end }}
{{- range $name, $value := $all }}
- name: {{ $name }}
  {{- if kindIs "map" $value }}
  valueFrom: {{ toJson $value }}
  {{- else }}
  value: {{ quote $value }}
  {{- end }}
{{- end }}
{{- end }}

{{- define "moodloop.sharedEnv" -}}
{{- $secret := include "moodloop.secretName" . -}}
MOODLOOP_SECRET: {{ include "moodloop.fromSecret" (list $secret "secret") }}
MOODLOOP_HOST: 0.0.0.0
MOODLOOP_HEALTH_PORT: "7453"
MOODLOOP_METRICS_PORT: "7454"
MOODLOOP_PUBLIC_URL: {{ include "moodloop.publicUrl" . | quote }}
MOODLOOP_CORS_ORIGINS: {{ toJson .Values.corsOrigins | quote }}
MOODLOOP_DRAIN_SECONDS: {{ quote .Values.drainSeconds }}
MOODLOOP_CACHE_DIR: /tmp/cache
{{- $short := .Values.workers.short }}
MOODLOOP_WORKERS: {{ .Values.keda.enabled | ternary $short.scaling.max $short.replicas | max 1 | quote }}
{{- range include "moodloop.backends" . | splitList " " }}
MOODLOOP_{{ upper . }}_ADDRESS: dns:///{{ include "moodloop.host" (list $ .) }}:7452
{{- end }}
MOODLOOP_TRITON_ADDRESS: dns:///{{ include "moodloop.host" (list . "triton") }}:8001
{{- if .Values.tls.servicesSecret }}
MOODLOOP_SERVICE_TLS_DIR: /etc/moodloop/service-tls
{{- end }}
{{- with .Values.monitoring.otlpEndpoint }}
MOODLOOP_OTLP_ENDPOINT: {{ quote . }}
{{- end }}

{{- with include "moodloop.redis" . | fromYaml }}
{{- $user := empty .username | ternary "" (printf "%s@" (urlquery .username)) }}
MOODLOOP_REDIS_URL: "redis{{ if .tls }}s{{ end }}://{{ $user }}{{ .host }}:{{ .port }}/{{ .database }}"
{{- if .passwordSecret }}
MOODLOOP_REDIS_PASSWORD: {{ include "moodloop.fromSecret" (list .passwordSecret .passwordKey) }}
{{- end }}
{{- if .caSecret }}
MOODLOOP_REDIS_CA_FILE: /etc/moodloop/redis-ca/ca.crt
{{- end }}
{{- with .sentinels }}
MOODLOOP_REDIS_SENTINELS: {{ toJson . | quote }}
{{- end }}
{{- with .sentinelPasswordSecret }}
MOODLOOP_REDIS_SENTINEL_PASSWORD: {{ include "moodloop.fromSecret" (list . "password") }}
{{- end }}
{{- end }}

{{- with .Values.store }}
MOODLOOP_STORE_URL: {{ printf "s3://%s/%s" .bucket .prefix | trimSuffix "/" | quote }}
AWS_REGION: {{ quote .external.region }}
{{- if .bundled }}
AWS_ENDPOINT_URL: http://{{ include "moodloop.host" (list $ "store") }}:8333
AWS_ALLOW_HTTP: "true"
AWS_ACCESS_KEY_ID: moodloop
AWS_SECRET_ACCESS_KEY: {{ include "moodloop.fromSecret" (list $secret "s3-secret-key") }}
{{- else }}
{{- with .external.endpoint }}
AWS_ENDPOINT_URL: {{ quote . }}
AWS_ALLOW_HTTP: {{ hasPrefix "http://" . | quote }}
{{- end }}
{{- with .external.credentialsSecret }}
AWS_ACCESS_KEY_ID: {{ include "moodloop.fromSecret" (list . "AWS_ACCESS_KEY_ID") }}
AWS_SECRET_ACCESS_KEY: {{ include "moodloop.fromSecret" (list . "AWS_SECRET_ACCESS_KEY") }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
