{{- range $name, $component := include "moodloop.components" . | fromYaml }}
{{- $it := list $ $name }}
{{- $isTriton := eq $name "triton" }}
{{- $env := $isTriton | ternary (include "moodloop.syncEnv" $ | fromYaml) dict }}
{{- if eq $name "tenants" }}
{{- $key := dict "name" (include "moodloop.secretName" $) "key" "operator-key" }}
{{- $_ := set $env "MOODLOOP_OPERATOR_KEY" (dict "secretKeyRef" $key) }}
{{- else if and (eq $name "gateway") $.Values.tls.gatewaySecret }}
{{- $_ := set $env "MOODLOOP_PUBLIC_TLS_DIR" "/etc/moodloop/public-tls" }}
{{- else if eq $name "worker-heavy" }}
{{- $_ := set $env "HF_HUB_OFFLINE" ($.Values.models.onFirstUse | ternary "0" "1") }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "moodloop.metadata" $it | nindent 2 }}
spec:
  {{- if not .scaled }}
  replicas: {{ .replicas }}
  {{- end }}
  {{- if .resources.limits | default dict | keys | join " " | contains "/" }}
  {{- /* A resource with a "/" is a device. Without a spare GPU, a rollout that may not stop a pod first would never end. */}}
  strategy:
    rollingUpdate: {maxUnavailable: 1, maxSurge: 1}
  {{- end }}
  selector:
    matchLabels:
      {{- include "moodloop.selector" $it | nindent 6 }}
  template:
    metadata:
      {{- include "moodloop.podMetadata" (append $it .) | nindent 6 }}
    spec:
      terminationGracePeriodSeconds: {{ .graceSeconds }}
      {{- include "moodloop.pod" (append $it .) | nindent 6 }}
        {{- include "moodloop.certificateVolumes" $it | indent 8 }}
        {{- if $isTriton }}
        - {name: models, emptyDir: {}}
        - {name: shared-memory, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
        {{- end }}
      containers:
        {{- if $isTriton }}
        {{- include "moodloop.tritonContainer" $ | nindent 8 }}
        {{- end }}
        - name: {{ .target }}
          {{- $image := include "moodloop.image" (list $ .target) }}
          {{- include "moodloop.container" (list $ $image ($isTriton | ternary .syncResources .resources)) | nindent 10 }}
            {{- include "moodloop.certificateMounts" $it | indent 12 }}
            {{- if $isTriton }}
            - {name: models, mountPath: /models}
            {{- end }}
          command: [moodloop]
          args: {{ toJson .args }}
          env:
            {{- include "moodloop.env" (list $ $env) | trim | nindent 12 }}
          ports:
            {{- if eq $name "gateway" }}
            - {name: grpc, containerPort: 7450}
            - {name: http, containerPort: 7451}
            {{- else if hasKey $.Values.services $name }}
            - {name: grpc, containerPort: 7452}
            {{- end }}
            - {name: health, containerPort: 7453}
            - {name: metrics, containerPort: 7454}
          startupProbe:
            grpc: {port: 7453, service: live}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            grpc: {port: 7453, service: live}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            grpc: {port: 7453}
            periodSeconds: 3
            timeoutSeconds: 3
          {{- if hasKey $.Values.services $name }}
          {{- include "moodloop.linger" $ | nindent 10 }}
          {{- end }}
{{- end }}
