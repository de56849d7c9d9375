{{- if .Values.monitoring.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- $metadata := include "moodloop.metadata" (list . "") | fromYaml }}
  {{- mergeOverwrite $metadata (dict "labels" .Values.monitoring.labels) | toYaml | nindent 2 }}
spec:
  {{- .Files.Get "files/alerts.yaml" | replace "$job" (include "moodloop.job" .) | trim | nindent 2 }}
{{- end }}
