rule_files: [rules.yaml]
tests:
- interval: 1m
  input_series:
  - series: 'old{code="500"}'
    values: 2 2
  - series: 'hpa_now{hpa="web"}'
    values: 3 3
  - series: 'usage{pod_name="p"}'
    values: 4 4
  - series: cpu_cores
    values: 5 5
  alert_rule_test:
  - eval_time: 1m
    alertname: Errors
    exp_alerts:
    - exp_labels: {code: "500"}
  - eval_time: 1m
    alertname: AtMaximum
    exp_alerts:
    - exp_labels: {hpa: web}
      exp_annotations: {summary: web is full}
  promql_expr_test:
  - expr: old
    eval_time: 1m
    exp_samples:
    - {labels: 'old{code="500"}', value: 2}
  - expr: sum by (hpa) (hpa_now)
    eval_time: 1m
    exp_samples:
    - {labels: '{hpa="web"}', value: 3}
  - expr: pod:usage:sum
    eval_time: 1m
    exp_samples:
    - {labels: 'pod:usage:sum{pod_name="p"}', value: 4}
  - expr: cluster:cpu:sum
    eval_time: 1m
    exp_samples:
    - {labels: 'cluster:cpu:sum', value: 5}
