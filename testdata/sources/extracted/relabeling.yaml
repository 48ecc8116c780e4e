remote_write:
- write_relabel_configs:
  - {source_labels: [job, __name__], separator: "@", regex: "api@(a|b)", action: keep}
  - {source_labels: [__name__], regex: 'c_.+', action: drop}
  - {source_labels: [__name__], regex: d, target_label: kind}
  - {source_labels: [__tmp_name], regex: e, action: drop}
  - {source_labels: [job], regex: f, target_label: __name__, replacement: g}
  - {source_labels: [job], regex: h, action: drop}
  - {regex: i, action: labeldrop}
endpoints:
- metricRelabelings:
  - {sourceLabels: [__name__], regex: "j|k", action: Keep}
