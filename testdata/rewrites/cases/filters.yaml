- args: --target shop=2.0
  frame: "metric_relabel_configs:\n- source_labels: [__name__]\n  action: keep\n  regex: QUERY\n"
  cases:
    - {query: up|old|x, finds: &safe [filtered-metric error safe], fixed: up|old|new|x}
    - {query: ^(up|old)$, finds: *safe, fixed: ^(up|old|new)$}
    - {query: 'sec[t]ors', finds: *safe, fixed: 'sec[t]ors|bytes'}
    - {query: first, finds: *safe, fixed: first|third}
    - {query: shared, finds: [filtered-metric error unsafe], fixed: shared|shared_total}
    - {query: old|new|fax}
    - {query: shared.*}
    - {query: store_.*|up, finds: *safe, fixed: store_.*|mall_.*|up}
    - query: old_hist_.+
      finds: *safe
      fixed: old_hist_.+|new_hist_bucket|new_hist_count|new_hist_sum
    - {query: old|(, finds: [unparsed warning none, unparsed note none]}

- args: --from shop=1.0 --target shop=2.0
  frame: "metric_relabel_configs:\n- source_labels: [__name__]\n  action: keep\n  regex: QUERY\n"
  cases:
    - {query: first, finds: [filtered-metric error safe], fixed: first|second|third}
    - {query: up|new, finds: [filtered-metric error safe], fixed: up|new|old}

- args: --target shop=2.0
  frame: "metric_relabel_configs:\n- source_labels: [job, __name__]\n  action: keep\n  regex: QUERY\n"
  cases:
    - {query: a;old, finds: [filtered-metric error safe], fixed: 'a;(?:old|new)'}
    - {query: a;(up|old)|b;.*x, finds: [filtered-metric error safe], fixed: a;(up|old|new)|b;.*x}
    - {query: old;up}
    - {query: a;old|.*;new}
    - {query: a;old|b;new, finds: [filtered-metric error safe], fixed: 'a;(?:old|new)|b;new'}
    - {query: a;hpa_now, finds: [filtered-metric error unsafe], fixed: 'a;(?:hpa_now|scaler_now)'}

- args: --target shop=2.0
  frame: "metric_relabel_configs:\n- source_labels: [__name__]\n  action: drop\n  regex: QUERY\n"
  cases:
    - {query: up|old, finds: [filtered-metric warning none], says: no longer drops}
    - {query: overlap_old, finds: [filtered-metric warning none]}
    - {query: scaler_.*, finds: [filtered-metric warning none], says: starts to drop}
    - {query: old|new|fax}

- args: --target shop=3.0
  frame: "metric_relabel_configs:\n- source_labels: [__name__]\n  action: drop\n  regex: QUERY\n"
  cases:
    - {query: old, finds: [filtered-metric warning none]}
    - {query: overlap_old, finds: [filtered-metric note none]}
    - {query: new}
