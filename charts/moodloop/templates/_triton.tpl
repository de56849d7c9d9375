{{- define "moodloop.tritonContainer" -}}
{{- $image := .Values.triton.image | default (include "moodloop.image" (list . "triton-cpu")) -}}
- name: triton
  {{- include "moodloop.container" (list . $image .Values.triton.resources) | nindent 2 }}
    - {name: models, mountPath: /models}
    - {name: shared-memory, mountPath: /dev/shm}
    {{- if .Values.tls.servicesSecret }}
    - {name: service-tls, mountPath: /etc/moodloop/service-tls, readOnly: true}
    {{- end }}
  {{- /* Not `command`: NVIDIA's entry point picks the CUDA libraries that suit the node's driver. */}}
  args:
    - tritonserver
    - --model-repository=/models
    - --model-control-mode=explicit
    - --strict-readiness=false
    - --allow-http=false
    - --grpc-address=0.0.0.0
    - --grpc-port=8001
    {{- /* A client looks for new replicas only when a connection ends. */}}
    - --grpc-max-connection-age=60000
    - --metrics-address=0.0.0.0
    - --metrics-port=8002
    {{- if .Values.tls.servicesSecret }}
    - --grpc-use-ssl=true
    - --grpc-use-ssl-mutual=true
    - --grpc-server-cert=/etc/moodloop/service-tls/tls.crt
    - --grpc-server-key=/etc/moodloop/service-tls/tls.key
    - --grpc-root-cert=/etc/moodloop/service-tls/ca.crt
    {{- end }}
    {{- with .Values.monitoring.otlpEndpoint }}
    - --trace-config=mode=opentelemetry
    - --trace-config=level=TIMESTAMPS
    {{- /* Only the requests that a caller traces. */}}
    - --trace-config=rate=0
    - --trace-config=opentelemetry,url={{ trimSuffix "/" . }}/v1/traces
    - --trace-config=opentelemetry,resource=service.name=triton
    {{- end }}
  env:
    - {name: HOME, value: /tmp}
    - {name: ORT_DISABLE_TELEMETRY, value: "1"}
  ports:
    - {name: grpc, containerPort: 8001}
    - {name: triton-metrics, containerPort: 8002}
  {{- /* The kubelet's gRPC probe has no TLS. The sync container says when the pod is ready. */}}
  startupProbe:
    httpGet: {path: /metrics, port: triton-metrics}
    periodSeconds: 2
    failureThreshold: 150
  livenessProbe:
    httpGet: {path: /metrics, port: triton-metrics}
    timeoutSeconds: 5
    failureThreshold: 6
  {{- include "moodloop.linger" . | nindent 2 }}
{{- end }}

{{- define "moodloop.syncEnv" -}}
MOODLOOP_TRITON_ADDRESS: 127.0.0.1:8001
MOODLOOP_TRITON_REPOSITORY: /models
MOODLOOP_TRITON_BACKEND: {{ .Values.triton.backend }}
MOODLOOP_TRITON_DEVICE: {{ .Values.triton.device }}
MOODLOOP_TRITON_INSTANCES: {{ quote .Values.triton.instances }}
{{- end }}
