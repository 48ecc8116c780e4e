# Remarks on the maintainers' migrations that tests/corpus/migrations.rs compares with. Model-labelled.

# The successor was itself replaced in 1.34.
- commit: "163f2f6c"
  metric: etcd_object_counts
  target: kubernetes=1.33

- commit: "b85e48c3"
  metric: kube_pod_container_resource_limits_memory_bytes
  differs: They also match on `unit`, which `resource` already decides.

- commit: "5d4bfab8"
  metric: kube_node_status_allocatable_pods
  differs: They also match on `unit`, which `resource` already decides.

- commit: "b40c8f98"
  metric: kubelet_running_container_count
  differs: They also narrowed the count to one `container_state`, a label that the old metric has too.

- commit: "2b78c16f"
  metric: scheduler_binding_duration_seconds
  differs: They moved to the time for all of scheduling, where our fix keeps to the time for binding.

- commit: "83c05739"
  metric: kubelet_docker_operations_errors
  differs: They moved from Docker's errors to those of the runtime interface. We report the removal.

- commit: "d7e73098"
  metric: gotk_reconcile_condition
  differs: They rewrote the matchers for another exporter's metric. We report it without a fix.

- commit: "44f27181"
  metric: seed:container_cpu_usage_seconds_total:sum_by_pod
  differs: The label belongs to a recorded series, whose rule is not part of the pair. We report nothing.
