{{- define "moodloop.bundled.redis" -}}
command: [redis-server]
args:
  - --bind
  - 0.0.0.0
  - --dir
  - /data
  - --requirepass
  - $(REDISCLI_AUTH)
  - --appendonly
  - "yes"
  - --appendfsync
  - always
  - --maxmemory-policy
  - noeviction
env:
  - name: REDISCLI_AUTH
    valueFrom: {{ include "moodloop.fromSecret" (list (include "moodloop.secretName" .) "redis-password") }}
ports:
  - {name: main, containerPort: 6379}
{{- end }}

{{- define "moodloop.bundled.store" -}}
command: [sh, -c, {{ .Files.Get "files/start-store.sh" | toJson }}]
env:
  - {name: BUCKET, value: {{ quote .Values.store.bucket }}}
  - {name: AWS_ACCESS_KEY_ID, value: moodloop}
  - name: AWS_SECRET_ACCESS_KEY
    valueFrom: {{ include "moodloop.fromSecret" (list (include "moodloop.secretName" .) "s3-secret-key") }}
ports:
  - {name: main, containerPort: 8333}
{{- end }}
