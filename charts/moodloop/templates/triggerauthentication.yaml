{{- $redis := include "moodloop.redis" . | fromYaml }}
{{- if and .Values.keda.enabled (or $redis.passwordSecret $redis.sentinelPasswordSecret $redis.caSecret) }}
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  {{- include "moodloop.metadata" (list . "redis") | nindent 2 }}
spec:
  secretTargetRef:
    {{- with $redis.passwordSecret }}
    - {parameter: password, name: {{ quote . }}, key: {{ $redis.passwordKey }}}
    {{- end }}
    {{- with $redis.sentinelPasswordSecret }}
    - {parameter: sentinelPassword, name: {{ quote . }}, key: password}
    {{- end }}
    {{- with $redis.caSecret }}
    - {parameter: ca, name: {{ quote . }}, key: ca.crt}
    {{- end }}
{{- end }}
