# yaml-language-server: $schema=../schemas/mapping.schema.json
format: 1
component: alertmanager
newest: "0.34.0"
version_metric: {metric: alertmanager_build_info, label: version}

changes:
  - remove: [alertmanager_marked_alerts]
    gone_in: "0.33.0"
    advice: Use alertmanager_alerts, which does not count resolved alerts.
    source: https://github.com/prometheus/alertmanager/blob/v0.32.3/types/types.go

  - metrics: [alertmanager_notifications_failed_total]
    label_values:
      reason: {affects: any-use}
    gone_in: "0.34.0"
    advice: >-
      "clientError" no longer covers HTTP 401, 403 and 429. To count what it did before, select
      reason=~"clientError|authError|rateLimited".
    source: https://github.com/prometheus/alertmanager/blob/v0.34.0/CHANGELOG.md
