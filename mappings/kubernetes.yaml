# yaml-language-server: $schema=../schemas/mapping.schema.json
# A metric counts as gone from the release that hides it, although --show-hidden-metrics-for-version can
# bring it back for that one release. The entries for 1.37 rest on pre-release source.
format: 1
component: kubernetes
newest: "1.37"
version_metric: {metric: kubernetes_build_info, label: git_version}

first_event:
  - apiserver_admission_match_condition_evaluation_errors_total
  - apiserver_admission_webhook_rejection_count
  - apiserver_encryption_config_controller_automatic_reloads_total
  - apiserver_flowcontrol_rejected_requests_total
  - apiserver_request_terminations_total
  - apiserver_terminated_watchers_total
  - aggregator_unavailable_apiservice_total
  - attach_detach_controller_attachdetach_controller_forced_detaches
  - etcd_bookmark_counts
  - etcd_bookmark_total
  - kubelet_evictions
  - kubelet_preemptions
  - volume_operation_errors_total
  - volume_operation_total_errors

changes:
  - metrics:
      - apiserver_admission_controller_admission_latencies_seconds
      - apiserver_admission_step_admission_latencies_seconds
      - apiserver_admission_webhook_admission_latencies_seconds
    type: histogram
    remove_labels: [group, version, resource, subresource]
    gone_in: "1.13"
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.13.0/pkg/admission/metrics/metrics.go

  - metrics: [apiserver_admission_step_admission_latencies_seconds_summary]
    type: summary
    remove_labels: [group, version, resource, subresource]
    gone_in: "1.13"
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.13.0/pkg/admission/metrics/metrics.go

  - remove:
      - reflector_items_per_list
      - reflector_items_per_watch
      - reflector_list_duration_seconds
      - reflector_watch_duration_seconds
    type: summary
    gone_in: "1.14"
    advice: Nothing replaces it. A program built on an old client library may still emit it.
    source: https://github.com/kubernetes/kubernetes/pull/74636

  - remove:
      - reflector_last_resource_version
      - reflector_lists_total
      - reflector_short_watches_total
      - reflector_watches_total
    gone_in: "1.14"
    advice: Nothing replaces it. A program built on an old client library may still emit it.
    source: https://github.com/kubernetes/kubernetes/pull/74636

  - rename:
      apiserver_admission_controller_admission_latencies_seconds: apiserver_admission_controller_admission_duration_seconds
      apiserver_admission_step_admission_latencies_seconds: apiserver_admission_step_admission_duration_seconds
      apiserver_admission_webhook_admission_latencies_seconds: apiserver_admission_webhook_admission_duration_seconds
    type: histogram
    scale: 0.000001
    since: "1.14"
    gone_in: "1.14"
    advice: The old values were microseconds, whatever the name said. The new ones are seconds.
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.14.0/pkg/admission/metrics/metrics.go

  - rename:
      apiserver_admission_step_admission_latencies_seconds_summary: apiserver_admission_step_admission_duration_seconds_summary
    type: summary
    scale: 0.000001
    since: "1.14"
    gone_in: "1.14"
    advice: The old values were microseconds, whatever the name said. The new ones are seconds.
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.14.0/pkg/admission/metrics/metrics.go

  - rename:
      apiserver_admission_controller_admission_latencies_milliseconds: apiserver_admission_controller_admission_duration_seconds
      apiserver_admission_step_admission_latencies_milliseconds: apiserver_admission_step_admission_duration_seconds
      apiserver_admission_webhook_admission_latencies_milliseconds: apiserver_admission_webhook_admission_duration_seconds
    type: histogram
    scale: 0.000001
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.15"
    advice: The old values were microseconds, whatever the name said. The new ones are seconds.
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.14.0/pkg/admission/metrics/metrics.go

  - rename:
      apiserver_admission_step_admission_latencies_milliseconds_summary: apiserver_admission_step_admission_duration_seconds_summary
    type: summary
    scale: 0.000001
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.15"
    advice: The old values were microseconds, whatever the name said. The new ones are seconds.
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.14.0/pkg/admission/metrics/metrics.go

  - replace:
      prober_probe_result: prober_probe_total
    since: "1.15"
    gone_in: "1.15"
    advice: >-
      The successor counts probes by `result`. For failures, use
      rate(prober_probe_total{result="failed"}[5m]) > 0.
    source: https://github.com/kubernetes/kubernetes/pull/76074

  - remove:
      - etcd_helper_cache_entry_count
      - etcd_helper_cache_entry_total
      - etcd_helper_cache_hit_count
      - etcd_helper_cache_hit_total
      - etcd_helper_cache_miss_count
      - etcd_helper_cache_miss_total
    gone_in: "1.16"
    advice: It had stopped moving before it was removed, so the query can go.
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.16.0/pkg/storage/etcd3/metrics/metrics.go

  - remove:
      - etcd_request_cache_add_duration_seconds
      - etcd_request_cache_get_duration_seconds
    type: histogram
    gone_in: "1.16"
    advice: It had stopped moving before it was removed, so the query can go.
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.16.0/pkg/storage/etcd3/metrics/metrics.go

  - remove:
      - etcd_request_cache_add_latencies_summary
      - etcd_request_cache_get_latencies_summary
    type: summary
    gone_in: "1.16"
    advice: It had stopped moving before it was removed, so the query can go.
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.16.0/pkg/storage/etcd3/metrics/metrics.go

  - metrics:
      - container_accelerator_duty_cycle
      - container_accelerator_memory_total_bytes
      - container_accelerator_memory_used_bytes
      - container_cpu_load_average_10s
      - container_tasks_state
    rename_labels: {container_name: container, pod_name: pod}
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.16"
    doubt: other programs emit this name too, and change it on their own schedule
    source: https://github.com/kubernetes/kubernetes/pull/80376

  - metrics:
      - container_cpu_cfs_periods_total
      - container_cpu_cfs_throttled_periods_total
      - container_cpu_cfs_throttled_seconds_total
      - container_cpu_system_seconds_total
      - container_cpu_usage_seconds_total
      - container_cpu_user_seconds_total
      - container_fs_inodes_free
      - container_fs_inodes_total
      - container_fs_io_current
      - container_fs_io_time_seconds_total
      - container_fs_io_time_weighted_seconds_total
      - container_fs_limit_bytes
      - container_fs_read_seconds_total
      - container_fs_reads_bytes_total
      - container_fs_reads_merged_total
      - container_fs_reads_total
      - container_fs_sector_reads_total
      - container_fs_sector_writes_total
      - container_fs_usage_bytes
      - container_fs_write_seconds_total
      - container_fs_writes_bytes_total
      - container_fs_writes_merged_total
      - container_fs_writes_total
      - container_last_seen
      - container_memory_cache
      - container_memory_failcnt
      - container_memory_failures_total
      - container_memory_mapped_file
      - container_memory_max_usage_bytes
      - container_memory_rss
      - container_memory_swap
      - container_memory_usage_bytes
      - container_memory_working_set_bytes
      - container_network_receive_bytes_total
      - container_network_receive_errors_total
      - container_network_receive_packets_dropped_total
      - container_network_receive_packets_total
      - container_network_transmit_bytes_total
      - container_network_transmit_errors_total
      - container_network_transmit_packets_dropped_total
      - container_network_transmit_packets_total
      - container_spec_cpu_period
      - container_spec_cpu_quota
      - container_spec_cpu_shares
      - container_spec_memory_limit_bytes
      - container_spec_memory_reservation_limit_bytes
      - container_spec_memory_swap_limit_bytes
      - container_start_time_seconds
    rename_labels: {container_name: container, pod_name: pod}
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.16"
    source: https://github.com/kubernetes/kubernetes/pull/80376

  - metrics: [prober_probe_total]
    rename_labels: {container_name: container, pod_name: pod}
    gone_in: "1.16"
    source: https://github.com/kubernetes/kubernetes/pull/80376

  - rename:
      rest_client_request_latency_seconds: rest_client_request_duration_seconds
    type: histogram
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.17"
    doubt: other programs emit this name too, and change it on their own schedule
    advice: >-
      Leave queries about operators and other API clients as they are until those emit the new name.
    source: https://github.com/kubernetes/kubernetes/pull/83836

  - rename:
      apiserver_dropped_requests: apiserver_dropped_requests_total
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.17"
    source: https://github.com/kubernetes/kubernetes/pull/83837

  - rename:
      apiserver_request_count: apiserver_request_total
    split_labels: [dry_run]
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.17"
    source: https://github.com/kubernetes/kubernetes/pull/83837

  - rename:
      apiserver_request_latencies: apiserver_request_duration_seconds
    type: histogram
    split_labels: [dry_run]
    scale: 0.000001
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.17"
    advice: Microseconds become seconds. Thresholds and `le` bounds change with them; counts stay.
    source: https://github.com/kubernetes/kubernetes/pull/83837

  - rename:
      apiserver_request_latencies_summary: apiserver_request_duration_seconds
    type: summary
    new_type: histogram
    split_labels: [dry_run]
    scale: 0.000001
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.17"
    advice: >-
      The summary in microseconds becomes a histogram in seconds. In place of a `quantile` matcher, use
      histogram_quantile() over the rate of the `_bucket` series, and divide thresholds by a million.
    source: https://github.com/kubernetes/kubernetes/pull/83837

  - rename:
      apiserver_storage_data_key_generation_latencies_microseconds: apiserver_storage_data_key_generation_duration_seconds
      apiserver_storage_transformation_latencies_microseconds: apiserver_storage_transformation_duration_seconds
    type: histogram
    scale: 0.000001
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.17"
    advice: Microseconds become seconds. Thresholds and `le` bounds change with them; counts stay.
    source: https://github.com/kubernetes/kubernetes/pull/83837

  - replace:
      apiserver_storage_transformation_failures_total: apiserver_storage_transformation_operations_total
    since: "1.15"
    deprecated_in: "1.15"
    gone_in: "1.17"
    advice: The successor counts every operation. Add status!="OK" to count only the failures.
    source: https://github.com/kubernetes/kubernetes/pull/83837

  - rename:
      etcd_request_latencies_summary: etcd_request_duration_seconds
    type: summary
    new_type: histogram
    scale: 0.000001
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.17"
    advice: >-
      The summary in microseconds becomes a histogram in seconds. In place of a `quantile` matcher, use
      histogram_quantile() over the rate of the `_bucket` series, and divide thresholds by a million.
    source: https://github.com/kubernetes/kubernetes/pull/83837

  - rename:
      kubeproxy_sync_proxy_rules_latency_microseconds: kubeproxy_sync_proxy_rules_duration_seconds
    type: histogram
    scale: 0.000001
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.17"
    advice: Microseconds become seconds. Thresholds and `le` bounds change with them; counts stay.
    source: https://github.com/kubernetes/kubernetes/pull/83839

  - rename:
      scheduler_binding_latency_microseconds: scheduler_binding_duration_seconds
      scheduler_scheduling_algorithm_latency_microseconds: scheduler_scheduling_algorithm_duration_seconds
      scheduler_scheduling_algorithm_predicate_evaluation: scheduler_scheduling_algorithm_predicate_evaluation_seconds
      scheduler_scheduling_algorithm_preemption_evaluation: scheduler_scheduling_algorithm_preemption_evaluation_seconds
      scheduler_scheduling_algorithm_priority_evaluation: scheduler_scheduling_algorithm_priority_evaluation_seconds
    type: histogram
    scale: 0.000001
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.17"
    advice: Microseconds become seconds. Thresholds and `le` bounds change with them; counts stay.
    source: https://github.com/kubernetes/kubernetes/pull/83838

  - rename:
      scheduler_e2e_scheduling_latency_microseconds: scheduler_e2e_scheduling_duration_seconds
    type: histogram
    scale: 0.000001
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.17"
    doubt: the old metric times only successful attempts, and later releases time failed ones too, by `result`
    advice: Microseconds become seconds. Thresholds and `le` bounds change with them; counts stay.
    source: https://github.com/kubernetes/kubernetes/pull/83838

  - remove: [scheduler_pod_preemption_victims]
    gone_in: "1.17"
    advice: >-
      The gauge becomes a histogram, which is named scheduler_preemption_victims from 1.19. Use its
      `_sum`, `_count` or `_bucket` series.
    source: https://github.com/kubernetes/kubernetes/pull/83603

  - rename:
      scheduler_scheduling_latency_seconds: scheduler_scheduling_duration_seconds
    type: summary
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.17"
    source: https://github.com/kubernetes/kubernetes/pull/83838

  - metrics: [apiserver_request_total]
    remove_labels: [client]
    gone_in: "1.18"
    source: https://github.com/kubernetes/kubernetes/pull/87669

  - replace:
      kubelet_certificate_manager_server_expiration_seconds: kubelet_certificate_manager_server_ttl_seconds
    since: "1.18"
    gone_in: "1.18"
    advice: >-
      The successor holds the seconds that are left, not the time of expiry. Use it without subtracting
      time().
    source: https://github.com/kubernetes/kubernetes/pull/85874

  - rename:
      kubelet_cgroup_manager_latency_microseconds: kubelet_cgroup_manager_duration_seconds
      kubelet_device_plugin_alloc_latency_microseconds: kubelet_device_plugin_alloc_duration_seconds
      kubelet_docker_operations_latency_microseconds: kubelet_docker_operations_duration_seconds
      kubelet_eviction_stats_age_microseconds: kubelet_eviction_stats_age_seconds
      kubelet_network_plugin_operations_latency_microseconds: kubelet_network_plugin_operations_duration_seconds
      kubelet_pleg_relist_interval_microseconds: kubelet_pleg_relist_interval_seconds
      kubelet_pleg_relist_latency_microseconds: kubelet_pleg_relist_duration_seconds
      kubelet_pod_start_latency_microseconds: kubelet_pod_start_duration_seconds
      kubelet_pod_worker_latency_microseconds: kubelet_pod_worker_duration_seconds
      kubelet_pod_worker_start_latency_microseconds: kubelet_pod_worker_start_duration_seconds
      kubelet_runtime_operations_latency_microseconds: kubelet_runtime_operations_duration_seconds
    type: summary
    new_type: histogram
    scale: 0.000001
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.18"
    advice: >-
      The summary in microseconds becomes a histogram in seconds. In place of a `quantile` matcher, use
      histogram_quantile() over the rate of the `_bucket` series, and divide thresholds by a million.
    source: https://github.com/kubernetes/kubernetes/pull/76496

  - rename:
      kubelet_device_plugin_registration_count: kubelet_device_plugin_registration_total
      kubelet_docker_operations: kubelet_docker_operations_total
      kubelet_docker_operations_errors: kubelet_docker_operations_errors_total
      kubelet_docker_operations_timeout: kubelet_docker_operations_timeout_total
      kubelet_runtime_operations: kubelet_runtime_operations_total
      kubelet_runtime_operations_errors: kubelet_runtime_operations_errors_total
    since: "1.14"
    deprecated_in: "1.14"
    gone_in: "1.18"
    source: https://github.com/kubernetes/kubernetes/pull/76496

  - metrics: [kubernetes_build_info]
    rename_labels: {buildDate: build_date, gitCommit: git_commit, gitTreeState: git_tree_state, gitVersion: git_version, goVersion: go_version}
    since: "1.19"
    gone_in: "1.19"
    source: https://github.com/kubernetes/kubernetes/pull/91805

  - rename:
      aggregator_unavailable_apiservice_count: aggregator_unavailable_apiservice_total
    since: "1.19"
    gone_in: "1.19"
    source: https://github.com/kubernetes/kubernetes/pull/88156

  - metrics:
      - apiserver_current_inflight_requests
      - apiserver_dropped_requests_total
    rename_labels: {requestKind: request_kind}
    since: "1.19"
    gone_in: "1.19"
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.19.0/pkg/endpoints/metrics/metrics.go

  - rename:
      scheduler_total_preemption_attempts: scheduler_preemption_attempts_total
    since: "1.19"
    gone_in: "1.19"
    source: https://github.com/kubernetes/kubernetes/pull/91448

  - rename:
      container_cpu_usage_seconds: container_cpu_usage_seconds_total
      node_cpu_usage_seconds: node_cpu_usage_seconds_total
    gone_in: "1.19"
    doubt: only release notes record this change, and it is not confirmed in the source
    source: https://github.com/kubernetes/kubernetes/pull/89540

  - replace:
      kubelet_certificate_manager_client_expiration_seconds: kubelet_certificate_manager_client_ttl_seconds
    since: "1.19"
    gone_in: "1.19"
    advice: >-
      The successor holds the seconds that are left, not the time of expiry. Use it without subtracting
      time().
    source: https://github.com/kubernetes/kubernetes/pull/91148

  - rename:
      kubelet_running_container_count: kubelet_running_containers
      kubelet_running_pod_count: kubelet_running_pods
    since: "1.19"
    gone_in: "1.19"
    source: https://github.com/kubernetes/kubernetes/pull/92407

  - rename:
      scheduler_pod_preemption_victims_bucket: scheduler_preemption_victims_bucket
      scheduler_pod_preemption_victims_sum: scheduler_preemption_victims_sum
      scheduler_pod_preemption_victims_count: scheduler_preemption_victims_count
    since: "1.19"
    gone_in: "1.19"
    source: https://github.com/kubernetes/kubernetes/pull/93256

  - metrics:
      - apiserver_flowcontrol_current_executing_requests
      - apiserver_flowcontrol_current_inqueue_requests
      - apiserver_flowcontrol_dispatched_requests_total
      - apiserver_flowcontrol_rejected_requests_total
    rename_labels: {flowSchema: flow_schema, priorityLevel: priority_level}
    since: "1.20"
    gone_in: "1.20"
    source: https://github.com/kubernetes/kubernetes/pull/96236

  - metrics:
      - apiserver_flowcontrol_priority_level_request_count_samples
      - apiserver_flowcontrol_priority_level_request_count_watermarks
    type: histogram
    rename_labels: {priorityLevel: priority_level}
    since: "1.20"
    gone_in: "1.20"
    source: https://github.com/kubernetes/kubernetes/pull/96236

  - metrics: [apiserver_flowcontrol_request_concurrency_limit]
    rename_labels: {priorityLevel: priority_level}
    since: "1.20"
    gone_in: "1.20"
    source: https://github.com/kubernetes/kubernetes/pull/96236

  - metrics:
      - apiserver_flowcontrol_request_execution_seconds
      - apiserver_flowcontrol_request_queue_length_after_enqueue
      - apiserver_flowcontrol_request_wait_duration_seconds
    type: histogram
    rename_labels: {flowSchema: flow_schema, priorityLevel: priority_level}
    since: "1.20"
    gone_in: "1.20"
    source: https://github.com/kubernetes/kubernetes/pull/96236

  - rename:
      scheduler_scheduling_algorithm_predicate_evaluation_seconds: scheduler_framework_extension_point_duration_seconds
    type: histogram
    matchers: {extension_point: Filter}
    split_labels: [profile, status]
    deprecated_in: "1.19"
    gone_in: "1.20"
    doubt: the successor times a whole extension point, and has other bucket bounds
    source: https://github.com/kubernetes/kubernetes/pull/94884

  - rename:
      scheduler_scheduling_algorithm_priority_evaluation_seconds: scheduler_framework_extension_point_duration_seconds
    type: histogram
    matchers: {extension_point: Score}
    split_labels: [profile, status]
    deprecated_in: "1.19"
    gone_in: "1.20"
    doubt: the successor times a whole extension point, and has other bucket bounds
    source: https://github.com/kubernetes/kubernetes/pull/94884

  - remove: [scheduler_scheduling_duration_seconds]
    type: summary
    deprecated_in: "1.19"
    gone_in: "1.20"
    advice: >-
      Use the histogram scheduler_framework_extension_point_duration_seconds, which times each phase by
      `extension_point`.
    source: https://github.com/kubernetes/kubernetes/pull/94884

  - remove: [scheduler_volume_scheduling_duration_seconds]
    type: histogram
    deprecated_in: "1.19"
    gone_in: "1.20"
    advice: >-
      Volume binding is timed by scheduler_plugin_execution_duration_seconds{plugin="VolumeBinding"}.
    source: https://github.com/kubernetes/kubernetes/pull/104518

  - remove:
      - container_accelerator_duty_cycle
      - container_accelerator_memory_total_bytes
      - container_accelerator_memory_used_bytes
    gone_in: "1.20"
    advice: >-
      Take accelerator metrics from the vendor's exporter. A cAdvisor that runs outside the kubelet may
      still emit this one.
    source: https://github.com/kubernetes/kubernetes/pull/110940

  - metrics: [apiserver_request_total]
    remove_labels: [contentType]
    gone_in: "1.21"
    source: https://github.com/kubernetes/kubernetes/pull/99788

  - rename:
      scheduler_binding_duration_seconds: scheduler_framework_extension_point_duration_seconds
    type: histogram
    matchers: {extension_point: Bind}
    split_labels: [profile, status]
    deprecated_in: "1.20"
    gone_in: "1.21"
    doubt: the successor times a whole extension point, and has other bucket bounds
    source: https://github.com/kubernetes/kubernetes/pull/96447

  - rename:
      scheduler_scheduling_algorithm_preemption_evaluation_seconds: scheduler_framework_extension_point_duration_seconds
    type: histogram
    matchers: {extension_point: PostFilter}
    split_labels: [profile, status]
    deprecated_in: "1.20"
    gone_in: "1.21"
    doubt: the successor times a whole extension point, and has other bucket bounds
    source: https://github.com/kubernetes/kubernetes/pull/96447

  - remove:
      - ssh_tunnel_open_count
      - ssh_tunnel_open_fail_count
    gone_in: "1.22"
    advice: The API server no longer opens SSH tunnels to nodes, so the query can go.
    source: https://github.com/kubernetes/kubernetes/pull/102297

  - remove:
      - kubelet_node_config_active
      - kubelet_node_config_assigned
      - kubelet_node_config_error
      - kubelet_node_config_last_known_good
    deprecated_in: "1.22"
    gone_in: "1.22"
    advice: Dynamic kubelet configuration is off from 1.22 and deleted in 1.24, so the query can go.
    source: https://github.com/kubernetes/kubernetes/pull/102966

  - rename:
      storage_operation_errors_total: storage_operation_duration_seconds_count
    matchers: {status: fail-unknown}
    split_labels: [migrated]
    deprecated_in: "1.21"
    gone_in: "1.23"
    source: https://github.com/kubernetes/kubernetes/pull/102801

  - rename:
      storage_operation_status_count: storage_operation_duration_seconds_count
    split_labels: [migrated]
    deprecated_in: "1.21"
    gone_in: "1.23"
    doubt: before 1.21 the successor counts only successes and has no `status`, so a bridge counts them twice
    source: https://github.com/kubernetes/kubernetes/pull/102801

  - metrics: [apiserver_request_duration_seconds]
    type: histogram
    label_values:
      le:
        gone:
          ["0.15", "0.25", "0.3", "0.35", "0.45", "0.5", "0.7", "0.9", "1.75", "2.5", "3.5", "4.5", "7",
           "9", "25", "40", "50"]
    gone_in: "1.23"
    advice: Choose a bucket bound that still exists, such as 0.4, 1 or 5.
    source: https://github.com/kubernetes/kubernetes/pull/106306

  - rename:
      etcd_object_counts: apiserver_storage_objects
    since: "1.21"
    deprecated_in: "1.22"
    gone_in: "1.23"
    source: https://github.com/kubernetes/kubernetes/pull/99785

  - metrics: [root_ca_cert_publisher_sync_duration_seconds]
    type: histogram
    remove_labels: [namespace]
    gone_in: "1.23"
    advice: The series now cover all namespaces together.
    source: https://github.com/kubernetes/kubernetes/blob/v1.23.0/pkg/controller/certificates/rootcacertpublisher/metrics.go

  - metrics: [root_ca_cert_publisher_sync_total]
    remove_labels: [namespace]
    gone_in: "1.23"
    advice: The series now cover all namespaces together.
    source: https://github.com/kubernetes/kubernetes/blob/v1.23.0/pkg/controller/certificates/rootcacertpublisher/metrics.go

  - metrics: [kubelet_started_pods_errors_total]
    remove_labels: [message]
    gone_in: "1.23"
    advice: >-
      Count the errors without `message`, and read their text in the kubelet log. The label is also
      missing from 1.22.4 on.
    source: https://github.com/kubernetes/kubernetes/pull/105213

  - metrics: [storage_operation_duration_seconds]
    type: histogram
    label_values:
      operation_name: {renamed: {volume_fsgroup_recursive_apply: volume_apply_access_control}}
    gone_in: "1.23"
    source: https://github.com/kubernetes/kubernetes/pull/105885

  - metrics:
      - rest_client_rate_limiter_duration_seconds
      - rest_client_request_duration_seconds
    type: histogram
    remove_labels: [url]
    gone_in: "1.24"
    advice: >-
      Use `host`, which has no path in it. API clients outside Kubernetes itself may still have `url`.
    source: https://github.com/kubernetes/kubernetes/pull/106539

  - metrics:
      - rest_client_rate_limiter_duration_seconds
      - rest_client_request_duration_seconds
    type: histogram
    label_values:
      le:
        gone:
          ["0.001", "0.002", "0.004", "0.008", "0.016", "0.032", "0.064", "0.128", "0.256", "0.512"]
    gone_in: "1.24"
    advice: >-
      Choose one of the new bucket bounds, such as 0.1 or 0.5. API clients outside Kubernetes itself may
      still have the old ones.
    source: https://github.com/kubernetes/kubernetes/pull/106911

  - rename:
      apiserver_longrunning_gauge: apiserver_longrunning_requests
    since: "1.23"
    deprecated_in: "1.23"
    gone_in: "1.24"
    source: https://github.com/kubernetes/kubernetes/pull/103799

  - rename:
      apiserver_registered_watchers: apiserver_longrunning_requests
    matchers: {verb: WATCH}
    split_labels: [component, resource, scope, subresource]
    remove_labels: [kind]
    since: "1.23"
    deprecated_in: "1.23"
    gone_in: "1.24"
    doubt: the successor counts watch requests by resource, not watchers by kind
    advice: Select by `resource` in place of `kind`, as in resource="pods".
    source: https://github.com/kubernetes/kubernetes/pull/110337

  - rename:
      scheduler_e2e_scheduling_duration_seconds: scheduler_scheduling_attempt_duration_seconds
    type: histogram
    since: "1.23"
    deprecated_in: "1.23"
    gone_in: "1.24"
    source: https://github.com/kubernetes/kubernetes/pull/105941

  - remove: [kubelet_docker_operations_duration_seconds]
    type: histogram
    gone_in: "1.24"
    advice: >-
      Dockershim is gone. Calls to the container runtime are in kubelet_runtime_operations_total,
      kubelet_runtime_operations_errors_total and kubelet_runtime_operations_duration_seconds.
    source: https://github.com/kubernetes/kubernetes/pull/97252

  - remove:
      - kubelet_docker_operations_errors_total
      - kubelet_docker_operations_timeout_total
      - kubelet_docker_operations_total
    gone_in: "1.24"
    advice: >-
      Dockershim is gone. Calls to the container runtime are in kubelet_runtime_operations_total,
      kubelet_runtime_operations_errors_total and kubelet_runtime_operations_duration_seconds.
    source: https://github.com/kubernetes/kubernetes/pull/97252

  - remove: [kubelet_network_plugin_operations_duration_seconds]
    type: histogram
    gone_in: "1.24"
    advice: >-
      Dockershim is gone, and the container runtime sets up pod networks. Look at the runtime's own
      metrics.
    source: https://github.com/kubernetes/kubernetes/pull/97252

  - remove:
      - kubelet_network_plugin_operations_errors_total
      - kubelet_network_plugin_operations_total
    gone_in: "1.24"
    advice: >-
      Dockershim is gone, and the container runtime sets up pod networks. Look at the runtime's own
      metrics.
    source: https://github.com/kubernetes/kubernetes/pull/97252

  - rename:
      apiserver_dropped_requests_total: apiserver_request_total
    matchers: {code: "429"}
    split_labels: [component, dry_run, group, resource, scope, subresource, verb, version]
    remove_labels: [request_kind]
    deprecated_in: "1.24"
    gone_in: "1.25"
    doubt: the successor counts every 429 response, not only dropped requests
    advice: Tell reads from writes by `verb` in place of `request_kind`.
    source: https://github.com/kubernetes/kubernetes/pull/110337

  - replace:
      apiserver_flowcontrol_priority_level_request_count_samples: apiserver_flowcontrol_priority_level_request_utilization
      apiserver_flowcontrol_priority_level_seat_count_samples: apiserver_flowcontrol_priority_level_seat_utilization
      apiserver_flowcontrol_read_vs_write_request_count_samples: apiserver_flowcontrol_read_vs_write_current_requests
    type: histogram
    since: "1.25"
    gone_in: "1.25"
    advice: >-
      The successor weights each observation by time. Ratios of `_sum` to `_count` carry over; thresholds
      on either alone do not.
    source: https://github.com/kubernetes/kubernetes/pull/110104

  - remove:
      - apiserver_flowcontrol_priority_level_request_count_watermarks
      - apiserver_flowcontrol_priority_level_seat_count_watermarks
      - apiserver_flowcontrol_read_vs_write_request_count_watermarks
    type: histogram
    gone_in: "1.25"
    advice: No metric keeps the high and low marks any more.
    source: https://github.com/kubernetes/kubernetes/pull/110104

  - rename:
      apiserver_watch_cache_watch_cache_initializations_total: apiserver_watch_cache_initializations_total
    since: "1.25"
    gone_in: "1.25"
    source: https://github.com/kubernetes/kubernetes/pull/109579

  - metrics: [etcd_request_duration_seconds]
    type: histogram
    label_values:
      le: {gone: ["0.25", "0.5"]}
    gone_in: "1.25"
    advice: Choose a bucket bound that still exists, such as 0.2 or 0.4.
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.25.0/pkg/storage/etcd3/metrics/metrics.go

  - rename:
      node_collector_evictions_number: node_collector_evictions_total
    since: "1.24"
    deprecated_in: "1.24"
    gone_in: "1.25"
    source: https://github.com/kubernetes/kubernetes/pull/106366

  - metrics:
      - apiserver_init_events_total
      - apiserver_terminated_watchers_total
      - apiserver_watch_cache_events_dispatched_total
      - apiserver_watch_cache_initializations_total
      - watch_cache_capacity
      - watch_cache_capacity_decrease_total
      - watch_cache_capacity_increase_total
    label_values:
      resource: {pattern: '\*.+'}
    gone_in: "1.26"
    advice: >-
      Select the resource, not the Go type: "pods" for "*core.Pod".
    source: https://github.com/kubernetes/kubernetes/pull/111807

  - metrics: [etcd_bookmark_counts]
    label_values:
      resource: {pattern: '\*.+'}
    gone_in: "1.26"
    advice: >-
      Select the resource, not the Go type: "pods" for "*core.Pod".
    source: https://github.com/kubernetes/kubernetes/pull/112042

  - rename:
      etcd_db_total_size_in_bytes: apiserver_storage_db_total_size_in_bytes
    since: "1.26"
    gone_in: "1.26"
    source: https://github.com/kubernetes/kubernetes/pull/113310

  - metrics: [etcd_request_duration_seconds]
    type: histogram
    label_values:
      type: {pattern: '\*.+'}
    gone_in: "1.26"
    advice: >-
      Select the resource, not the Go type: "pods" for "*core.Pod".
    source: https://github.com/kubernetes/kubernetes/pull/112042

  - rename:
      cronjob_controller_cronjob_job_creation_skew_duration_seconds: cronjob_controller_job_creation_skew_duration_seconds
    type: histogram
    since: "1.26"
    gone_in: "1.26"
    source: https://github.com/kubernetes/kubernetes/pull/113008

  - remove:
      - cronjob_controller_rate_limiter_use
      - daemon_controller_rate_limiter_use
      - deployment_controller_rate_limiter_use
      - endpoint_controller_rate_limiter_use
      - endpoint_slice_controller_rate_limiter_use
      - endpoint_slice_mirroring_controller_rate_limiter_use
      - gc_controller_rate_limiter_use
      - job_controller_rate_limiter_use
      - namespace_controller_rate_limiter_use
      - node_lifecycle_controller_rate_limiter_use
      - persistentvolume_protection_controller_rate_limiter_use
      - persistentvolumeclaim_protection_controller_rate_limiter_use
      - replicaset_controller_rate_limiter_use
      - replication_controller_rate_limiter_use
      - resource_quota_controller_rate_limiter_use
      - root_ca_cert_publisher_rate_limiter_use
      - service_controller_rate_limiter_use
      - serviceaccount_controller_rate_limiter_use
      - serviceaccount_tokens_controller_rate_limiter_use
      - ttl_after_finished_controller_rate_limiter_use
    gone_in: "1.26"
    advice: It was always zero, so the query can go.
    source: https://github.com/kubernetes/kubernetes/pull/113054

  - rename:
      job_controller_job_finished_total: job_controller_jobs_finished_total
    split_labels: [reason]
    since: "1.26"
    gone_in: "1.26"
    source: https://github.com/kubernetes/kubernetes/pull/113010

  - rename:
      job_controller_job_sync_total: job_controller_job_syncs_total
    since: "1.26"
    gone_in: "1.26"
    source: https://github.com/kubernetes/kubernetes/pull/113010

  - remove: [openstack_cloudprovider_openstack_api_request_duration_seconds]
    type: histogram
    gone_in: "1.26"
    advice: >-
      Kubernetes no longer has this cloud provider built in. Keep the query if your cloud controller
      manager or CSI driver emits the name.
    source: https://github.com/kubernetes/kubernetes/pull/67782

  - remove: [openstack_cloudprovider_openstack_api_request_errors]
    gone_in: "1.26"
    advice: >-
      Kubernetes no longer has this cloud provider built in. Keep the query if your cloud controller
      manager or CSI driver emits the name.
    source: https://github.com/kubernetes/kubernetes/pull/67782

  - metrics: [scheduler_preemption_victims]
    type: histogram
    label_values:
      le: {gone: ["5", "10", "15", "20", "25", "30", "35", "40", "45", "50"]}
    gone_in: "1.26"
    advice: The bucket bounds are now the powers of two from 1 to 64.
    source: https://github.com/kubernetes/kubernetes/pull/112939

  - rename:
      kubelet_kubelet_credential_provider_plugin_duration: kubelet_credential_provider_plugin_duration
    type: histogram
    since: "1.26"
    gone_in: "1.26"
    source: https://github.com/kubernetes/kubernetes/pull/113754

  - rename:
      kubelet_kubelet_credential_provider_plugin_errors: kubelet_credential_provider_plugin_errors
    since: "1.26"
    gone_in: "1.26"
    source: https://github.com/kubernetes/kubernetes/pull/113754

  - metrics: [field_validation_request_duration_seconds]
    type: histogram
    remove_labels: [enabled]
    gone_in: "1.27"
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.27.0/pkg/endpoints/metrics/metrics.go

  - remove: [cloudprovider_aws_api_request_duration_seconds]
    type: histogram
    gone_in: "1.27"
    advice: >-
      Kubernetes no longer has this cloud provider built in. Keep the query if your cloud controller
      manager or CSI driver emits the name.
    source: https://github.com/kubernetes/kubernetes/pull/115838

  - remove:
      - cloudprovider_aws_api_request_errors
      - cloudprovider_aws_api_throttled_requests_total
    gone_in: "1.27"
    advice: >-
      Kubernetes no longer has this cloud provider built in. Keep the query if your cloud controller
      manager or CSI driver emits the name.
    source: https://github.com/kubernetes/kubernetes/pull/115838

  - rename:
      scheduler_scheduler_goroutines: scheduler_goroutines
    rename_labels: {work: operation}
    since: "1.26"
    deprecated_in: "1.26"
    gone_in: "1.27"
    doubt: the successor counts more kinds of goroutine
    source: https://github.com/kubernetes/kubernetes/pull/112003

  - rename:
      disabled_metric_total: disabled_metrics_total
      hidden_metric_total: hidden_metrics_total
      registered_metric_total: registered_metrics_total
    since: "1.28"
    gone_in: "1.28"
    source: https://github.com/kubernetes/component-base/blob/kubernetes-1.28.0/metrics/registry.go

  - remove:
      - aggregator_openapi_v2_regeneration_count
      - aggregator_openapi_v2_regeneration_duration
    gone_in: "1.28"
    advice: The API server still declares it, but never gives it a value.
    source: https://github.com/kubernetes/kube-aggregator/blob/kubernetes-1.28.0/pkg/controllers/openapi/aggregator/aggregator.go

  - rename:
      apiserver_admission_admission_match_condition_evaluation_errors_total: apiserver_admission_match_condition_evaluation_errors_total
    split_labels: [kind, operation]
    since: "1.28"
    gone_in: "1.28"
    doubt: the values of `type` change too, such as `validatingadmissionpolicy` to `validate`
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.28.0/pkg/admission/metrics/metrics.go

  - rename:
      apiserver_crd_webhook_conversion_duration_seconds: apiserver_crd_conversion_webhook_duration_seconds
    type: histogram
    since: "1.28"
    gone_in: "1.28"
    source: https://github.com/kubernetes/apiextensions-apiserver/blob/kubernetes-1.28.0/pkg/apiserver/conversion/metrics.go

  - rename:
      apiserver_request_slo_duration_seconds: apiserver_request_sli_duration_seconds
    type: histogram
    since: "1.26"
    deprecated_in: "1.27"
    gone_in: "1.28"
    source: https://github.com/kubernetes/kubernetes/pull/112679

  - rename:
      kube_apiserver_pod_logs_pods_logs_backend_tls_failure_total: kube_apiserver_pod_logs_backend_tls_failure_total
      kube_apiserver_pod_logs_pods_logs_insecure_backend_total: kube_apiserver_pod_logs_insecure_backend_total
    since: "1.27"
    deprecated_in: "1.27"
    gone_in: "1.28"
    source: https://github.com/kubernetes/kubernetes/pull/114497

  - rename:
      attachdetach_controller_forced_detaches: attach_detach_controller_attachdetach_controller_forced_detaches
    split_labels: [reason]
    since: "1.28"
    gone_in: "1.28"
    doubt: the successor has no series until the first forced detach
    source: https://github.com/kubernetes/kubernetes/pull/119185

  - rename:
      apiserver_storage_db_total_size_in_bytes: apiserver_storage_size_bytes
    added_labels: [storage_cluster_id]
    since: "1.28"
    deprecated_in: "1.28"
    gone_in: "1.29"
    doubt: the successor has one series for each etcd cluster, not for each endpoint
    source: https://github.com/kubernetes/kubernetes/pull/118812

  - metrics: [job_controller_job_sync_duration_seconds]
    type: histogram
    label_values:
      le: {gone: ["0.001", "0.002"]}
    gone_in: "1.29"
    advice: The lowest bucket bound is now 0.004.
    source: https://github.com/kubernetes/kubernetes/pull/120577

  - remove: [node_ipam_controller_multicidrset_allocation_tries_per_request]
    type: histogram
    gone_in: "1.29"
    advice: The alpha ClusterCIDR allocator was withdrawn, so the query can go.
    source: https://github.com/kubernetes/kubernetes/pull/121229

  - remove:
      - node_ipam_controller_multicidrset_cidrs_allocations_total
      - node_ipam_controller_multicidrset_cidrs_releases_total
      - node_ipam_controller_multicidrset_usage_cidrs
    gone_in: "1.29"
    advice: The alpha ClusterCIDR allocator was withdrawn, so the query can go.
    source: https://github.com/kubernetes/kubernetes/pull/121229

  - metrics: [kubelet_pod_start_duration_seconds]
    type: histogram
    label_values:
      le: {gone: ["0.005", "0.01", "0.025", "0.05", "0.1", "0.25", "2.5"]}
    gone_in: "1.29"
    advice: Choose one of the new bucket bounds, which run from 0.5 to 3600.
    source: https://github.com/kubernetes/kubernetes/pull/120680

  - metrics: [apiserver_storage_size_bytes]
    rename_labels: {cluster: storage_cluster_id}
    since: "1.30"
    gone_in: "1.30"
    doubt: >-
      `cluster` may be a label that your Prometheus attaches, which does not change
    advice: The metric's own label has values such as "etcd-0". It is also renamed in 1.28.10 and 1.29.5.
    source: https://github.com/kubernetes/kubernetes/pull/124283

  - remove:
      - cloudprovider_azure_api_request_duration_seconds
      - cloudprovider_azure_op_duration_seconds
    type: histogram
    gone_in: "1.30"
    advice: >-
      Kubernetes no longer has this cloud provider built in. Keep the query if your cloud controller
      manager or CSI driver emits the name.
    source: https://github.com/kubernetes/kubernetes/pull/122857

  - remove:
      - cloudprovider_azure_api_request_errors
      - cloudprovider_azure_api_request_ratelimited_count
      - cloudprovider_azure_api_request_throttled_count
      - cloudprovider_azure_op_failure_count
    gone_in: "1.30"
    advice: >-
      Kubernetes no longer has this cloud provider built in. Keep the query if your cloud controller
      manager or CSI driver emits the name.
    source: https://github.com/kubernetes/kubernetes/pull/122857

  - remove:
      - cloudprovider_vsphere_api_request_duration_seconds
      - cloudprovider_vsphere_operation_duration_seconds
    type: histogram
    gone_in: "1.30"
    advice: >-
      Kubernetes no longer has this cloud provider built in. Keep the query if your cloud controller
      manager or CSI driver emits the name.
    source: https://github.com/kubernetes/kubernetes/pull/122937

  - remove:
      - cloudprovider_vsphere_api_request_errors
      - cloudprovider_vsphere_operation_errors
      - cloudprovider_vsphere_vcenter_versions
    gone_in: "1.30"
    advice: >-
      Kubernetes no longer has this cloud provider built in. Keep the query if your cloud controller
      manager or CSI driver emits the name.
    source: https://github.com/kubernetes/kubernetes/pull/122937

  - rename:
      scheduler_pod_scheduling_duration_seconds: scheduler_pod_scheduling_sli_duration_seconds
    type: histogram
    since: "1.29"
    deprecated_in: "1.29"
    gone_in: "1.30"
    source: https://github.com/kubernetes/kubernetes/pull/119049

  - rename:
      scrape_error: resource_scrape_error
    since: "1.29"
    deprecated_in: "1.29"
    gone_in: "1.30"
    doubt: other programs emit this name too, and change it on their own schedule
    advice: Only the series from the kubelet's /metrics/resource endpoint is renamed.
    source: https://github.com/kubernetes/kubernetes/pull/116897

  - rename:
      apiserver_encryption_config_controller_automatic_reload_failures_total: apiserver_encryption_config_controller_automatic_reloads_total
    matchers: {status: failure}
    since: "1.30"
    deprecated_in: "1.30"
    gone_in: "1.31"
    source: https://github.com/kubernetes/kubernetes/pull/123179

  - rename:
      apiserver_encryption_config_controller_automatic_reload_success_total: apiserver_encryption_config_controller_automatic_reloads_total
    matchers: {status: success}
    since: "1.30"
    deprecated_in: "1.30"
    gone_in: "1.31"
    source: https://github.com/kubernetes/kubernetes/pull/123179

  - rename:
      apiserver_flowcontrol_request_concurrency_limit: apiserver_flowcontrol_nominal_limit_seats
    since: "1.26"
    deprecated_in: "1.30"
    gone_in: "1.31"
    source: https://github.com/kubernetes/kubernetes/pull/118959

  - metrics: [apiserver_validating_admission_policy_check_duration_seconds]
    type: histogram
    remove_labels: [state]
    gone_in: "1.31"
    advice: >-
      `error_type` takes its place, with other values.
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.31.0/pkg/admission/plugin/policy/validating/metrics/metrics.go

  - metrics: [apiserver_validating_admission_policy_check_total]
    remove_labels: [state]
    gone_in: "1.31"
    advice: >-
      `error_type` takes its place, with other values.
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.31.0/pkg/admission/plugin/policy/validating/metrics/metrics.go

  - remove: [cloudprovider_gce_api_request_duration_seconds]
    type: histogram
    gone_in: "1.31"
    advice: >-
      Kubernetes no longer has this cloud provider built in. Keep the query if your cloud controller
      manager or CSI driver emits the name.
    source: https://github.com/kubernetes/kubernetes/pull/124519

  - remove: [cloudprovider_gce_api_request_errors]
    gone_in: "1.31"
    advice: >-
      Kubernetes no longer has this cloud provider built in. Keep the query if your cloud controller
      manager or CSI driver emits the name.
    source: https://github.com/kubernetes/kubernetes/pull/124519

  - remove:
      - get_token_count
      - get_token_fail_count
      - number_of_l4_ilbs
    gone_in: "1.31"
    advice: >-
      Kubernetes no longer has the GCE provider built in. Keep the query if your cloud controller manager
      emits the name.
    source: https://github.com/kubernetes/kubernetes/pull/124519

  - rename:
      apiserver_flowcontrol_request_concurrency_in_use: apiserver_flowcontrol_current_executing_seats
    since: "1.28"
    deprecated_in: "1.31"
    gone_in: "1.32"
    source: https://github.com/kubernetes/kubernetes/pull/118960

  - metrics:
      - apiserver_cache_list_fetched_objects_total
      - apiserver_cache_list_returned_objects_total
      - apiserver_cache_list_total
    remove_labels: [resource_prefix]
    gone_in: "1.34"
    advice: >-
      Use `group` and `resource`: group="apps", resource="deployments" for resource_prefix="/deployments".
    source: https://github.com/kubernetes/kubernetes/pull/131845

  - metrics: [apiserver_flowcontrol_work_estimated_seats]
    type: histogram
    label_values:
      le: {gone: ["10"]}
    gone_in: "1.34"
    advice: Choose a bucket bound that still exists, such as 8 or 16.
    source: https://github.com/kubernetes/apiserver/blob/kubernetes-1.34.0/pkg/util/flowcontrol/metrics/metrics.go

  - metrics:
      - apiserver_init_events_total
      - apiserver_storage_decode_errors_total
      - apiserver_storage_events_received_total
      - apiserver_storage_list_evaluated_objects_total
      - apiserver_storage_list_fetched_objects_total
      - apiserver_storage_list_returned_objects_total
      - apiserver_storage_list_total
      - apiserver_terminated_watchers_total
      - apiserver_watch_cache_events_dispatched_total
      - apiserver_watch_cache_events_received_total
      - apiserver_watch_cache_initializations_total
      - apiserver_watch_cache_resource_version
      - etcd_bookmark_counts
      - watch_cache_capacity
      - watch_cache_capacity_decrease_total
      - watch_cache_capacity_increase_total
    label_values:
      resource: {pattern: '[^*.][^.]*\..+'}
    gone_in: "1.34"
    advice: >-
      The API group has a label of its own: write group="apps", resource="deployments" for
      resource="deployments.apps".
    source: https://github.com/kubernetes/kubernetes/pull/131845

  - metrics:
      - apiserver_request_body_size_bytes
      - apiserver_watch_cache_read_wait_seconds
    type: histogram
    label_values:
      resource: {pattern: '[^*.][^.]*\..+'}
    gone_in: "1.34"
    advice: >-
      The API group has a label of its own: write group="apps", resource="deployments" for
      resource="deployments.apps".
    source: https://github.com/kubernetes/kubernetes/pull/131845

  - metrics:
      - apiserver_storage_consistency_checks_total
      - apiserver_watch_cache_consistent_read_total
    label_values:
      resource: {pattern: "/.*"}
    gone_in: "1.34"
    advice: >-
      Select by `group` and `resource`, not by storage path: group="apps", resource="deployments" for
      resource="/deployments".
    source: https://github.com/kubernetes/kubernetes/pull/131845

  - metrics: [apiserver_watch_events_sizes]
    type: histogram
    remove_labels: [kind]
    gone_in: "1.34"
    advice: >-
      Use `resource`, which is plural and in lower case: resource="deployments" for kind="Deployment".
    source: https://github.com/kubernetes/kubernetes/pull/131845

  - metrics: [apiserver_watch_events_total]
    remove_labels: [kind]
    gone_in: "1.34"
    advice: >-
      Use `resource`, which is plural and in lower case: resource="deployments" for kind="Deployment".
    source: https://github.com/kubernetes/kubernetes/pull/131845

  - metrics: [etcd_request_duration_seconds]
    type: histogram
    remove_labels: [type]
    gone_in: "1.34"
    advice: >-
      Use `group` and `resource`: group="apps", resource="deployments" for type="deployments.apps" or
      type="/registry/deployments/".
    source: https://github.com/kubernetes/kubernetes/pull/131845

  - metrics:
      - etcd_request_errors_total
      - etcd_requests_total
    remove_labels: [type]
    gone_in: "1.34"
    advice: >-
      Use `group` and `resource`: group="apps", resource="deployments" for type="deployments.apps" or
      type="/registry/deployments/".
    source: https://github.com/kubernetes/kubernetes/pull/131845

  - rename:
      resourceclaim_controller_allocated_resource_claims: resourceclaim_controller_resource_claims
    matchers: {allocated: "true"}
    split_labels: [admin_access, source]
    gone_in: "1.34"
    source: https://github.com/kubernetes/kubernetes/pull/132800

  - rename:
      resourceclaim_controller_create_attempts_total: resourceclaim_controller_creates_total
    split_labels: [admin_access, status]
    since: "1.34"
    gone_in: "1.34"
    source: https://github.com/kubernetes/kubernetes/pull/132800

  - rename:
      resourceclaim_controller_create_failures_total: resourceclaim_controller_creates_total
    matchers: {status: failure}
    split_labels: [admin_access]
    since: "1.34"
    gone_in: "1.34"
    source: https://github.com/kubernetes/kubernetes/pull/132800

  - rename:
      scheduler_scheduler_cache_size: scheduler_cache_size
    since: "1.33"
    deprecated_in: "1.33"
    gone_in: "1.34"
    source: https://github.com/kubernetes/kubernetes/pull/131425

  - rename:
      kubelet_credential_provider_plugin_errors: kubelet_credential_provider_plugin_errors_total
    since: "1.34"
    gone_in: "1.34"
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.0/pkg/credentialprovider/plugin/metrics.go

  - rename:
      etcd_bookmark_counts: etcd_bookmark_total
    since: "1.36"
    deprecated_in: "1.36"
    gone_in: "1.36"
    source: https://github.com/kubernetes/kubernetes/pull/136483

  - rename:
      volume_operation_total_errors: volume_operation_errors_total
    since: "1.36"
    deprecated_in: "1.36"
    gone_in: "1.36"
    source: https://github.com/kubernetes/kubernetes/pull/136399

  - metrics: [dra_operations_duration_seconds]
    type: histogram
    label_values:
      is_error: {affects: any-use}
    gone_in: "1.36"
    advice: Before 1.36, "true" and "false" were the wrong way round. Undo any workaround for that.
    source: https://github.com/kubernetes/kubernetes/pull/135227

  - rename:
      apiserver_cache_list_fetched_objects_total: apiserver_storage_list_fetched_objects_total
      apiserver_cache_list_returned_objects_total: apiserver_storage_list_returned_objects_total
      apiserver_cache_list_total: apiserver_storage_list_total
    matchers: {storage: watchcache}
    deprecated_in: "1.37"
    gone_in: "1.37"
    source: https://github.com/kubernetes/kubernetes/pull/139154

  - reuse:
      apiserver_storage_list_fetched_objects_total: apiserver_storage_list_fetched_objects_total
      apiserver_storage_list_returned_objects_total: apiserver_storage_list_returned_objects_total
      apiserver_storage_list_total: apiserver_storage_list_total
    matchers: {storage: etcd}
    since: "1.37"
    gone_in: "1.37"
    doubt: the name stays, and now also counts lists from the watch cache
    advice: Add storage="etcd" to count what it did before.
    source: https://github.com/kubernetes/kubernetes/pull/139125

  - rename:
      apiserver_storage_objects: apiserver_resource_objects
    added_labels: [group]
    label_values:
      resource: {pattern: '[^*.][^.]*\..+'}
    since: "1.34"
    deprecated_in: "1.34"
    gone_in: "1.37"
    doubt: outside the core API group, the values of `resource` change
    advice: >-
      The API group has a label of its own: write group="apps", resource="deployments" for
      resource="deployments.apps".
    source: https://github.com/kubernetes/kubernetes/pull/132965

  - rename:
      resourceclaim_controller_creates_total: dynamic_resource_allocation_resourceclaim_creates_total
      scheduler_resourceclaim_creates_total: dynamic_resource_allocation_resourceclaim_creates_total
    since: "1.37"
    gone_in: "1.37"
    doubt: the scheduler and the controller manager both emit the successor, with more labels
    advice: Select the job, and sum over the labels that you do not need.
    source: https://github.com/kubernetes/kubernetes/pull/138542

  - rename:
      resourceclaim_controller_resource_claims: dynamic_resource_allocation_resource_claims
    since: "1.37"
    gone_in: "1.37"
    source: https://github.com/kubernetes/kubernetes/pull/138542

  - rename:
      scheduler_preemption_goroutines_duration_seconds: scheduler_preemption_execution_duration_seconds
    type: histogram
    split_labels: [preemptor]
    since: "1.37"
    deprecated_in: "1.37"
    gone_in: "1.37"
    doubt: the successor is only the closest match, and has other bucket bounds
    source: https://github.com/kubernetes/kubernetes/pull/139373

  - remove:
      - container_cpu_load_average_10s
      - container_cpu_load_d_average_10s
      - container_tasks_state
    gone_in: "1.37"
    advice: The kubelet no longer emits it. A cAdvisor that runs by itself still does.
    source: https://github.com/kubernetes/kubernetes/pull/139870

  - remove: [kubelet_volume_stats_health_status_abnormal]
    gone_in: "1.37"
    advice: Read volume health from the status fields of the API objects.
    source: https://kubernetes.io/docs/concepts/storage/volume-health-monitoring/
