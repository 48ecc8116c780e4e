# yaml-language-server: $schema=../schemas/mapping.schema.json
# The version metric is on the telemetry port, from 2.1.0 on.
format: 1
component: kube-state-metrics
newest: "2.20.0"
version_metric: {metric: kube_state_metrics_build_info, label: version}

first_event:
  - kube_pod_container_status_last_terminated_reason
  - kube_pod_container_status_terminated_reason
  - kube_pod_container_status_waiting_reason
  - kube_pod_init_container_status_last_terminated_reason
  - kube_pod_init_container_status_terminated_reason
  - kube_pod_init_container_status_waiting_reason
  - kube_pod_status_reason

changes:
  - metrics: [kube_configmap_metadata_resource_version]
    remove_labels: [resource_version]
    gone_in: "1.9.0"
    advice: The resource version is now the value of the series.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v1.9.0/internal/store/configmap.go

  - metrics: [kube_ingress_metadata_resource_version]
    remove_labels: [resource_version]
    gone_in: "1.9.0"
    advice: The resource version is now the value of the series.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v1.9.0/internal/store/ingress.go

  - metrics: [kube_secret_metadata_resource_version]
    remove_labels: [resource_version]
    gone_in: "1.9.0"
    advice: The resource version is now the value of the series.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v1.9.0/internal/store/secret.go

  - remove:
      - kube_hpa_status_current_metrics_average_utilization
      - kube_hpa_status_current_metrics_average_value
    gone_in: "1.9.3"
    advice: Later releases have the current values in kube_horizontalpodautoscaler_status_target_metric.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v1.9.2/internal/store/hpa.go

  - rename:
      kube_daemonset_updated_number_scheduled: kube_daemonset_status_updated_number_scheduled
    since: "2.0.0"
    gone_in: "2.0.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/daemonset.go

  - rename:
      kube_hpa_labels: kube_horizontalpodautoscaler_labels
    rename_labels: {hpa: horizontalpodautoscaler}
    since: "2.0.0"
    gone_in: "2.0.0"
    doubt: the successor has its `label_*` labels only with --metric-labels-allowlist
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/horizontalpodautoscaler.go

  - rename:
      kube_hpa_metadata_generation: kube_horizontalpodautoscaler_metadata_generation
      kube_hpa_spec_max_replicas: kube_horizontalpodautoscaler_spec_max_replicas
      kube_hpa_spec_min_replicas: kube_horizontalpodautoscaler_spec_min_replicas
      kube_hpa_spec_target_metric: kube_horizontalpodautoscaler_spec_target_metric
      kube_hpa_status_condition: kube_horizontalpodautoscaler_status_condition
      kube_hpa_status_current_replicas: kube_horizontalpodautoscaler_status_current_replicas
      kube_hpa_status_desired_replicas: kube_horizontalpodautoscaler_status_desired_replicas
    rename_labels: {hpa: horizontalpodautoscaler}
    since: "2.0.0"
    gone_in: "2.0.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/horizontalpodautoscaler.go

  - rename:
      kube_node_status_allocatable_cpu_cores: kube_node_status_allocatable
      kube_node_status_capacity_cpu_cores: kube_node_status_capacity
    matchers: {resource: cpu}
    added_labels: [unit]
    since: "1.4.0"
    deprecated_in: "1.4.0"
    gone_in: "2.0.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/node.go

  - rename:
      kube_node_status_allocatable_memory_bytes: kube_node_status_allocatable
      kube_node_status_capacity_memory_bytes: kube_node_status_capacity
    matchers: {resource: memory}
    added_labels: [unit]
    since: "1.4.0"
    deprecated_in: "1.4.0"
    gone_in: "2.0.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/node.go

  - rename:
      kube_node_status_allocatable_pods: kube_node_status_allocatable
      kube_node_status_capacity_pods: kube_node_status_capacity
    matchers: {resource: pods}
    added_labels: [unit]
    since: "1.4.0"
    deprecated_in: "1.4.0"
    gone_in: "2.0.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/node.go

  - rename:
      kube_pod_container_resource_limits_cpu_cores: kube_pod_container_resource_limits
      kube_pod_container_resource_requests_cpu_cores: kube_pod_container_resource_requests
    matchers: {resource: cpu}
    added_labels: [unit]
    since: "1.4.0"
    deprecated_in: "1.4.0"
    gone_in: "2.0.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/pod.go

  - rename:
      kube_pod_container_resource_limits_memory_bytes: kube_pod_container_resource_limits
      kube_pod_container_resource_requests_memory_bytes: kube_pod_container_resource_requests
    matchers: {resource: memory}
    added_labels: [unit]
    since: "1.4.0"
    deprecated_in: "1.4.0"
    gone_in: "2.0.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/pod.go

  - remove: [kube_node_status_phase]
    gone_in: "2.0.0"
    advice: Use kube_node_status_condition, as in condition="Ready", status="true".
    source: https://github.com/kubernetes/kube-state-metrics/blob/v1.9.8/internal/store/node.go

  - metrics: [kube_storageclass_info]
    rename_labels: {reclaimPolicy: reclaim_policy, volumeBindingMode: volume_binding_mode}
    gone_in: "2.0.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/storageclass.go

  - metrics: [kube_volumeattachment_info]
    rename_labels: {nodeName: node}
    gone_in: "2.0.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/volumeattachment.go

  - metrics: [kube_volumeattachment_status_attachment_metadata]
    rename_labels: {metadata_DevicePath: metadata_device_path}
    gone_in: "2.0.0"
    advice: Every label that is made from a key of an object is now in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/volumeattachment_test.go

  - metrics: [kube_certificatesigningrequest_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/certificatesigningrequest.go

  - metrics: [kube_cronjob_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/cronjob.go

  - metrics: [kube_daemonset_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/daemonset.go

  - metrics: [kube_deployment_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/deployment.go

  - metrics: [kube_endpoint_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/endpoint.go

  - metrics: [kube_ingress_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/ingress.go

  - metrics: [kube_job_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/job.go

  - metrics: [kube_namespace_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/namespace.go

  - metrics: [kube_networkpolicy_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/networkpolicy.go

  - metrics: [kube_node_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/node.go

  - metrics: [kube_persistentvolume_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/persistentvolume.go

  - metrics: [kube_persistentvolumeclaim_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/persistentvolumeclaim.go

  - metrics: [kube_pod_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/pod.go

  - metrics: [kube_replicaset_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/replicaset.go

  - metrics: [kube_secret_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/secret.go

  - metrics: [kube_service_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/service.go

  - metrics: [kube_statefulset_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/statefulset.go

  - metrics: [kube_storageclass_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.0.0"
    advice: >-
      List the resource and the object labels that you need. Without that the series has no `label_*`
      labels, and from 2.10.0 it is missing altogether. The label names are in snake case.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/storageclass.go

  - metrics:
      - kube_pod_container_status_waiting_reason
      - kube_pod_container_status_terminated_reason
      - kube_pod_container_status_last_terminated_reason
      - kube_pod_init_container_status_waiting_reason
      - kube_pod_init_container_status_terminated_reason
      - kube_pod_init_container_status_last_terminated_reason
    label_values:
      reason: {affects: zero-series}
    gone_in: "2.0.0"
    advice: Only the reason that applies has a series. In place of `== 0`, use `unless` or absent().
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/pod.go

  - metrics: [kube_job_status_failed]
    label_values:
      reason: {affects: any-use}
    gone_in: "2.0.0"
    advice: >-
      A failed job has one series for each reason, with the value 0 or 1. It no longer tells how many pods
      failed.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.0.0/internal/store/job.go

  - rename:
      kube_pod_init_container_resource_limits_cpu_cores: kube_pod_init_container_resource_limits
      kube_pod_init_container_resource_requests_cpu_cores: kube_pod_init_container_resource_requests
    matchers: {resource: cpu}
    added_labels: [node, unit]
    since: "2.3.0"
    gone_in: "2.3.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.3.0/internal/store/pod.go

  - rename:
      kube_pod_init_container_resource_limits_memory_bytes: kube_pod_init_container_resource_limits
      kube_pod_init_container_resource_requests_memory_bytes: kube_pod_init_container_resource_requests
    matchers: {resource: memory}
    added_labels: [node, unit]
    since: "2.3.0"
    gone_in: "2.3.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.3.0/internal/store/pod.go

  - rename:
      kube_pod_init_container_resource_limits_storage_bytes: kube_pod_init_container_resource_limits
      kube_pod_init_container_resource_requests_storage_bytes: kube_pod_init_container_resource_requests
    matchers: {resource: storage}
    added_labels: [node, unit]
    since: "2.3.0"
    gone_in: "2.3.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.3.0/internal/store/pod.go

  - rename:
      kube_pod_init_container_resource_limits_ephemeral_storage_bytes: kube_pod_init_container_resource_limits
      kube_pod_init_container_resource_requests_ephemeral_storage_bytes: kube_pod_init_container_resource_requests
    matchers: {resource: ephemeral_storage}
    added_labels: [node, unit]
    since: "2.3.0"
    gone_in: "2.3.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.3.0/internal/store/pod.go

  - metrics: [kube_job_owner]
    label_values:
      owner_kind: {renamed: {"<none>": ""}}
      owner_name: {renamed: {"<none>": ""}}
      owner_is_controller: {renamed: {"<none>": ""}}
    gone_in: "2.8.0"
    advice: The label is left out where it was "<none>". Match the empty string.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.8.0/internal/store/job.go

  - metrics: [kube_pod_owner]
    label_values:
      owner_kind: {renamed: {"<none>": ""}}
      owner_name: {renamed: {"<none>": ""}}
      owner_is_controller: {renamed: {"<none>": ""}}
    gone_in: "2.8.0"
    advice: The label is left out where it was "<none>". Match the empty string.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.8.0/internal/store/pod.go

  - metrics: [kube_replicaset_owner]
    label_values:
      owner_kind: {renamed: {"<none>": ""}}
      owner_name: {renamed: {"<none>": ""}}
      owner_is_controller: {renamed: {"<none>": ""}}
    gone_in: "2.8.0"
    advice: The label is left out where it was "<none>". Match the empty string.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.8.0/internal/store/replicaset.go

  - metrics: [kube_replicationcontroller_owner]
    label_values:
      owner_kind: {renamed: {"<none>": ""}}
      owner_name: {renamed: {"<none>": ""}}
      owner_is_controller: {renamed: {"<none>": ""}}
    gone_in: "2.8.0"
    advice: The label is left out where it was "<none>". Match the empty string.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.8.0/internal/store/replicationcontroller.go

  - metrics: [kube_lease_owner]
    label_values:
      owner_kind: {renamed: {"<none>": ""}}
      owner_name: {renamed: {"<none>": ""}}
    gone_in: "2.8.0"
    advice: The label is left out where it was "<none>". Match the empty string.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.8.0/internal/store/lease.go

  - metrics: [kube_pod_info]
    label_values:
      created_by_kind: {renamed: {"<none>": ""}}
      created_by_name: {renamed: {"<none>": ""}}
    gone_in: "2.8.0"
    advice: The label is left out where it was "<none>". Match the empty string.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.8.0/internal/store/pod.go

  - metrics: [kube_persistentvolumeclaim_info]
    label_values:
      storageclass: {renamed: {"<none>": ""}}
    gone_in: "2.8.0"
    advice: The label is left out where it was "<none>". Match the empty string.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.8.0/internal/store/persistentvolumeclaim.go

  - rename:
      kube_crd_*: kube_customresource_*
    rename_labels: {group: customresource_group, kind: customresource_kind, version: customresource_version}
    since: "2.8.0"
    gone_in: "2.8.0"
    doubt: only the default prefix changes, and your custom resource state configuration may set its own
    source: https://github.com/kubernetes/kube-state-metrics/pull/1942

  - metrics: [kube_job_status_failed]
    label_values:
      reason: {renamed: {DeadLineExceeded: DeadlineExceeded}}
    gone_in: "2.9.0"
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.9.0/internal/store/job.go

  - remove:
      - kube_verticalpodautoscaler_annotations
      - kube_verticalpodautoscaler_labels
      - kube_verticalpodautoscaler_spec_resourcepolicy_container_policies_maxallowed
      - kube_verticalpodautoscaler_spec_resourcepolicy_container_policies_minallowed
      - kube_verticalpodautoscaler_spec_updatepolicy_updatemode
      - kube_verticalpodautoscaler_status_recommendation_containerrecommendations_lowerbound
      - kube_verticalpodautoscaler_status_recommendation_containerrecommendations_target
      - kube_verticalpodautoscaler_status_recommendation_containerrecommendations_uncappedtarget
      - kube_verticalpodautoscaler_status_recommendation_containerrecommendations_upperbound
    deprecated_in: "2.7.0"
    gone_in: "2.9.0"
    advice: >-
      The collector for vertical pod autoscalers is gone. A custom resource state configuration can emit
      the same name; keep the query if you have one.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.8.2/internal/store/verticalpodautoscaler.go

  - metrics: [kube_certificatesigningrequest_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/certificatesigningrequest.go

  - metrics: [kube_configmap_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the object labels that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/configmap.go

  - metrics: [kube_configmap_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/configmap.go

  - metrics: [kube_cronjob_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/cronjob.go

  - metrics: [kube_daemonset_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/daemonset.go

  - metrics: [kube_deployment_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/deployment.go

  - metrics: [kube_endpoint_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/endpoint.go

  - metrics: [kube_horizontalpodautoscaler_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the object labels that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/horizontalpodautoscaler.go

  - metrics: [kube_horizontalpodautoscaler_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/horizontalpodautoscaler.go

  - metrics: [kube_ingress_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/ingress.go

  - metrics: [kube_job_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/job.go

  - metrics: [kube_namespace_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/namespace.go

  - metrics: [kube_networkpolicy_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/networkpolicy.go

  - metrics: [kube_node_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/node.go

  - metrics: [kube_persistentvolume_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/persistentvolume.go

  - metrics: [kube_persistentvolumeclaim_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/persistentvolumeclaim.go

  - metrics: [kube_pod_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/pod.go

  - metrics: [kube_poddisruptionbudget_labels]
    opt_in: "--metric-labels-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the object labels that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/poddisruptionbudget.go

  - metrics: [kube_poddisruptionbudget_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/poddisruptionbudget.go

  - metrics: [kube_replicaset_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/replicaset.go

  - metrics: [kube_secret_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/secret.go

  - metrics: [kube_service_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/service.go

  - metrics: [kube_statefulset_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/statefulset.go

  - metrics: [kube_storageclass_annotations]
    opt_in: "--metric-annotations-allowlist"
    gone_in: "2.10.0"
    advice: List the resource and the annotations that you need.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.10.0/internal/store/storageclass.go

  - replace:
      kube_endpoint_address_available: kube_endpoint_address
    matchers: {ready: "true"}
    since: "2.6.0"
    deprecated_in: "2.6.0"
    gone_in: "2.14.0"
    advice: >-
      The successor has one series for each address and port. Count them by `namespace` and `endpoint`,
      and expect no series where the old value was 0.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.14.0/internal/store/endpoint.go

  - replace:
      kube_endpoint_address_not_ready: kube_endpoint_address
    matchers: {ready: "false"}
    since: "2.6.0"
    deprecated_in: "2.6.0"
    gone_in: "2.14.0"
    advice: >-
      The successor has one series for each address and port. Count them by `namespace` and `endpoint`,
      and expect no series where the old value was 0.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.14.0/internal/store/endpoint.go

  - metrics: [kube_endpoint_info]
    opt_in: "--resources=endpoints"
    gone_in: "2.18.0"
    advice: >-
      Add `endpoints` to the list, or move to kube_endpointslice_info, which is by slice: one service can
      have several.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.18.0/pkg/options/resource.go

  - metrics: [kube_endpoint_created]
    opt_in: "--resources=endpoints"
    gone_in: "2.18.0"
    advice: >-
      Add `endpoints` to the list, or move to kube_endpointslice_created, which is by slice: one service
      can have several.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.18.0/pkg/options/resource.go

  - metrics: [kube_endpoint_address]
    opt_in: "--resources=endpoints"
    gone_in: "2.18.0"
    advice: >-
      Add `endpoints` to the list, or move to kube_endpointslice_endpoints, which is by slice: one service
      can have several.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.18.0/pkg/options/resource.go

  - metrics: [kube_endpoint_ports]
    opt_in: "--resources=endpoints"
    gone_in: "2.18.0"
    advice: >-
      Add `endpoints` to the list, or move to kube_endpointslice_ports, which is by slice: one service can
      have several.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.18.0/pkg/options/resource.go

  - metrics: [kube_pod_status_reason]
    label_values:
      reason: {affects: zero-series}
    gone_in: "2.20.0"
    advice: Only the reason that applies has a series. In place of `== 0`, use `unless` or absent().
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.20.0/internal/store/pod.go

  - metrics: [kube_endpointslice_endpoints]
    label_values:
      serving: {affects: any-use}
    gone_in: "2.20.0"
    advice: >-
      Before 2.20.0, `serving` held the terminating condition where that was set. Undo any workaround for
      that.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.20.0/internal/store/endpointslice.go

  - metrics: [kube_endpointslice_endpoints]
    label_values:
      terminating: {pattern: ".*[-0-9].*"}
    gone_in: "2.20.0"
    advice: Before 2.20.0, `terminating` held the host name. Select by `hostname`.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.20.0/internal/store/endpointslice.go

  - metrics: [kube_endpointslice_endpoints]
    label_values:
      hostname: {affects: any-use}
    gone_in: "2.20.0"
    advice: >-
      `hostname` used to be empty on every series, and now has a value where the endpoint has one.
    source: https://github.com/kubernetes/kube-state-metrics/blob/v2.20.0/internal/store/endpointslice.go
