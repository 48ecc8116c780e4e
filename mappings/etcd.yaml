# yaml-language-server: $schema=../schemas/mapping.schema.json
# The API server has metrics of its own that start with etcd_. Those are in kubernetes.yaml.
format: 1
component: etcd
newest: "3.7.1"
version_metric: {metric: etcd_server_version, label: server_version}

changes:
  - metrics:
      - etcd_http_failed_total
      - etcd_http_received_total
    opt_in: "--enable-v2"
    gone_in: "3.4.0"
    advice: It belongs to the v2 API, which 3.6.0 deletes.
    source: https://github.com/etcd-io/etcd/blob/v3.4.0/embed/config.go

  - metrics: [etcd_http_successful_duration_seconds]
    opt_in: "--enable-v2"
    type: histogram
    gone_in: "3.4.0"
    advice: It belongs to the v2 API, which 3.6.0 deletes.
    source: https://github.com/etcd-io/etcd/blob/v3.4.0/embed/config.go

  - metrics: [etcd_cluster_version]
    label_values:
      cluster_version: {pattern: '[0-9]+\.[0-9]+\.[0-9]+'}
    gone_in: "3.4.3"
    advice: >-
      Leave out the patch number: "3.4" for "3.4.0".
    source: https://github.com/etcd-io/etcd/pull/11254

  - rename:
      etcd_debugging_mvcc_put_total: etcd_mvcc_put_total
      etcd_debugging_mvcc_delete_total: etcd_mvcc_delete_total
      etcd_debugging_mvcc_txn_total: etcd_mvcc_txn_total
    since: "3.4.0"
    deprecated_in: "3.4.0"
    gone_in: "3.5.0"
    source: https://github.com/etcd-io/etcd/blob/v3.5.0/server/mvcc/metrics.go

  - rename:
      etcd_debugging_mvcc_db_total_size_in_bytes: etcd_mvcc_db_total_size_in_bytes
    since: "3.3.9"
    deprecated_in: "3.4.0"
    gone_in: "3.5.0"
    source: https://github.com/etcd-io/etcd/blob/v3.5.0/server/mvcc/metrics.go

  - rename:
      etcd_debugging_mvcc_range_total: etcd_mvcc_range_total
    since: "3.4.0"
    deprecated_in: "3.4.0"
    gone_in: "3.6.0"
    source: https://github.com/etcd-io/etcd/blob/v3.6.0/server/storage/mvcc/metrics.go

  - remove:
      - etcd_proxy_dropped_total
      - etcd_proxy_handled_total
      - etcd_proxy_requests_total
    gone_in: "3.6.0"
    advice: The v2 proxy is gone, so the query can go.
    source: https://github.com/etcd-io/etcd/blob/v3.5.33/server/proxy/httpproxy/metrics.go

  - remove: [etcd_proxy_handling_duration_seconds]
    type: histogram
    gone_in: "3.6.0"
    advice: The v2 proxy is gone, so the query can go.
    source: https://github.com/etcd-io/etcd/blob/v3.5.33/server/proxy/httpproxy/metrics.go

  - remove:
      - etcd_http_failed_total
      - etcd_http_received_total
    gone_in: "3.6.0"
    advice: The v2 API is gone. Requests to the v3 API are in grpc_server_handled_total.
    source: https://github.com/etcd-io/etcd/blob/v3.4.0/embed/config.go

  - remove: [etcd_http_successful_duration_seconds]
    type: histogram
    gone_in: "3.6.0"
    advice: The v2 API is gone. Requests to the v3 API are in grpc_server_handled_total.
    source: https://github.com/etcd-io/etcd/blob/v3.4.0/embed/config.go
