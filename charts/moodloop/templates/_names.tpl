{{/* Short enough for the longest suffix, and for the one that a StatefulSet adds to its pods' labels. */}}
{{- define "moodloop.name" -}}
{{- $name := contains "moodloop" .Release.Name | ternary .Release.Name (printf "%s-moodloop" .Release.Name) -}}
{{- $name | trunc 40 | trimSuffix "-" -}}
{{- end }}

{{/* Takes (list $ COMPONENT), as do the next three. */}}
{{- define "moodloop.host" -}}
{{- $ := first . -}}
{{ include "moodloop.name" $ }}-{{ last . }}.{{ $.Release.Namespace }}.svc.{{ $.Values.clusterDomain }}
{{- end }}

{{- define "moodloop.selector" -}}
app.kubernetes.io/name: moodloop
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
{{- with last . }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{- define "moodloop.metadata" -}}
{{- $ := first . -}}
name: {{ list (include "moodloop.name" $) (last .) | compact | join "-" }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "moodloop.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $.Release.Service }}
  helm.sh/chart: {{ printf "%s-%s" $.Chart.Name $.Chart.Version | replace "+" "_" }}
{{- end }}

{{/* Takes (list $ TARGET). */}}
{{- define "moodloop.image" -}}
{{- $ := first . -}}
{{ $.Values.image.prefix }}/{{ last . }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}
{{- end }}

{{- define "moodloop.secretName" -}}
{{ .Values.secrets.existingSecret | default (include "moodloop.name" .) }}
{{- end }}

{{- define "moodloop.publicUrl" -}}
{{- if .Values.publicUrl -}}
{{ .Values.publicUrl }}
{{- else if .Values.hosts.web -}}
https://{{ .Values.hosts.web }}
{{- else -}}
http{{ if .Values.tls.gatewaySecret }}s{{ end }}://127.0.0.1:7451
{{- end }}
{{- end }}

{{/* Prometheus's `job` label on all of this release's metrics. */}}
{{- define "moodloop.job" -}}
{{ .Release.Namespace }}/{{ include "moodloop.name" . }}
{{- end }}
