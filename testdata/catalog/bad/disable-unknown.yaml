# did you mean `etcd_bookmark_counts`?
format: 1
disable:
  - etcd_bookmark_count # here
