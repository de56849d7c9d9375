{{- if .Values.ingress.enabled }}
{{- range $kind, $port := dict "web" "http" "grpc" "grpc" }}
{{- $host := get $.Values.hosts $kind }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "moodloop.metadata" (list $ $kind) | nindent 2 }}
  {{- with get $.Values.ingress (print $kind "Annotations") }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with $.Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - hosts: [{{ quote $host }}]
      {{- with $.Values.ingress.tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "moodloop.name" $ }}-gateway
                port: {name: {{ $port }}}
{{- end }}
{{- end }}
