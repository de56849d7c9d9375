apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "moodloop.metadata" (list . "") | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
automountServiceAccountToken: false
