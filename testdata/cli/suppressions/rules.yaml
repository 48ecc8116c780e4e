groups:
  - name: placement
    rules:
      - alert: EndOfLine
        expr: volume_operation_total_errors > 0 # promshift: ignore[renamed-metric] edge clusters
      - alert: AfterEndOfLine
        expr: volume_operation_total_errors{is="reported"}
      # promshift: ignore[mention, volume_operation_total_errors]

      # Other comments may stand between.
      - alert: Above
        for: 5m
# So may this one.
        expr: volume_operation_total_errors > 0
      - alert: AfterAbove
        expr: volume_operation_total_errors{is="reported"}
      - alert: AboveKey
        # promshift: ignore[renamed-metric]
        expr:
          volume_operation_total_errors > 0
      - alert: OnFirstLine  # noqa # promshift: ignore [renamed-metric]
        expr: volume_operation_total_errors > 0
      - alert: OnBlockHeader
        expr: | # promshift: ignore[renamed-metric]
          volume_operation_total_errors > 0
      - alert: AfterLastLine
        expr: "volume_operation_total_errors
          > 0" # promshift: ignore[renamed-metric]
      - alert: InQuery
        expr: |
          # promshift: ignore[renamed-metric]
          up and
          volume_operation_total_errors > 0
      - alert: NoComment
        expr: 'volume_operation_total_errors{reported="# promshift: ignore[renamed-metric]"}'
      # We could write promshift: ignore[renamed-metric] here.
      - alert: Prose
        expr: volume_operation_total_errors{is="reported"}
  - name: level-with-its-key
    # promshift: ignore[renamed-metric]
    rules:
    - alert: First
      expr: volume_operation_total_errors > 0
    - alert: Second
      expr: volume_operation_total_errors > 1
  - name: next
    rules:
    - alert: Third
      expr: volume_operation_total_errors{is="reported"}
