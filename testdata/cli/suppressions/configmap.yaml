kind: ConfigMap
apiVersion: v1
data:
  alerts.yaml: |
    groups:
      - name: embedded
        rules:
          # promshift: ignore[renamed-metric]
          - alert: Above
            expr: volume_operation_total_errors > 0
          - alert: Next
            expr: volume_operation_total_errors{is="reported"}
