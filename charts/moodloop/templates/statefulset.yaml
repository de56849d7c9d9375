{{- range $name, $_ := pick .Values "redis" "store" }}
{{- if .bundled }}
{{- $it := list $ $name }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "moodloop.metadata" $it | nindent 2 }}
spec:
  replicas: 1
  serviceName: {{ include "moodloop.name" $ }}-{{ $name }}
  selector:
    matchLabels:
      {{- include "moodloop.selector" $it | nindent 6 }}
  template:
    metadata:
      {{- include "moodloop.podMetadata" (append $it .) | nindent 6 }}
    spec:
      {{- include "moodloop.pod" (append $it .) | nindent 6 }}
      containers:
        - name: {{ $name }}
          {{- include "moodloop.container" (list $ .image .resources) | nindent 10 }}
            - {name: data, mountPath: /data}
          {{- include (print "moodloop.bundled." $name) $ | nindent 10 }}
          startupProbe:
            tcpSocket: {port: main}
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            tcpSocket: {port: main}
            timeoutSeconds: 5
            failureThreshold: 6
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .storage.className }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ .storage.size }}}
{{- end }}
{{- end }}
