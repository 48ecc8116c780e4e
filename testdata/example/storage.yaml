groups:
  - name: storage
    rules:
      - alert: VolumeErrors
        expr: sum(rate(volume_operation_total_errors[5m])) > 0
