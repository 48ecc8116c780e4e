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
- alert: Formatted
  expr: {{ printf "rate(formatted{%s=\"a\"}[5m])" .Values.label | quote }}
- alert: WithDefault
  expr: {{ .Values.query | default `fallback > 0` }}
- alert: Transformed
  expr: {{ "transformed > 0" | replace "t" "T" }}
- templating:
    list:
    - name: pod
      type: query
      query: "{{ if .Values.all }}label_values(every, pod){{ else }}label_values(some, pod){{ end }}"
