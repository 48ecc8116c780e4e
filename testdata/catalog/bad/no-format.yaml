# needs `format: 1`
component: shop
format: # here
changes: []
