# yaml-language-server: $schema=../schemas/mapping.schema.json
# Versions are those of the controller, not of the chart.
format: 1
component: ingress-nginx
newest: "1.15.1"
version_metric: {metric: nginx_ingress_controller_build_info, label: release}

changes:
  - rename:
      nginx_ingress_controller_ingress_upstream_header_seconds: nginx_ingress_controller_header_duration_seconds
    type: summary
    new_type: histogram
    split_labels: [host, method, path, status]
    since: "1.4.0"
    gone_in: "1.4.0"
    doubt: the successor has more labels
    advice: >-
      The summary becomes a histogram. In place of a `quantile` matcher, use histogram_quantile() over the
      rate of the `_bucket` series.
    source: https://github.com/kubernetes/ingress-nginx/blob/controller-v1.4.0/internal/ingress/metric/collectors/socket.go

  - rename:
      nginx_ingress_controller_bytes_sent: nginx_ingress_controller_response_size
    type: histogram
    deprecated_in: "1.4.0"
    doubt: the successor has other bucket bounds
    source: https://github.com/kubernetes/ingress-nginx/blob/controller-v1.15.1/internal/ingress/metric/collectors/socket.go

  - rename:
      nginx_ingress_controller_ingress_upstream_latency_seconds: nginx_ingress_controller_connect_duration_seconds
    type: summary
    new_type: histogram
    split_labels: [host, method, path, status]
    since: "1.4.0"
    deprecated_in: "1.4.0"
    gone_in: "1.12.0"
    doubt: the successor has more labels
    advice: >-
      The summary becomes a histogram. In place of a `quantile` matcher, use histogram_quantile() over the
      rate of the `_bucket` series.
    source: https://github.com/kubernetes/ingress-nginx/blob/controller-v1.12.0/internal/ingress/metric/collectors/socket.go

  - metrics: [nginx_ingress_controller_ssl_expire_time_seconds]
    label_values:
      namespace: {affects: any-use}
    gone_in: "1.12.0"
    advice: >-
      `namespace` is now that of the certificate. For the controller's, use `controller_namespace`. Late
      patches of 1.10 and 1.11 have the change too.
    source: https://github.com/kubernetes/ingress-nginx/pull/10274
