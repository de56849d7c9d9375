{{- if .Values.monitoring.dashboard }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- $metadata := include "moodloop.metadata" (list . "dashboard") | fromYaml }}
  {{- merge $metadata (dict "labels" (dict "grafana_dashboard" "1")) | toYaml | nindent 2 }}
data:
  moodloop.json: {{ .Files.Get "files/dashboard.json" | toJson }}
{{- end }}
