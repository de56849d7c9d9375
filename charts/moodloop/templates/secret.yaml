{{- if not .Values.secrets.existingSecret }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (include "moodloop.name" .)).data | default dict }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "moodloop.metadata" (list . "") | nindent 2 }}
  annotations:
    {{- /* The data outlives the release, and so must the keys to it. */}}
    helm.sh/resource-policy: keep
data:
  {{- range list "secret" "operator-key" "redis-password" "s3-secret-key" }}
  {{ . }}: {{ get $kept . | default (randAlphaNum 48 | b64enc) | quote }}
  {{- end }}
{{- end }}
