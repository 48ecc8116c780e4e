groups:
  - name: chart
    rules:
      {{- /* promshift: ignore[renamed-metric] */}}
      - alert: Above
{{- if .Values.slow }}
        for: 1h
{{- end }}
        expr: volume_operation_total_errors > {{ .Values.limit }}
      - alert: Next
        expr: volume_operation_total_errors{is="reported"}
