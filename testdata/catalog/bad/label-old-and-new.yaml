# both an old and a new label
format: 1
changes:
  - metrics: [shop_orders]
    rename_labels: {town: city, city: region} # here
