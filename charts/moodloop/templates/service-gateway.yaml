{{- $plain := empty .Values.tls.gatewaySecret }}
apiVersion: v1
kind: Service
metadata:
  {{- include "moodloop.metadata" (list . "gateway") | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "moodloop.selector" (list . "gateway") | nindent 4 }}
  ports:
    - {name: grpc, port: 7450, targetPort: grpc, appProtocol: {{ $plain | ternary "kubernetes.io/h2c" "https" }}}
    - {name: http, port: 7451, targetPort: http, appProtocol: {{ $plain | ternary "http" "https" }}}
