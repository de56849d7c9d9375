{{/* What every pod's spec has, up to the first of its volumes. Takes (list $ COMPONENT VALUES). */}}
{{- define "moodloop.pod" -}}
{{- $ := first . }}
{{- $pod := dict }}
{{- range list $.Values.podDefaults (last .) }}
{{- range $key, $value := . }}
{{- $_ := set $pod $key $value }}
{{- end }}
{{- end -}}
serviceAccountName: {{ include "moodloop.name" $ }}
automountServiceAccountToken: false
{{- /* Service links would set variables such as MOODLOOP_PORT. */}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- with $.Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $key, $value := pick $pod "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- if $value }}
{{ $key }}: {{ toJson $value }}
{{- end }}
{{- end }}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels:
        {{- include "moodloop.selector" (initial .) | nindent 8 }}
volumes:
  - name: scratch
    emptyDir: {sizeLimit: {{ $pod.scratchSize }}}
{{- end }}

{{/* Takes (list $ COMPONENT VALUES). */}}
{{- define "moodloop.podMetadata" -}}
labels:
  {{- include "moodloop.selector" (initial .) | nindent 2 }}
{{- with (last .).annotations | default (first .).Values.podDefaults.annotations }}
annotations: {{ toJson . }}
{{- end }}
{{- end }}

{{/* What every container has, up to the first of its mounts. Takes (list $ IMAGE RESOURCES). */}}
{{- define "moodloop.container" -}}
image: {{ index . 1 | quote }}
imagePullPolicy: {{ (first .).Values.image.pullPolicy }}
resources: {{ toJson (last .) }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
terminationMessagePolicy: FallbackToLogsOnError
volumeMounts:
  - {name: scratch, mountPath: /tmp}
{{- end }}

{{/* The Secrets with certificates that a component mounts, by folder. Takes (list $ COMPONENT). */}}
{{- define "moodloop.certificates" -}}
{{- $ := first . }}
{{- with $.Values.tls.servicesSecret }}
service-tls: {secretName: {{ quote . }}}
{{- end }}
{{- with and (eq (last .) "gateway") $.Values.tls.gatewaySecret }}
public-tls: {secretName: {{ quote . }}}
{{- end }}
{{- with (include "moodloop.redis" $ | fromYaml).caSecret }}
redis-ca: {secretName: {{ quote . }}, items: [{key: ca.crt, path: ca.crt}]}
{{- end }}
{{- end }}

{{- define "moodloop.certificateVolumes" -}}
{{- range $name, $secret := include "moodloop.certificates" . | fromYaml }}
- {name: {{ $name }}, secret: {{ toJson $secret }}}
{{- end }}
{{- end }}

{{- define "moodloop.certificateMounts" -}}
{{- range $name, $_ := include "moodloop.certificates" . | fromYaml }}
- {name: {{ $name }}, mountPath: /etc/moodloop/{{ $name }}, readOnly: true}
{{- end }}
{{- end }}

{{/* Callers go on sending to a pod until they learn that it is leaving. */}}
{{- define "moodloop.linger" -}}
lifecycle:
  preStop:
    sleep: {seconds: 5}
{{- end }}
