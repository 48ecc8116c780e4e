apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ .Release.Name }}-volumes
spec:
  groups:
    - name: volumes
      rules:
        - alert: VolumeErrors
          expr: rate(volume_operation_total_errors{namespace="{{ .Release.Namespace }}"}[5m]) > 0
