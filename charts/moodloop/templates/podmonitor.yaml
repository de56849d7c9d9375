{{- if .Values.monitoring.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- $metadata := include "moodloop.metadata" (list . "") | fromYaml }}
  {{- mergeOverwrite $metadata (dict "labels" .Values.monitoring.labels) | toYaml | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "moodloop.selector" (list . "") | nindent 6 }}
  podMetricsEndpoints:
    {{- range list "metrics" "triton-metrics" }}
    - port: {{ . }}
      interval: 15s
      relabelings:
        - {action: replace, targetLabel: job, replacement: {{ include "moodloop.job" $ | quote }}}
        - action: replace
          targetLabel: component
          sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
    {{- end }}
{{- end }}
