- args: --target shop=2.0
  frame: "QUERY\n"
  cases:
    - {query: 'check: time_ms{a="b"}', finds: [unparsed warning none]}
    - {query: 'check: sum by (a) (time_ms)', finds: [unparsed warning none]}
    - {query: 'check: "x >\ntime_ms[5m]"', finds: [unparsed warning none]}
    - {query: 'value: time_ms > 0', finds: [unparsed warning none]}
    - {query: 'value: up and time_ms == {{ limit }}', finds: [unparsed warning none]}
    - {query: "match: ['{__name__=\"time_ms\"}']", finds: [unparsed warning none]}
    - {query: 'allow: up|time_ms', finds: [unparsed warning none]}
    - {query: 'regex: time_ms', finds: [unparsed warning none]}
    - {query: "patch: \"expr+: ' and time_ms'\"", finds: [unparsed warning none]}
    - {query: 'text: the expr reads time_ms', finds: [mention note none]}
    - {query: 'text: time_ms -> time_seconds | time_ms', finds: [mention note none, mention note none]}
    - {query: 'text: slow disks (see time_ms)', finds: [mention note none]}
    - {query: 'time_ms: 1', finds: [mention note none]}
    - {query: 'a: 1 # rate(time_ms[5m])'}
    - {query: 'check: rate(job:time_ms:sum[5m]) + my_time_ms{a="b"}'}
    - {query: "a: [\nb: time_ms", finds: [unparsed warning none, mention note none]}

- args: --target shop=2.0
  frame: "groups:\n- name: g\n  rules:\n  - alert: A\n    QUERY\n"
  cases:
    - {query: 'expr: rate({{ .Values.prefix }}time_ms[5m])', finds: [unparsed warning none]}
    - {query: 'expr: up > {{ .Values.q | default "time_ms" }}', finds: [unparsed warning none]}
    - {query: "expr: up\n    annotations: {a: 'see rate(time_ms[5m])'}", finds: [mention note none]}
