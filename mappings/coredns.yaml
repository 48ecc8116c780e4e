# yaml-language-server: $schema=../schemas/mapping.schema.json
format: 1
component: coredns
newest: "1.14.7"
version_metric: {metric: coredns_build_info, label: version}

first_event:
  - coredns_proxy_healthcheck_failures_total

changes:
  - remove: [coredns_forward_sockets_open]
    gone_in: "1.6.5"
    advice: Nothing counts open sockets any more.
    source: https://github.com/coredns/coredns/pull/3336

  - rename:
      coredns_autopath_success_count_total: coredns_autopath_success_total
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/autopath/metrics.go

  - rename:
      coredns_cache_size: coredns_cache_entries
    split_labels: [zones]
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/cache/metrics.go

  - rename:
      coredns_dns_request_allow_count_total: coredns_acl_allowed_requests_total
      coredns_dns_request_block_count_total: coredns_acl_blocked_requests_total
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/acl/metrics.go

  - rename:
      coredns_dns_request_do_count_total: coredns_dns_do_requests_total
      coredns_panic_count_total: coredns_panics_total
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/metrics/vars/vars.go

  - rename:
      coredns_dns_response_rcode_count_total: coredns_dns_responses_total
    split_labels: [plugin]
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/metrics/vars/vars.go

  - rename:
      coredns_dnssec_cache_size: coredns_dnssec_cache_entries
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/dnssec/metrics.go

  - rename:
      coredns_forward_healthcheck_broken_count_total: coredns_forward_healthcheck_broken_total
      coredns_forward_healthcheck_failure_count_total: coredns_forward_healthcheck_failures_total
      coredns_forward_max_concurrent_reject_count_total: coredns_forward_max_concurrent_rejects_total
      coredns_forward_request_count_total: coredns_forward_requests_total
      coredns_forward_response_rcode_count_total: coredns_forward_responses_total
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/forward/metrics.go

  - rename:
      coredns_grpc_request_count_total: coredns_grpc_requests_total
      coredns_grpc_response_rcode_count_total: coredns_grpc_responses_total
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/grpc/metrics.go

  - rename:
      coredns_hosts_entries_count: coredns_hosts_entries
    split_labels: [hostsfile]
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/hosts/metrics.go

  - rename:
      coredns_reload_failed_count_total: coredns_reload_failed_total
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/reload/metrics.go

  - rename:
      coredns_dns_request_count_total: coredns_dns_requests_total
    split_labels: [type]
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/metrics/vars/vars.go

  - rename:
      coredns_dns_request_type_count_total: coredns_dns_requests_total
    split_labels: [family, proto]
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/coredns/coredns/blob/v1.7.0/plugin/metrics/vars/vars.go

  - metrics: [coredns_dns_request_duration_seconds]
    type: histogram
    remove_labels: [type]
    gone_in: "1.8.4"
    source: https://github.com/coredns/coredns/blob/v1.8.4/plugin/metrics/vars/vars.go

  - metrics: [coredns_forward_request_duration_seconds]
    type: histogram
    remove_labels: [type]
    gone_in: "1.8.4"
    source: https://github.com/coredns/coredns/blob/v1.8.4/plugin/forward/metrics.go

  - remove: [coredns_cache_misses_total]
    deprecated_in: "1.8.5"
    advice: Subtract coredns_cache_hits_total, summed over `type`, from coredns_cache_requests_total.
    source: https://github.com/coredns/coredns/blob/v1.14.7/plugin/cache/metrics.go

  - rename:
      coredns_forward_conn_cache_hits_total: coredns_proxy_conn_cache_hits_total
      coredns_forward_conn_cache_misses_total: coredns_proxy_conn_cache_misses_total
      coredns_forward_healthcheck_failures_total: coredns_proxy_healthcheck_failures_total
      coredns_forward_responses_total: coredns_proxy_request_duration_seconds_count
    matchers: {proxy_name: forward}
    since: "1.11.0"
    gone_in: "1.11.0"
    source: https://github.com/coredns/coredns/blob/v1.11.0/plugin/pkg/proxy/metrics.go

  - rename:
      coredns_forward_request_duration_seconds: coredns_proxy_request_duration_seconds
    type: histogram
    matchers: {proxy_name: forward}
    since: "1.11.0"
    gone_in: "1.11.0"
    source: https://github.com/coredns/coredns/blob/v1.11.0/plugin/pkg/proxy/metrics.go

  - rename:
      coredns_forward_requests_total: coredns_proxy_request_duration_seconds_count
    matchers: {proxy_name: forward}
    split_labels: [rcode]
    since: "1.11.0"
    gone_in: "1.11.0"
    source: https://github.com/coredns/coredns/blob/v1.11.0/plugin/pkg/proxy/metrics.go
