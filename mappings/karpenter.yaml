# yaml-language-server: $schema=../schemas/mapping.schema.json
# Covers the core and the AWS provider, from 0.31.0 on.
format: 1
component: karpenter
newest: "1.14.1"
version_metric: {metric: karpenter_build_info, label: version}

changes:
  - rename:
      karpenter_machines_created: karpenter_nodeclaims_created
      karpenter_machines_disrupted: karpenter_nodeclaims_disrupted
      karpenter_machines_drifted: karpenter_nodeclaims_drifted
      karpenter_machines_initialized: karpenter_nodeclaims_initialized
      karpenter_machines_launched: karpenter_nodeclaims_launched
      karpenter_machines_registered: karpenter_nodeclaims_registered
      karpenter_machines_terminated: karpenter_nodeclaims_terminated
    rename_labels: {provisioner: nodepool}
    gone_in: "0.33.0"
    doubt: a NodePool need not have the name of the provisioner that it replaces
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.33.0/pkg/metrics/metrics.go

  - rename:
      karpenter_provisioner_limit: karpenter_nodepool_limit
      karpenter_provisioner_usage: karpenter_nodepool_usage
    rename_labels: {provisioner: nodepool}
    gone_in: "0.33.0"
    doubt: a NodePool need not have the name of the provisioner that it replaces
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.33.0/pkg/controllers/metrics/nodepool/controller.go

  - remove: [karpenter_provisioner_usage_pct]
    gone_in: "0.33.0"
    advice: >-
      Divide karpenter_nodepools_usage by karpenter_nodepools_limit. Before 1.0.0, both have `nodepool` in
      their names, not `nodepools`.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.32.10/pkg/controllers/metrics/provisioner/controller.go

  - rename:
      karpenter_deprovisioning_actions_performed: karpenter_disruption_actions_performed_total
      karpenter_deprovisioning_consolidation_timeouts: karpenter_disruption_consolidation_timeouts_total
      karpenter_deprovisioning_eligible_machines: karpenter_disruption_eligible_nodes
    since: "0.32.0"
    gone_in: "0.33.0"
    doubt: the names and values of its labels may differ
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.33.0/pkg/controllers/disruption/metrics.go

  - rename:
      karpenter_deprovisioning_evaluation_duration_seconds: karpenter_disruption_evaluation_duration_seconds
    type: histogram
    since: "0.32.0"
    gone_in: "0.33.0"
    doubt: the names and values of its labels may differ
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.33.0/pkg/controllers/disruption/metrics.go

  - rename:
      karpenter_deprovisioning_replacement_machine_initialized_seconds: karpenter_disruption_replacement_nodeclaim_initialized_seconds
    type: histogram
    since: "0.32.0"
    gone_in: "0.33.0"
    doubt: the names and values of its labels may differ
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.33.0/pkg/controllers/disruption/orchestration/metrics.go

  - rename:
      karpenter_deprovisioning_replacement_machine_launch_failure_counter: karpenter_disruption_replacement_nodeclaim_failures_total
    since: "0.32.0"
    gone_in: "0.33.0"
    doubt: the names and values of its labels may differ
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.33.0/pkg/controllers/disruption/orchestration/metrics.go

  - metrics:
      - karpenter_nodes_created
      - karpenter_nodes_terminated
    remove_labels: [provisioner]
    gone_in: "0.33.0"
    advice: Use `nodepool`.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.33.0/pkg/metrics/metrics.go

  - metrics: [karpenter_nodes_termination_time_seconds]
    type: summary
    remove_labels: [provisioner]
    gone_in: "0.33.0"
    advice: Use `nodepool`.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.33.0/pkg/controllers/node/termination/metrics.go

  - rename:
      karpenter_cloudprovider_instance_type_price_estimate: karpenter_cloudprovider_instance_type_offering_price_estimate
    remove_labels: [region]
    since: "0.36.0"
    gone_in: "0.36.0"
    doubt: the successor has no `region` label
    source: https://github.com/aws/karpenter-provider-aws/blob/v0.36.0/pkg/providers/instancetype/metrics.go

  - rename:
      karpenter_nodes_termination_time_seconds: karpenter_nodes_termination_duration_seconds
    type: summary
    since: "1.0.0"
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/node/termination/metrics.go

  - rename:
      karpenter_nodes_terminated: karpenter_nodes_terminated_total
      karpenter_nodes_created: karpenter_nodes_created_total
    split_labels: [zone]
    since: "1.0.0"
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/metrics/metrics.go

  - rename:
      karpenter_nodes_leases_deleted: karpenter_nodes_leases_deleted_total
    since: "1.0.0"
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/leasegarbagecollection/metrics.go

  - rename:
      karpenter_pods_startup_time_seconds: karpenter_pods_startup_duration_seconds
    type: summary
    since: "1.0.0"
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/metrics/pod/controller.go

  - rename:
      karpenter_disruption_consolidation_timeouts_total: karpenter_voluntary_disruption_consolidation_timeouts_total
    since: "1.0.0"
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/disruption/metrics.go

  - rename:
      karpenter_provisioner_scheduling_simulation_duration_seconds: karpenter_scheduler_scheduling_duration_seconds
    type: histogram
    since: "1.0.0"
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/provisioning/scheduling/metrics.go

  - rename:
      karpenter_provisioner_scheduling_queue_depth: karpenter_scheduler_queue_depth
    since: "1.0.0"
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/provisioning/scheduling/metrics.go

  - rename:
      karpenter_nodepool_usage: karpenter_nodepools_usage
      karpenter_nodepool_limit: karpenter_nodepools_limit
    since: "1.0.0"
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/metrics/nodepool/controller.go

  - rename:
      karpenter_nodeclaims_created: karpenter_nodeclaims_created_total
    label_values:
      reason: {renamed: {drift: drifted}}
    since: "1.0.0"
    gone_in: "1.0.0"
    doubt: the values of `reason` change
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/metrics/metrics.go

  - rename:
      karpenter_interruption_received_messages: karpenter_interruption_received_messages_total
      karpenter_interruption_deleted_messages: karpenter_interruption_deleted_messages_total
    since: "1.0.0"
    gone_in: "1.0.0"
    source: https://github.com/aws/karpenter-provider-aws/blob/v1.0.0/pkg/controllers/interruption/metrics.go

  - rename:
      karpenter_interruption_message_latency_time_seconds: karpenter_interruption_message_queue_duration_seconds
    type: histogram
    since: "1.0.0"
    gone_in: "1.0.0"
    source: https://github.com/aws/karpenter-provider-aws/blob/v1.0.0/pkg/controllers/interruption/metrics.go

  - remove: [karpenter_interruption_actions_performed]
    gone_in: "1.0.0"
    source: https://github.com/aws/karpenter-provider-aws/blob/v0.37.8/pkg/controllers/interruption/metrics.go

  - rename:
      karpenter_disruption_replacement_nodeclaim_failures_total: karpenter_voluntary_disruption_queue_failures_total
    added_labels: [reason]
    split_labels: [decision]
    remove_labels: [method]
    since: "1.0.0"
    gone_in: "1.0.0"
    doubt: >-
      `reason` takes the place of a label, with other values
    advice: Select by `reason` in place of `method`, and check its values.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/disruption/orchestration/metrics.go

  - rename:
      karpenter_disruption_evaluation_duration_seconds: karpenter_voluntary_disruption_decision_evaluation_duration_seconds
    type: histogram
    added_labels: [reason]
    remove_labels: [method]
    since: "1.0.0"
    gone_in: "1.0.0"
    doubt: >-
      `reason` takes the place of a label, with other values
    advice: >-
      Select by `reason` in place of `method`: reason="empty" for method="emptiness".
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/disruption/metrics.go

  - rename:
      karpenter_disruption_eligible_nodes: karpenter_voluntary_disruption_eligible_nodes
    added_labels: [reason]
    remove_labels: [consolidation_type, method]
    since: "1.0.0"
    gone_in: "1.0.0"
    doubt: >-
      `reason` takes the place of a label, with other values
    advice: Select by `reason` in place of `method`, and check its values.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/disruption/metrics.go

  - replace:
      karpenter_disruption_budgets_allowed_disruptions: karpenter_nodepools_allowed_disruptions
    since: "1.0.0"
    gone_in: "1.0.0"
    advice: >-
      The successor repeats the budget for each `reason`. Select one reason, or take the minimum; a sum
      counts too much.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/disruption/metrics.go

  - rename:
      karpenter_disruption_actions_performed_total: karpenter_voluntary_disruption_decisions_total
    added_labels: [reason]
    rename_labels: {action: decision}
    remove_labels: [method]
    since: "1.0.0"
    gone_in: "1.0.0"
    doubt: >-
      `reason` takes the place of a label, with other values
    advice: Select by `reason` in place of `method`, and check its values.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/controllers/disruption/metrics.go

  - rename:
      karpenter_nodeclaims_terminated: karpenter_nodeclaims_terminated_total
    remove_labels: [reason]
    since: "1.0.0"
    gone_in: "1.0.0"
    doubt: the successor has no `reason` label
    advice: For the reasons, use karpenter_nodeclaims_disrupted_total.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/metrics/metrics.go

  - rename:
      karpenter_nodeclaims_disrupted: karpenter_nodeclaims_disrupted_total
    added_labels: [reason]
    split_labels: [capacity_type]
    remove_labels: [type]
    since: "1.0.0"
    gone_in: "1.0.0"
    doubt: >-
      `reason` takes the place of a label, with other values
    advice: Select by `reason` in place of `type`, and check its values.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.0/pkg/metrics/metrics.go

  - remove: [karpenter_consistency_errors]
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.37.7/pkg/controllers/nodeclaim/consistency/metrics.go

  - remove:
      - karpenter_disruption_nodes_disrupted_total
      - karpenter_disruption_pods_disrupted_total
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.37.7/pkg/controllers/disruption/metrics.go

  - remove: [karpenter_disruption_queue_depth]
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.37.7/pkg/controllers/disruption/orchestration/metrics.go

  - remove: [karpenter_disruption_replacement_nodeclaim_initialized_seconds]
    type: histogram
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.37.7/pkg/controllers/disruption/orchestration/metrics.go

  - remove:
      - karpenter_nodeclaims_drifted
      - karpenter_nodeclaims_initialized
      - karpenter_nodeclaims_launched
      - karpenter_nodeclaims_registered
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.37.7/pkg/metrics/metrics.go

  - remove: [karpenter_nodes_eviction_queue_depth]
    gone_in: "1.0.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.37.7/pkg/controllers/node/termination/terminator/metrics.go

  - remove: [karpenter_provisioner_scheduling_duration_seconds]
    type: histogram
    gone_in: "1.0.0"
    advice: >-
      Nothing replaces it. karpenter_scheduler_scheduling_duration_seconds looks alike, but times only the
      simulation.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v0.37.7/pkg/controllers/provisioning/metrics.go

  - remove: [karpenter_nodes_leases_deleted_total]
    gone_in: "1.1.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.9/pkg/controllers/leasegarbagecollection/metrics.go

  - remove:
      - karpenter_workqueue_adds_total
      - karpenter_workqueue_depth
      - karpenter_workqueue_longest_running_processor_seconds
      - karpenter_workqueue_retries_total
      - karpenter_workqueue_unfinished_work_seconds
    gone_in: "1.1.0"
    advice: Use the same name without `karpenter_`, and select the job.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.9/pkg/metrics/workqueue_provider.go

  - remove:
      - karpenter_workqueue_queue_duration_seconds
      - karpenter_workqueue_work_duration_seconds
    type: histogram
    gone_in: "1.1.0"
    advice: Use the same name without `karpenter_`, and select the job.
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.0.9/pkg/metrics/workqueue_provider.go

  - metrics:
      - karpenter_voluntary_disruption_queue_failures_total
      - karpenter_nodeclaims_disrupted_total
    label_values:
      reason: {renamed: {Drifted: drifted, Empty: empty, Underutilized: underutilized}}
    gone_in: "1.2.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.2.0/pkg/controllers/disruption/orchestration/queue.go

  - rename:
      karpenter_ignored_pod_count: karpenter_scheduler_ignored_pods_count
    since: "1.3.0"
    gone_in: "1.3.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.3.0/pkg/controllers/provisioning/scheduling/metrics.go

  - rename:
      karpenter_pods_scheduling_undecided_time_seconds: karpenter_pods_provisioning_scheduling_undecided_time_seconds
    since: "1.3.0"
    gone_in: "1.3.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.3.0/pkg/controllers/metrics/pod/controller.go

  - metrics: [karpenter_nodeclaims_created_total]
    remove_labels: [capacity_type]
    gone_in: "1.6.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.6.0/pkg/metrics/metrics.go

  - rename:
      karpenter_pods_pods_drained_total: karpenter_pods_drained_total
    since: "1.7.0"
    gone_in: "1.7.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.7.0/pkg/controllers/node/termination/terminator/metrics.go

  - metrics: [karpenter_nodeclaims_disrupted_total]
    label_values:
      reason: {renamed: {liveness: registration_timeout}}
    gone_in: "1.7.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.7.0/pkg/controllers/nodeclaim/lifecycle/liveness.go

  - rename:
      karpenter_nodes_eviction_requests_total: karpenter_pods_eviction_requests_total
    since: "1.9.0"
    gone_in: "1.9.0"
    source: https://github.com/kubernetes-sigs/karpenter/blob/v1.9.0/pkg/controllers/node/termination/terminator/metrics.go
