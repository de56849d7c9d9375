{{- if .Values.gatewayApi.enabled }}
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata:
  {{- include "moodloop.metadata" (list . "grpc") | nindent 2 }}
spec:
  parentRefs: {{ toJson .Values.gatewayApi.parentRefs }}
  hostnames: [{{ quote .Values.hosts.grpc }}]
  rules:
    - backendRefs:
        - {name: {{ include "moodloop.name" . }}-gateway, port: 7450}
{{- end }}
