groups:
- name: shop
  rules:
  - alert: Errors
    expr: old > 1
  - alert: AtMaximum
    expr: hpa_now > 1
    annotations:
      summary: '{{ $labels.hpa }} is full'
  - record: pod:usage:sum
    expr: sum by (pod_name) (usage)
  - record: cluster:cpu:sum
    expr: sum(cpu_cores)
