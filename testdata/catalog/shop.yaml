format: 1
component: shop
changes:
  - rename: {shop_orders: shop_orders_total}
    gone_in: 1.30
  - rename: {shop_wait_microseconds: shop_wait_seconds}
    type: summary
    new_type: histogram
    scale: 0.000001
  - rename: {shop_queue_count: shop_queue_length}
  - rename: {shop_*: shop_*_bytes}
    each: [heap, stack]
  - rename: {store_*: store_v2_*}
  - remove: [store_fax_total]
