- args: --from shop=1.0 --target shop=2.0
  cases:
    - {query: old, finds: &safe [renamed-metric error safe], fixed: new or old}
    - {query: old > 5, finds: *safe, fixed: (new or old) > 5}
    - {query: (old) > 5, finds: *safe, fixed: (new or old) > 5}
    - {query: other or old, finds: *safe, fixed: other or new or old}
    - {query: 'sum(rate(old[5m]))', finds: *safe, fixed: 'sum(rate(new[5m]) or rate(old[5m]))'}
    - {query: 'absent(old{a="b"})', finds: *safe, fixed: 'absent(old{a="b"}) and on() absent(new{a="b"})'}
    - {query: absent(old) == 1, finds: *safe, fixed: (absent(old) and on() absent(new)) == 1}
    - {query: time() - timestamp(old), finds: *safe, fixed: time() - (timestamp(new) or timestamp(old))}
    - {query: old offset 1h, finds: *safe, fixed: new offset 1h or old offset 1h}
    - {query: 'max_over_time(old[10m:1m])', finds: *safe, fixed: 'max_over_time(((new or old) * 1)[10m:1m])'}
    - {query: x * on(i) group_right old, finds: *safe, fixed: x * on(i) group_right() (new or old)}
    - {query: first, finds: *safe, fixed: third or second or first}
    - query: "sum(\n  # why\n  rate(old{\n    a=\"b\" # note\n  }[5m])\n)"
      finds: *safe
      fixed: "sum(\n  # why\n  rate(new{\n    a=\"b\" # note\n  }[5m]) or rate(old{\n    a=\"b\" # note\n  }[5m])\n)"
    - {query: cpu_cores, finds: *safe, fixed: 'sum without(resource, unit) (requests{resource="cpu"}) or cpu_cores'}
    - {query: time_ms, finds: [renamed-metric error unsafe], fixed: time_seconds * 1000 or time_ms}
    - query: hpa_now
      finds: *safe
      fixed: label_replace(label_replace(scaler_now, "hpa", "$1", "scaler", "(.*)"), "scaler", "", "", "") or hpa_now
    - {query: 'old[5m]', finds: [renamed-metric error none], says: bare range vector}
    - {query: 'histogram_quantile(0.9, sum by (le) (wait_ms_bucket))', finds: [renamed-metric error none]}
    - {query: 'name_first{x="1"}', finds: [renamed-metric error none, changed-label error none], says: two upgrades}
    - {query: sum by (x) (label_first), finds: [changed-label error none, renamed-metric error none]}
    - {query: tone_a, finds: [renamed-metric error none]}
    - {query: sum(label_first), finds: *safe, fixed: sum(label_then or label_first)}
    - {query: disks, finds: [renamed-metric warning none]}

    - {query: new > 5, finds: [early-metric error safe], fixed: (new or old) > 5}
    - {query: sum(parts), finds: [early-metric error safe], fixed: sum(parts or ignoring(part) whole)}
    - {query: max(parts), finds: [early-metric error unsafe], fixed: max(parts or ignoring(part) whole)}
    - {query: new or old or new}
    - {query: absent(new), finds: [early-metric error safe], fixed: absent(old) and on() absent(new)}
    - {query: third or first, finds: [early-metric error safe], fixed: third or second or first}
    - {query: second, finds: [renamed-metric error safe, early-metric error safe], fixed: third or second or first}
    - {query: 'requests{resource="memory"}', finds: [early-metric error none]}
    - {query: 'usage{pod="a"}', finds: [early-metric error none]}

- args: --from shop=1.5 --target shop=2.0
  cases:
    - {query: first, finds: [renamed-metric error safe], fixed: third or second}
    - {query: overlap_old, finds: [renamed-metric error safe], fixed: overlap_new}
    - {query: overlap_new}

- args: --from shop=1.0 --target shop=2.0
  frame: "groups:\n- name: g\n  rules:\n  - record: old\n    expr: QUERY\n"
  cases:
    - {query: new}

- args: --from shop=1.0 --target shop=2.0
  frame: "groups:\n- name: g\n  rules:\n  - alert: A\n    expr: QUERY\n"
  cases:
    - query: "\"old{a=\\\"\\u00fc\\\"} > 1\""
      finds: [renamed-metric error safe]
      fixed: "\"(new{a=\\\"\\u00fc\\\"} or old{a=\\\"\\u00fc\\\"}) > 1\""
    - query: "'old{a=''b''}'"
      finds: [renamed-metric error safe]
      fixed: "'new{a=''b''} or old{a=''b''}'"
    - query: 'rate(old{job="{{ .Values.job }}"}[{{ .Values.window }}]) > {{ .Values.limit }}'
      finds: [renamed-metric error safe]
      fixed: '(rate(new{job="{{ .Values.job }}"}[{{ .Values.window }}]) or rate(old{job="{{ .Values.job }}"}[{{ .Values.window }}])) > {{ .Values.limit }}'
    - query: '100 * rate(old[5m]) {{ .cond }}'
      finds: [renamed-metric error safe]
      fixed: '100 * (rate(new[5m]) or rate(old[5m])) {{ .cond }}'
    - query: 'rate(old[5m] {{ .offset }})'
      finds: [renamed-metric error safe]
      fixed: 'rate(new[5m] {{ .offset }}) or rate(old[5m] {{ .offset }})'
    - {query: 'up / old{a="b"} {{ .cond }}', finds: [renamed-metric error unsafe], fixed: 'up / (new{a="b"} or old{a="b"}) {{ .cond }}'}
    - {query: 'old {{ if .x }}or new{{ end }}', finds: [renamed-metric error safe, early-metric error safe], fixed: '(new or old) {{ if .x }}or (new or old){{ end }}'}
    - {query: '{{ if .x }}old or {{ end }}new'}
    - query: 'sum({{ if .a }}old{{ else }}old2{{ end }}) > 1'
      finds: [renamed-metric error safe, renamed-metric error safe]
      fixed: 'sum({{ if .a }}(new or old){{ else }}(new2 or old2){{ end }}) > 1'
    - query: 'rate({{ if .a }}old{{ else }}old2{{ end }}[5m]) > 1'
      finds: [renamed-metric error none, renamed-metric error none]
    - {query: 'rate(old{a="`}}{{`"}[5m])', finds: [renamed-metric error none], says: tag that is not closed}
    - {query: 'old{a="#}", b="{#"}', finds: [renamed-metric error none], says: tag that is not closed}
    - {query: 'old{a="{{"}', finds: *safe, fixed: 'new{a="{{"} or old{a="{{"}'}

- args: --from shop=1.0 --target shop=2.0
  frame: "apiVersion: pyrra.dev/v1alpha1\nkind: ServiceLevelObjective\nspec: {indicator: {ratio: {errors: {metric: QUERY}}}}\n"
  cases:
    - {query: old, finds: [renamed-metric error none], says: one selector}

- args: --from shop=1.0 --target shop=2.0
  frame: "alerts:\n- {alert: A, expr: 'QUERY', threshold: 5}\n"
  cases:
    - {query: 'rate(old[5m])', finds: [renamed-metric error safe], fixed: '(rate(new[5m]) or rate(old[5m]))'}
