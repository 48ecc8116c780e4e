- alert: TagsAtAnyIndentation
  expr: |
{{- if .Values.one }}
    one
  {{- else if .Values.two }}
    two
{{- else }}
    {{ .Values.three }}
        {{- end }}
{{- with .Values.labels }}
  labels: {{ toYaml . | nindent 4 }}
{{- end }}
- alert: Inline
  expr: {{ if .Values.one }}one{{ else }}two{{ end }} > 0
