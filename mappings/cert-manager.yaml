# yaml-language-server: $schema=../schemas/mapping.schema.json
format: 1
component: cert-manager
newest: "1.21.1"

changes:
  - rename:
      certmanager_clock_time_seconds: certmanager_clock_time_seconds_gauge
    since: "1.7.0"
    deprecated_in: "1.7.0"
    source: https://github.com/cert-manager/cert-manager/blob/v1.21.1/pkg/metrics/metrics.go

  - metrics: [certmanager_http_acme_client_request_count]
    remove_labels: [path]
    gone_in: "1.19.0"
    advice: Use `action`, whose values are ACME operations, not URL paths.
    source: https://github.com/cert-manager/cert-manager/blob/v1.19.0/pkg/metrics/metrics.go

  - metrics: [certmanager_http_acme_client_request_duration_seconds]
    type: summary
    remove_labels: [path]
    gone_in: "1.19.0"
    advice: Use `action`, whose values are ACME operations, not URL paths.
    source: https://github.com/cert-manager/cert-manager/blob/v1.19.0/pkg/metrics/metrics.go
