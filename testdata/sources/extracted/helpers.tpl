{{- define "app.name" -}}
{{- default .Chart.Name .Values.name | trunc 63 -}}
{{- end -}}

{{- define "app.errors" -}}
sum(rate(errors_total{job="{{ .job }}"}[5m]))
{{- end -}}

{{- define "app.rules" }}
    - record: job:up
      expr: sum by (job) (up)
{{- end }}
