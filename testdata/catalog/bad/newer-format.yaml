# format 2 is newer
component: shop
format: 2 # here
novelty: true
