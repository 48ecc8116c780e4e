[
  // promshift: ignore[renamed-metric]
  {
    alert: 'Above',
    expr: 'rate(volume_operation_total_errors[5m]) > 0',
  },
  {
    alert: 'Next',
    expr: 'rate(volume_operation_total_errors{is="reported"}[5m]) > 0',
  },
]
