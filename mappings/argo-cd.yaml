# yaml-language-server: $schema=../schemas/mapping.schema.json
format: 1
component: argo-cd
newest: "3.5.1"
version_metric: {metric: argocd_info, label: version}

changes:
  - metrics: [argocd_app_sync_status]
    opt_in: "ARGOCD_LEGACY_CONTROLLER_METRICS=true"
    gone_in: "1.5.0"
    advice: Use argocd_app_info and select by `sync_status`. It has a series only for the current status.
    source: https://github.com/argoproj/argo-cd/blob/v1.5.0/controller/metrics/metrics.go

  - metrics: [argocd_app_health_status]
    opt_in: "ARGOCD_LEGACY_CONTROLLER_METRICS=true"
    gone_in: "1.5.0"
    advice: >-
      Use argocd_app_info and select by `health_status`. It has a series only for the current status.
    source: https://github.com/argoproj/argo-cd/blob/v1.5.0/controller/metrics/metrics.go

  - metrics: [argocd_app_created_time]
    opt_in: "ARGOCD_LEGACY_CONTROLLER_METRICS=true"
    gone_in: "1.5.0"
    advice: No metric has the time of creation any more.
    source: https://github.com/argoproj/argo-cd/blob/v1.5.0/controller/metrics/metrics.go

  - metrics: [argocd_app_reconcile]
    type: histogram
    remove_labels: [name, project]
    gone_in: "1.5.0"
    advice: Reconciliation is timed by `namespace` and `dest_server`, no longer for each application.
    source: https://github.com/argoproj/argo-cd/blob/v1.5.0/controller/metrics/metrics.go

  - replace:
      argocd_app_sync_status: argocd_app_info
    gone_in: "3.0.0"
    advice: Use argocd_app_info and select by `sync_status`. It has a series only for the current status.
    source: https://github.com/argoproj/argo-cd/blob/v1.5.0/controller/metrics/metrics.go

  - replace:
      argocd_app_health_status: argocd_app_info
    gone_in: "3.0.0"
    advice: >-
      Use argocd_app_info and select by `health_status`. It has a series only for the current status.
    source: https://github.com/argoproj/argo-cd/blob/v1.5.0/controller/metrics/metrics.go

  - remove: [argocd_app_created_time]
    gone_in: "3.0.0"
    advice: No metric has the time of creation any more.
    source: https://github.com/argoproj/argo-cd/blob/v1.5.0/controller/metrics/metrics.go
