groups:
- name: volumes
  rules:
  - alert: VolumeErrors
    expr: sum(rate(volume_operation_total_errors[5m])) > 0
    labels:
      severity: page
    annotations:
      summary: See volume_operation_total_errors on {{ $labels.instance }}.
