{{- $it := list . "check" }}
{{- $scheme := empty .Values.tls.gatewaySecret | ternary "" "grpcs://" }}
{{- $address := printf "%s%s:7450" $scheme (include "moodloop.host" (list . "gateway")) }}
{{- $metadata := include "moodloop.podMetadata" (append $it .Values.test) | fromYaml }}
{{- $hook := dict "helm.sh/hook" "test" "helm.sh/hook-delete-policy" "before-hook-creation" }}
apiVersion: v1
kind: Pod
metadata:
  {{- include "moodloop.metadata" $it | nindent 2 }}
  annotations:
    {{- merge $hook ($metadata.annotations | default dict) | toYaml | nindent 4 }}
spec:
  restartPolicy: Never
  {{- include "moodloop.pod" (append $it .Values.test) | nindent 2 }}
    {{- with .Values.test.caSecret }}
    - {name: ca, secret: {secretName: {{ quote . }}, items: [{key: ca.crt, path: ca.crt}]}}
    {{- end }}
  containers:
    - name: check
      {{- include "moodloop.container" (list . (include "moodloop.image" (list . "client")) .Values.test.resources) | nindent 6 }}
        {{- if .Values.test.caSecret }}
        - {name: ca, mountPath: /etc/moodloop/ca, readOnly: true}
        {{- end }}
      command: [moodloop]
      args: [check]
      env:
        - {name: MOODLOOP_ADDRESS, value: {{ .Values.test.address | default $address | quote }}}
        - name: MOODLOOP_API_KEY
          valueFrom: {{ include "moodloop.fromSecret" (list (include "moodloop.secretName" .) "operator-key") }}
        - {name: MOODLOOP_CACHE_DIR, value: /tmp/cache}
        {{- if .Values.test.caSecret }}
        - {name: MOODLOOP_CA_FILE, value: /etc/moodloop/ca/ca.crt}
        {{- end }}
