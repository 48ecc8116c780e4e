groups:
- name: normal-absence
  rules:
  - alert: Absent
    expr: absent(shop_heartbeat)
  - alert: Fallback
    expr: (shop_queue_length or shop_backlog) > 100
  - alert: Unless
    expr: shop_queue_length > 100 unless shop_maintenance
  - alert: FirstEvent
    expr: rate(shop_payment_failures_total[5m]) > 0
  - record: job:shop_orders:rate5m
    expr: sum by (job) (rate(shop_orders_total[5m]))
  - alert: Recorded
    expr: job:shop_orders:rate5m < 1
  - alert: Alerts
    expr: count(ALERTS) > 100
