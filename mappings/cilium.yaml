# yaml-language-server: $schema=../schemas/mapping.schema.json
# Incomplete: only the upgrade notes of 1.10, 1.16 and 1.17 are covered.
format: 1
component: cilium
newest: "1.17.0"
version_metric: {metric: cilium_version, label: version}

changes:
  # In pkg/metrics/metrics.go, old and new have the same type, labels and help text.
  - rename:
      cilium_endpoint_regenerations: cilium_endpoint_regenerations_total
      cilium_policy_count: cilium_policy
    gone_in: "1.10.0"
    source: https://github.com/cilium/cilium/blob/v1.10.0/Documentation/operations/upgrade.rst

  - rename:
      cilium_k8s_client_api_calls_counter: cilium_k8s_client_api_calls_total
      cilium_identity_count: cilium_identity
      cilium_policy_import_errors: cilium_policy_import_errors_total
    gone_in: "1.10.0"
    doubt: only release notes record this change, and it is not confirmed in the source
    source: https://github.com/cilium/cilium/blob/v1.10.0/Documentation/operations/upgrade.rst

  - rename:
      cilium_datapath_errors_total: cilium_datapath_conntrack_dump_resets_total
    gone_in: "1.10.0"
    doubt: the successor counts only resets of connection-tracking dumps
    source: https://github.com/cilium/cilium/blob/v1.10.0/Documentation/operations/upgrade.rst

  - metrics: [cilium_bpf_map_ops_total]
    rename_labels: {mapName: map_name}
    gone_in: "1.10.0"
    doubt: only release notes record this change, and it is not confirmed in the source
    source: https://github.com/cilium/cilium/blob/v1.10.0/Documentation/operations/upgrade.rst

  - metrics: [cilium_nodes_all_events_received_total]
    rename_labels: {eventType: event_type}
    gone_in: "1.10.0"
    doubt: only release notes record this change, and it is not confirmed in the source
    source: https://github.com/cilium/cilium/blob/v1.10.0/Documentation/operations/upgrade.rst

  - metrics:
      - cilium_operator_ipam_allocation_ops
      - cilium_operator_ipam_release_ops
    rename_labels: {subnetId: subnet_id}
    gone_in: "1.10.0"
    doubt: only release notes record this change, and it is not confirmed in the source
    source: https://github.com/cilium/cilium/blob/v1.10.0/Documentation/operations/upgrade.rst

  - metrics: [cilium_operator_ipam_available_ips_per_subnet]
    rename_labels: {subnetId: subnet_id, availabilityZone: availability_zone}
    gone_in: "1.10.0"
    doubt: only release notes record this change, and it is not confirmed in the source
    source: https://github.com/cilium/cilium/blob/v1.10.0/Documentation/operations/upgrade.rst

  - rename:
      cilium_policy_regeneration_total: cilium_endpoint_regenerations_total
    deprecated_in: "1.16.0"
    doubt: the successor counts every regeneration of an endpoint, not only those for policy
    source: https://github.com/cilium/cilium/blob/a43d22bee6dfce56b00ab71aae6c397a06ec96c2/Documentation/operations/upgrade.rst

  - rename:
      cilium_policy_regeneration_time_stats_seconds: cilium_endpoint_regeneration_time_stats_seconds
    type: histogram
    deprecated_in: "1.16.0"
    doubt: the successor times every regeneration of an endpoint, not only those for policy
    source: https://github.com/cilium/cilium/blob/a43d22bee6dfce56b00ab71aae6c397a06ec96c2/Documentation/operations/upgrade.rst

  - replace:
      cilium_node_connectivity_status: cilium_node_health_connectivity_status
    since: "1.17.0"
    deprecated_in: "1.17.0"
    advice: The successor counts peers by `status`, and has no series for each peer.
    source: https://github.com/cilium/cilium/blob/001784924625ba00757cba714c80425891219b85/Documentation/operations/upgrade.rst

  - replace:
      cilium_node_connectivity_latency_seconds: cilium_node_health_connectivity_latency_seconds
    type: gauge
    new_type: histogram
    since: "1.17.0"
    deprecated_in: "1.17.0"
    advice: >-
      The successor is a histogram over all peers. Use histogram_quantile() on its `_bucket` series.
    source: https://github.com/cilium/cilium/blob/001784924625ba00757cba714c80425891219b85/Documentation/operations/upgrade.rst

  - remove: [cilium_cidrgroup_translation_time_stats_seconds]
    type: histogram
    gone_in: "1.17.0"
    source: https://github.com/cilium/cilium/blob/001784924625ba00757cba714c80425891219b85/Documentation/operations/upgrade.rst
