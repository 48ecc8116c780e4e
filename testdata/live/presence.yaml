groups:
- name: presence
  rules:
  - alert: Alive
    expr: sum by (region, canary) (rate(shop_orders_total{job="shop"}[5m])) < 1
  - alert: RarelyScraped
    expr: shop_backup_age_seconds > 86400
  - alert: JustVanished
    expr: shop_cache_entries == 0
  - alert: Vanished
    expr: shop_carts_open > 100
  - alert: VanishedWithTheSameLabels
    expr: shop_carts_closed > 100
  - alert: VanishedLongAgo
    expr: shop_coupons_issued > 100
  - alert: Typo
    expr: shop_queue_lenght > 100
