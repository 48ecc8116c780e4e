groups:
- name: labels
  rules:
  - alert: OnSomeSeries
    expr: shop_orders_total{canary="true"} == 0
  - alert: Matcher
    expr: shop_queue_length{region="eu"} > 100
  - alert: Grouping
    expr: sum by (zone) (shop_orders_total) == 0
