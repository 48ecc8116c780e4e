# yaml-language-server: $schema=../schemas/mapping.schema.json
# Covers 0.106.0 on. There is no version metric: every OpenTelemetry service emits target_info, and each
# distribution of the collector has its own service name. Counters are listed with and without _total, as
# the settings of the exporter decide.
format: 1
component: opentelemetry-collector
newest: "0.159.0"

changes:
  - rename:
      otelcol_processor_incoming_spans: otelcol_processor_incoming_items
      otelcol_processor_outgoing_spans: otelcol_processor_outgoing_items
    matchers: {otel_signal: traces}
    since: "0.110.0"
    gone_in: "0.110.0"
    doubt: the spelling of the label that tells the signals apart depends on the exporter
    source: https://github.com/open-telemetry/opentelemetry-collector/blob/v0.110.0/processor/processorhelper/internal/metadata/generated_telemetry.go

  - remove:
      - otelcol_processor_inserted_spans
      - otelcol_processor_inserted_metric_points
      - otelcol_processor_inserted_log_records
    gone_in: "0.110.0"
    source: https://github.com/open-telemetry/opentelemetry-collector/blob/v0.109.0/processor/processorhelper/internal/metadata/generated_telemetry.go

  - rename:
      otelcol_processor_incoming_metric_points: otelcol_processor_incoming_items
      otelcol_processor_outgoing_metric_points: otelcol_processor_outgoing_items
    matchers: {otel_signal: metrics}
    since: "0.110.0"
    gone_in: "0.110.0"
    doubt: the spelling of the label that tells the signals apart depends on the exporter
    source: https://github.com/open-telemetry/opentelemetry-collector/blob/v0.110.0/processor/processorhelper/internal/metadata/generated_telemetry.go

  - rename:
      otelcol_processor_incoming_log_records: otelcol_processor_incoming_items
      otelcol_processor_outgoing_log_records: otelcol_processor_outgoing_items
    matchers: {otel_signal: logs}
    since: "0.110.0"
    gone_in: "0.110.0"
    doubt: the spelling of the label that tells the signals apart depends on the exporter
    source: https://github.com/open-telemetry/opentelemetry-collector/blob/v0.110.0/processor/processorhelper/internal/metadata/generated_telemetry.go

  - remove:
      - otelcol_processor_dropped_spans
      - otelcol_processor_dropped_metric_points
      - otelcol_processor_dropped_log_records
      - otelcol_processor_dropped_spans_total
      - otelcol_processor_dropped_metric_points_total
      - otelcol_processor_dropped_log_records_total
    deprecated_in: "0.110.0"
    gone_in: "0.111.0"
    source: https://github.com/open-telemetry/opentelemetry-collector/blob/v0.110.0/processor/processorhelper/internal/metadata/generated_telemetry.go

  - metrics: [otelcol_exporter_queue_batch_send_size]
    opt_in: "service::telemetry::metrics::level: detailed"
    type: histogram
    gone_in: "0.144.0"
    source: https://github.com/open-telemetry/opentelemetry-collector/blob/v0.144.0/CHANGELOG.md

  - rename:
      otelcol_processor_accepted_spans: otelcol_processor_memory_limiter_accepted_spans
      otelcol_processor_refused_spans: otelcol_processor_memory_limiter_refused_spans
      otelcol_processor_accepted_metric_points: otelcol_processor_memory_limiter_accepted_metric_points
      otelcol_processor_refused_metric_points: otelcol_processor_memory_limiter_refused_metric_points
      otelcol_processor_accepted_log_records: otelcol_processor_memory_limiter_accepted_log_records
      otelcol_processor_refused_log_records: otelcol_processor_memory_limiter_refused_log_records
      otelcol_processor_accepted_spans_total: otelcol_processor_memory_limiter_accepted_spans_total
      otelcol_processor_refused_spans_total: otelcol_processor_memory_limiter_refused_spans_total
      otelcol_processor_accepted_metric_points_total: otelcol_processor_memory_limiter_accepted_metric_points_total
      otelcol_processor_refused_metric_points_total: otelcol_processor_memory_limiter_refused_metric_points_total
      otelcol_processor_accepted_log_records_total: otelcol_processor_memory_limiter_accepted_log_records_total
      otelcol_processor_refused_log_records_total: otelcol_processor_memory_limiter_refused_log_records_total
    since: "0.155.0"
    deprecated_in: "0.110.0"
    gone_in: "0.155.0"
    source: https://github.com/open-telemetry/opentelemetry-collector/blob/v0.155.0/processor/memorylimiterprocessor/internal/metadata/generated_telemetry.go
