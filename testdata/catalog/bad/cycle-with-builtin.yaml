# cycle: etcd_bookmark_total -> etcd_bookmark_counts -> etcd_bookmark_total
format: 1
changes:
  - rename: {etcd_bookmark_total: etcd_bookmark_counts} # here
