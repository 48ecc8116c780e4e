rules:
- seriesQuery: 'requests_total{namespace!=""}'
  resources: {overrides: {namespace: {resource: namespace}}}
  name: {matches: "^(.*)_total$", as: "${1}_per_second"}
  metricsQuery: sum(rate(<<.Series>>{<<.LabelMatchers>>}[2m])) by (<<.GroupBy>>)
- seriesQuery: queue_length
  name: {as: backlog}
- seriesQuery: jobs_total
  name: {matches: jobs_total, as: jobs}
---
apiVersion: openslo/v1
kind: SLI
metadata: {name: availability}
spec:
  ratioMetric:
    good: {metricSource: {type: Prometheus, spec: {query: sum(good_total)}}}
    total: {metricSource: {type: Datadog, spec: {query: "sum:all_total{*}"}}}
---
apiVersion: pyrra.dev/v1alpha1
kind: ServiceLevelObjective
metadata: {name: probe}
spec:
  indicator:
    bool_gauge: {metric: probe_success, grouping: [instance]}
---
overrides:
  DiskFull: {expr: disk_free < 1, for: 5m}
checks:
- {name: loose, query: "rate(loose_total[5m]) > 1"}
- {name: word, query: just_a_word}
- {name: jq, expr: .tag | ltrimstr("v")}
