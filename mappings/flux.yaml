# yaml-language-server: $schema=../schemas/mapping.schema.json
# Versions are those of the Flux distribution. The source, kustomize and helm controllers are covered.
format: 1
component: flux
newest: "2.7.0"

changes:
  - replace:
      gotk_reconcile_condition: gotk_resource_info
    gone_in: "2.5.0"
    advice: >-
      Configure kube-state-metrics to emit gotk_resource_info, then select ready="False". For a
      HelmRelease the old series stops as early as 2.2.0.
    source: https://github.com/fluxcd/kustomize-controller/blob/v1.5.0/CHANGELOG.md

  - replace:
      gotk_suspend_status: gotk_resource_info
    gone_in: "2.5.0"
    advice: >-
      Configure kube-state-metrics to emit gotk_resource_info, then select suspended="true". For a
      HelmRelease the old series stops as early as 2.2.0.
    source: https://github.com/fluxcd/kustomize-controller/blob/v1.5.0/CHANGELOG.md
