{{- range $name, $_ := include "moodloop.components" . | fromYaml }}
{{- /* Another worker takes up a lost job, so workers need no budget. */}}
{{- if not .queue }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "moodloop.metadata" (list $ $name) | nindent 2 }}
spec:
  maxUnavailable: 1
  {{- /* While Redis is down no pod is ready, which must not block the drain that would mend it. */}}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "moodloop.selector" (list $ $name) | nindent 6 }}
{{- end }}
{{- end }}
