{{- if .Values.gatewayApi.enabled }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "moodloop.metadata" (list . "web") | nindent 2 }}
spec:
  parentRefs: {{ toJson .Values.gatewayApi.parentRefs }}
  hostnames: [{{ quote .Values.hosts.web }}]
  rules:
    - backendRefs:
        - {name: {{ include "moodloop.name" . }}-gateway, port: 7451}
      {{- /* An upload of 200 MB outlasts a proxy's default. */}}
      timeouts: {request: 15m}
{{- end }}
