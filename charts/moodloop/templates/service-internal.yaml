{{- $ports := dict "triton" 8001 }}
{{- range include "moodloop.backends" . | splitList " " }}
{{- $_ := set $ports . 7452 }}
{{- end }}
{{- range $name, $port := dict "redis" 6379 "store" 8333 }}
{{- if (get $.Values $name).bundled }}
{{- $_ := set $ports $name $port }}
{{- end }}
{{- end }}
{{- range $name, $port := $ports }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "moodloop.metadata" (list $ $name) | nindent 2 }}
spec:
  {{- /* A cluster address would pin a gRPC channel to one pod. */}}
  clusterIP: None
  selector:
    {{- include "moodloop.selector" (list $ $name) | nindent 4 }}
  ports:
    - {name: main, port: {{ $port }}}
{{- end }}
