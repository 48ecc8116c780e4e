apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "storage.name" . }}
data:
  storage.json: |-
    {{`{"panels":[{"title":"Errors","targets":[{"legendFormat":"{{plugin_name}}","expr":"rate(volume_operation_total_errors{job=\"`}}{{ .Values.job }}{{`\"}[$__rate_interval])"}]}],"editable":`}}{{ if .Values.strict }}false{{ else }}true{{ end }}}
