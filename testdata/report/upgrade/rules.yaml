groups:
  - name: control-plane
    rules:
      - alert: VolumeErrors
        expr: rate(volume_operation_total_errors[5m]) > 0
        annotations:
          summary: Größe – volume_operation_total_errors is rising.
      - record: cluster:bookmarks:rate5m
        expr: sum(rate(etcd_bookmark_counts[5m]))
      - alert: BookmarksStalled
        expr: cluster:bookmarks:rate5m == 0
      - alert: SlowScheduling
        expr: |
          histogram_quantile(0.99,
            sum by (le) (rate(scheduler_binding_duration_seconds_bucket[5m]))
          ) > 1
      - alert: KubeletConfigError
        expr: sum(kubelet_node_config_error) > 0
      - alert: ByName
        expr: count by (__name__) (etcd_bookmark_counts) > 5
