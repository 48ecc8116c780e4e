# yaml-language-server: $schema=../schemas/mapping.schema.json
format: 1
component: prometheus
newest: "3.14.0"
version_metric: {metric: prometheus_build_info, label: version}

changes:
  - rename:
      prometheus_evaluator_duration_seconds: prometheus_rule_group_duration_seconds
    type: summary
    since: "2.1.0"
    gone_in: "2.1.0"
    doubt: the successor measures each rule group, not the whole round of evaluation
    source: https://github.com/prometheus/prometheus/blob/v2.1.0/rules/manager.go

  - rename:
      prometheus_evaluator_iterations_missed_total: prometheus_rule_group_iterations_missed_total
      prometheus_evaluator_iterations_total: prometheus_rule_group_iterations_total
    split_labels: [rule_group]
    since: "2.1.0"
    gone_in: "2.1.0"
    doubt: the successor measures each rule group, not the whole round of evaluation
    source: https://github.com/prometheus/prometheus/blob/v2.1.0/rules/manager.go

  - remove: [prometheus_evaluator_iterations_skipped_total]
    gone_in: "2.1.0"
    source: https://github.com/prometheus/prometheus/blob/v2.0.0/rules/manager.go

  - metrics: [prometheus_rule_evaluation_duration_seconds]
    type: summary
    remove_labels: [rule_type]
    gone_in: "2.1.0"
    source: https://github.com/prometheus/prometheus/blob/v2.1.0/rules/manager.go

  - metrics:
      - prometheus_rule_evaluation_failures_total
      - prometheus_rule_evaluations_total
    remove_labels: [rule_type]
    gone_in: "2.1.0"
    source: https://github.com/prometheus/prometheus/blob/v2.1.0/rules/manager.go

  - rename:
      tsdb_wal_corruptions_total: prometheus_tsdb_wal_corruptions_total
    since: "2.1.0"
    gone_in: "2.1.0"
    doubt: other programs emit this name too, and change it on their own schedule
    source: https://github.com/prometheus/prometheus/blob/v2.1.0/vendor/github.com/prometheus/tsdb/wal.go

  - rename:
      tsdb_wal_fsync_duration_seconds: prometheus_tsdb_wal_fsync_duration_seconds
    type: summary
    since: "2.1.0"
    gone_in: "2.1.0"
    doubt: other programs emit this name too, and change it on their own schedule
    source: https://github.com/prometheus/prometheus/blob/v2.1.0/vendor/github.com/prometheus/tsdb/wal.go

  - rename:
      prometheus_sd_file_timestamp: prometheus_sd_file_mtime_seconds
    since: "2.2.0"
    gone_in: "2.2.0"
    source: https://github.com/prometheus/prometheus/blob/v2.2.0/discovery/file/file.go

  - rename:
      prometheus_tsdb_compaction_duration: prometheus_tsdb_compaction_duration_seconds
    type: histogram
    since: "2.2.0"
    gone_in: "2.2.0"
    source: https://github.com/prometheus/prometheus/blob/v2.2.0/vendor/github.com/prometheus/tsdb/compact.go

  - rename:
      prometheus_remote_storage_queue_capacity: prometheus_remote_storage_shard_capacity
    since: "2.4.0"
    gone_in: "2.4.0"
    doubt: the successor is the capacity of one shard
    source: https://github.com/prometheus/prometheus/blob/v2.4.0/storage/remote/queue_manager.go

  - rename:
      prometheus_tsdb_compaction_chunk_range: prometheus_tsdb_compaction_chunk_range_seconds
      prometheus_tsdb_compaction_chunk_size: prometheus_tsdb_compaction_chunk_size_bytes
    type: histogram
    since: "2.4.1"
    gone_in: "2.4.1"
    source: https://github.com/prometheus/prometheus/blob/v2.4.1/vendor/github.com/prometheus/tsdb/compact.go

  - rename:
      prometheus_tsdb_head_series_not_found: prometheus_tsdb_head_series_not_found_total
    since: "2.4.1"
    gone_in: "2.4.1"
    source: https://github.com/prometheus/prometheus/blob/v2.4.1/vendor/github.com/prometheus/tsdb/head.go

  - replace:
      prometheus_tsdb_retention_cutoffs_total: prometheus_tsdb_time_retentions_total
    since: "2.7.0"
    gone_in: "2.7.0"
    advice: Add prometheus_tsdb_time_retentions_total and prometheus_tsdb_size_retentions_total.
    source: https://github.com/prometheus/prometheus/blob/v2.7.0/vendor/github.com/prometheus/tsdb/db.go

  - remove: [prometheus_tsdb_retention_cutoffs_failures_total]
    gone_in: "2.7.0"
    source: https://github.com/prometheus/prometheus/blob/v2.6.1/vendor/github.com/prometheus/tsdb/db.go

  - rename:
      prometheus_tsdb_storage_blocks_bytes_total: prometheus_tsdb_storage_blocks_bytes
    since: "2.8.0"
    gone_in: "2.8.0"
    source: https://github.com/prometheus/prometheus/blob/v2.8.0/vendor/github.com/prometheus/tsdb/db.go

  - rename:
      prometheus_remote_storage_queue_length: prometheus_remote_storage_pending_samples
    since: "2.8.0"
    gone_in: "2.8.0"
    doubt: the successor leaves out the samples that still wait in the write-ahead log
    source: https://github.com/prometheus/prometheus/blob/v2.8.0/storage/remote/queue_manager.go

  - rename:
      prometheus_sd_azure_refresh_failures_total: prometheus_sd_refresh_failures_total
    matchers: {mechanism: azure}
    split_labels: [config]
    since: "2.9.0"
    gone_in: "2.9.0"
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_sd_azure_refresh_duration_seconds: prometheus_sd_refresh_duration_seconds
    type: summary
    matchers: {mechanism: azure}
    since: "2.9.0"
    gone_in: "2.9.0"
    doubt: later releases split the successor by `config`, and quantiles do not add up
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_sd_ec2_refresh_failures_total: prometheus_sd_refresh_failures_total
    matchers: {mechanism: ec2}
    split_labels: [config]
    since: "2.9.0"
    gone_in: "2.9.0"
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_sd_ec2_refresh_duration_seconds: prometheus_sd_refresh_duration_seconds
    type: summary
    matchers: {mechanism: ec2}
    since: "2.9.0"
    gone_in: "2.9.0"
    doubt: later releases split the successor by `config`, and quantiles do not add up
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_sd_gce_refresh_failures_total: prometheus_sd_refresh_failures_total
    matchers: {mechanism: gce}
    split_labels: [config]
    since: "2.9.0"
    gone_in: "2.9.0"
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_sd_gce_refresh_duration: prometheus_sd_refresh_duration_seconds
    type: summary
    matchers: {mechanism: gce}
    since: "2.9.0"
    gone_in: "2.9.0"
    doubt: later releases split the successor by `config`, and quantiles do not add up
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_sd_marathon_refresh_failures_total: prometheus_sd_refresh_failures_total
    matchers: {mechanism: marathon}
    split_labels: [config]
    since: "2.9.0"
    gone_in: "2.9.0"
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_sd_marathon_refresh_duration_seconds: prometheus_sd_refresh_duration_seconds
    type: summary
    matchers: {mechanism: marathon}
    since: "2.9.0"
    gone_in: "2.9.0"
    doubt: later releases split the successor by `config`, and quantiles do not add up
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_sd_openstack_refresh_failures_total: prometheus_sd_refresh_failures_total
    matchers: {mechanism: openstack}
    split_labels: [config]
    since: "2.9.0"
    gone_in: "2.9.0"
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_sd_openstack_refresh_duration_seconds: prometheus_sd_refresh_duration_seconds
    type: summary
    matchers: {mechanism: openstack}
    since: "2.9.0"
    gone_in: "2.9.0"
    doubt: later releases split the successor by `config`, and quantiles do not add up
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_sd_triton_refresh_failures_total: prometheus_sd_refresh_failures_total
    matchers: {mechanism: triton}
    split_labels: [config]
    since: "2.9.0"
    gone_in: "2.9.0"
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_sd_triton_refresh_duration_seconds: prometheus_sd_refresh_duration_seconds
    type: summary
    matchers: {mechanism: triton}
    since: "2.9.0"
    gone_in: "2.9.0"
    doubt: later releases split the successor by `config`, and quantiles do not add up
    source: https://github.com/prometheus/prometheus/blob/v2.9.0/discovery/refresh/refresh.go

  - rename:
      prometheus_tsdb_wal_reader_corruption_errors: prometheus_tsdb_wal_reader_corruption_errors_total
    since: "2.11.0"
    gone_in: "2.11.0"
    source: https://github.com/prometheus/prometheus/blob/v2.11.0/vendor/github.com/prometheus/tsdb/wal/live_reader.go

  - replace:
      prometheus_sd_configs_failed_total: prometheus_sd_failed_configs
    since: "2.13.0"
    gone_in: "2.13.0"
    advice: >-
      The successor is the number of configurations that fail now. Compare it with 0, without rate() or
      increase().
    source: https://github.com/prometheus/prometheus/blob/v2.13.0/discovery/manager.go

  - metrics:
      - prometheus_wal_watcher_current_segment
      - prometheus_wal_watcher_record_decode_failures_total
      - prometheus_wal_watcher_records_read_total
      - prometheus_wal_watcher_samples_sent_pre_tailing_total
    rename_labels: {queue: consumer}
    gone_in: "2.13.0"
    source: https://github.com/prometheus/prometheus/blob/v2.13.0/tsdb/wal/watcher.go

  - metrics:
      - prometheus_remote_storage_dropped_samples_total
      - prometheus_remote_storage_enqueue_retries_total
      - prometheus_remote_storage_failed_samples_total
      - prometheus_remote_storage_pending_samples
      - prometheus_remote_storage_queue_highest_sent_timestamp_seconds
      - prometheus_remote_storage_retried_samples_total
      - prometheus_remote_storage_shard_capacity
      - prometheus_remote_storage_shards
      - prometheus_remote_storage_shards_desired
      - prometheus_remote_storage_shards_max
      - prometheus_remote_storage_shards_min
      - prometheus_remote_storage_succeeded_samples_total
    remove_labels: [queue]
    gone_in: "2.15.0"
    advice: Use `remote_name` or `url`, and check their values.
    source: https://github.com/prometheus/prometheus/blob/v2.15.0/storage/remote/queue_manager.go

  - metrics: [prometheus_remote_storage_sent_batch_duration_seconds]
    type: histogram
    remove_labels: [queue]
    gone_in: "2.15.0"
    advice: Use `remote_name` or `url`, and check their values.
    source: https://github.com/prometheus/prometheus/blob/v2.15.0/storage/remote/queue_manager.go

  - remove:
      - prometheus_sd_kubernetes_cache_last_resource_version
      - prometheus_sd_kubernetes_cache_list_total
      - prometheus_sd_kubernetes_cache_short_watches_total
      - prometheus_sd_kubernetes_cache_watches_total
    gone_in: "2.15.0"
    source: https://github.com/prometheus/prometheus/blob/v2.14.0/discovery/kubernetes/client_metrics.go

  - remove:
      - prometheus_sd_kubernetes_cache_list_duration_seconds
      - prometheus_sd_kubernetes_cache_list_items
      - prometheus_sd_kubernetes_cache_watch_duration_seconds
      - prometheus_sd_kubernetes_cache_watch_events
    type: summary
    gone_in: "2.15.0"
    source: https://github.com/prometheus/prometheus/blob/v2.14.0/discovery/kubernetes/client_metrics.go

  - metrics: [prometheus_remote_storage_remote_read_queries]
    remove_labels: [client]
    gone_in: "2.15.0"
    advice: Use `remote_name` or `url`, and check their values.
    source: https://github.com/prometheus/prometheus/blob/v2.15.0/storage/remote/read.go

  - rename:
      prometheus_remote_storage_remote_read_queries_total: prometheus_remote_storage_read_queries_total
    split_labels: [code]
    since: "2.20.0"
    gone_in: "2.20.0"
    source: https://github.com/prometheus/prometheus/blob/v2.20.0/storage/remote/client.go

  - rename:
      prometheus_remote_storage_dropped_samples_total: prometheus_remote_storage_samples_dropped_total
    split_labels: [reason]
    since: "2.23.0"
    gone_in: "2.23.0"
    source: https://github.com/prometheus/prometheus/blob/v2.23.0/storage/remote/queue_manager.go

  - rename:
      prometheus_remote_storage_failed_samples_total: prometheus_remote_storage_samples_failed_total
      prometheus_remote_storage_retried_samples_total: prometheus_remote_storage_samples_retried_total
      prometheus_remote_storage_pending_samples: prometheus_remote_storage_samples_pending
      prometheus_remote_storage_sent_bytes_total: prometheus_remote_storage_samples_bytes_total
    since: "2.23.0"
    gone_in: "2.23.0"
    source: https://github.com/prometheus/prometheus/blob/v2.23.0/storage/remote/queue_manager.go

  - rename:
      prometheus_remote_storage_succeeded_samples_total: prometheus_remote_storage_samples_total
    since: "2.23.0"
    gone_in: "2.23.0"
    doubt: the successor counts every sample that is sent, also those that fail
    source: https://github.com/prometheus/prometheus/blob/v2.23.0/storage/remote/queue_manager.go

  - rename:
      prometheus_remote_storage_samples_bytes_total: prometheus_remote_storage_bytes_total
    since: "2.27.0"
    gone_in: "2.27.0"
    source: https://github.com/prometheus/prometheus/blob/v2.27.0/storage/remote/queue_manager.go

  - rename:
      prometheus_tsdb_out_of_order_exemplars_total: prometheus_tsdb_exemplar_out_of_order_exemplars_total
    since: "2.26.0"
    gone_in: "2.27.0"
    doubt: the two counters were alike, but are not known to be equal
    source: https://github.com/prometheus/prometheus/blob/v2.27.0/tsdb/exemplar.go

  - rename:
      prometheus_api_remote_read_queries: prometheus_remote_read_handler_queries
    since: "3.2.0"
    gone_in: "3.2.0"
    source: https://github.com/prometheus/prometheus/blob/v3.2.0/storage/remote/read_handler.go

  - rename:
      prometheus_remote_storage_read_queries_total: prometheus_remote_read_client_queries_total
      prometheus_remote_storage_remote_read_queries: prometheus_remote_read_client_queries
    since: "3.2.0"
    gone_in: "3.2.0"
    source: https://github.com/prometheus/prometheus/blob/v3.2.0/storage/remote/client.go

  - rename:
      prometheus_remote_storage_read_request_duration_seconds: prometheus_remote_read_client_request_duration_seconds
    type: histogram
    since: "3.2.0"
    gone_in: "3.2.0"
    source: https://github.com/prometheus/prometheus/blob/v3.2.0/storage/remote/client.go

  - replace:
      prometheus_remote_storage_samples_in_total: prometheus_wal_watcher_records_read_total
    matchers: {type: samples}
    deprecated_in: "3.7.0"
    advice: >-
      The successor, with type="samples", counts records of the write-ahead log. One record holds many, so
      thresholds need new values.
    source: https://github.com/prometheus/prometheus/blob/v3.14.0/storage/remote/write.go

  - replace:
      prometheus_remote_storage_exemplars_in_total: prometheus_wal_watcher_records_read_total
    matchers: {type: exemplars}
    deprecated_in: "3.7.0"
    advice: >-
      The successor, with type="exemplars", counts records of the write-ahead log. One record holds many,
      so thresholds need new values.
    source: https://github.com/prometheus/prometheus/blob/v3.14.0/storage/remote/write.go

  - replace:
      prometheus_remote_storage_histograms_in_total: prometheus_wal_watcher_records_read_total
    deprecated_in: "3.7.0"
    advice: >-
      The successor, with type=~".*histogram.*", counts records of the write-ahead log. One record holds
      many, so thresholds need new values.
    source: https://github.com/prometheus/prometheus/blob/v3.14.0/storage/remote/write.go

  - replace:
      prometheus_remote_storage_highest_timestamp_in_seconds: prometheus_remote_storage_queue_highest_timestamp_seconds
    since: "3.7.0"
    deprecated_in: "3.7.0"
    advice: >-
      The successor has one series for each queue. Match it with other queue metrics on `remote_name` and
      `url`, in place of ignoring those labels.
    source: https://github.com/prometheus/prometheus/blob/v3.14.0/storage/remote/write.go

language:
  - float_label: le
    since: "3.0.0"
    advice: Samples from before the upgrade keep the old spelling, so match both.
    source: https://github.com/prometheus/prometheus/blob/v3.14.0/model/textparse/openmetricsparse.go

  - float_label: quantile
    since: "3.0.0"
    advice: Samples from before the upgrade keep the old spelling, so match both.
    source: https://github.com/prometheus/prometheus/blob/v3.14.0/model/textparse/openmetricsparse.go

  - rename_function: {holt_winters: double_exponential_smoothing}
    flag: --enable-feature=promql-experimental-functions
    since: "3.0.0"
    source: https://github.com/prometheus/prometheus/blob/v3.0.0/promql/parser/functions.go

  - open_ranges: true
    since: "3.0.0"
    advice: Make the range at least twice as long as the step.
    source: https://github.com/prometheus/prometheus/blob/v3.14.0/docs/migration.md
