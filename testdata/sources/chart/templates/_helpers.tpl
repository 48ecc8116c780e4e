{{- define "storage.name" -}}
{{ .Release.Name | trunc 63 }}
{{- end -}}

{{- define "storage.errorRate" -}}
sum(rate(volume_operation_total_errors{job="{{ .Values.job }}"}[{{ .Values.window }}]))
{{- end -}}
