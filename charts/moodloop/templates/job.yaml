{{- /*
Not a hook: `--wait` waits for pods that wait for the encoder, and runs post-install hooks only afterward.
A Job cannot be changed, so its name follows the revision and the values.
*/}}
{{- $it := list . "models" }}
{{- $models := .Values.models }}
{{- $run := list .Release.Revision .Chart.Version .Chart.AppVersion .Values | toJson | sha256sum | trunc 8 }}
{{- $metadata := include "moodloop.metadata" $it | fromYaml }}
{{- $env := dict "HF_HOME" "/tmp/huggingface" }}
{{- with $models.encoder }}
{{- $_ := set $env "MOODLOOP_LOOK_ENCODER" . }}
{{- end }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- set $metadata "name" (print $metadata.name "-" $run) | toYaml | nindent 2 }}
spec:
  template:
    metadata:
      {{- include "moodloop.podMetadata" (append $it $models) | nindent 6 }}
    spec:
      restartPolicy: Never
      {{- include "moodloop.pod" (append $it $models) | nindent 6 }}
        {{- include "moodloop.certificateVolumes" $it | indent 8 }}
        {{- with $models.bundleClaim }}
        - {name: bundle, persistentVolumeClaim: {claimName: {{ quote . }}, readOnly: true}}
        {{- end }}
      containers:
        - name: models
          {{- $image := include "moodloop.image" (list . (empty $models.bundleClaim | ternary "models" "sync")) }}
          {{- include "moodloop.container" (list . $image $models.resources) | nindent 10 }}
            {{- include "moodloop.certificateMounts" $it | indent 12 }}
            {{- if $models.bundleClaim }}
            - {name: bundle, mountPath: /bundle, readOnly: true}
            {{- end }}
          command: [moodloop]
          args: [models, {{ empty $models.bundleClaim | ternary "fetch" "load, /bundle" }}{{ range $models.with }}, --with={{ . }}{{ end }}]
          env:
            {{- include "moodloop.env" (list . $env) | trim | nindent 12 }}
