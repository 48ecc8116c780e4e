- args: --target shop=2.0
  cases:
    - {query: old or new}
    - {query: 'rate(new{a="1",b="2"}[5m]) or (rate(old{b="2", a="1"}[300s]))'}
    - {query: sum(old) by (a) > 1 or sum by (a) (new) > 1}
    - {query: absent(new) and absent(old)}
    - {query: 'old{a=~"(x|y).*|z"} or new{a=~"z|(y|x).*"}'}
    - {query: '(old / old2) or (new / new2)'}
    - {query: 'cpu_cores or requests{resource="cpu", unit="core"}'}
    - {query: 'hpa_now{hpa="a"} or scaler_now{scaler="a"}'}
    - {query: 'usage{pod_name="a"} or usage{pod="a"}'}
    - {query: time_ms / 1000 or time_seconds}
    - {query: 'rate(time_ms[5m]) > 500 or rate(time_seconds[5m]) > 0.5'}
    - {query: 'histogram_quantile(0.9, histogram_seconds_bucket) or summary_us{quantile="0.9"} / 1e6'}
    - {query: second or first, finds: [renamed-metric error safe], fixed: third or first}

    # Two conditions, of which one dies.
    - {query: 'old{a="1"} or new{a="2"}', finds: [renamed-metric error safe], fixed: 'new{a="1"} or new{a="2"}'}
    - {query: old > 1 or new < 0, finds: [renamed-metric error safe], fixed: new > 1 or new < 0}
    - {query: old and new, finds: [renamed-metric error safe], fixed: new and new}
    - query: sum(cpu_cores) or sum(requests{resource="memory"})
      finds: [renamed-metric error safe]
      fixed: sum(requests{resource="cpu"}) or sum(requests{resource="memory"})
    - query: time_ms{a="1"} > 500 or time_seconds{b="2"} > 1
      finds: [renamed-metric error unsafe]
      fixed: time_seconds{a="1"} * 1000 > 500 or time_seconds{b="2"} > 1
    - {query: summary_us > 5 or absent(histogram_seconds), finds: [renamed-metric error none]}
    - {query: 'summary_us > 5 or histogram_quantile(0.9, histogram_seconds_bucket) < 1', finds: [renamed-metric error none]}
    - query: time_ms > 500 or time_seconds < 0.1
      finds: [renamed-metric error unsafe]
      fixed: time_seconds * 1000 > 500 or time_seconds < 0.1
    - query: time_ms > 500 or changes(time_seconds[5m]) > 3
      finds: [renamed-metric error unsafe]
      fixed: time_seconds * 1000 > 500 or changes(time_seconds[5m]) > 3

    # The first side has a result when its name is missing, so the second is never reached.
    - {query: absent(old) or absent(new), finds: &broken [renamed-metric error none], says: and on()}
    - {query: (up unless old) or (up unless new), finds: *broken}
    - {query: vector(scalar(old)) or vector(scalar(new)), finds: *broken}
    - {query: sum(old or vector(0)) or sum(new or vector(0)), finds: *broken}
    - {query: sum(old) or vector(0) or sum(new), finds: *broken}
    - {query: sum(old) or sum(new) or vector(0)}

- args: --from shop=1.0 --target shop=2.0
  cases:
    - {query: 'sum(rate(old[5m]) or rate(new[5m]))'}
    - {query: (other or old) or (new or up)}
    - {query: old or old2 or new or new2}
    - {query: sum by (hpa) (hpa_now or scaler_now), finds: [changed-label error none]}
    - {query: sum(new) or sum(old), finds: [partial-fallback note none]}
    - {query: second or first, finds: [renamed-metric error safe], fixed: third or second or first}

- args: --from shop=2.0 --target shop=2.0
  cases:
    - {query: (old or new) > 1, finds: &safe [stale-fallback note safe], fixed: new > 1}
    - {query: other or old or new, finds: *safe, fixed: other or new}
    - {query: old or new or other, finds: *safe, fixed: new or other}
    - {query: (sum(old) > 1) or (sum(new) > 1), finds: *safe, fixed: (sum(new) > 1)}
    - {query: (old + 1 or new + 1) * 2, finds: *safe, fixed: (new + 1) * 2}
    - {query: other and(new or old), finds: *safe, fixed: other and new}
    - {query: "new # why\nor old", finds: *safe, fixed: "new # why"}
    - {query: other or old or on(i) new, finds: *safe, fixed: other or on(i) new}
    - {query: time_ms / 1000 or time_seconds, finds: *safe, fixed: time_seconds}
    - {query: time_ms or time_seconds, finds: [stale-fallback note unsafe], fixed: time_seconds}
    - {query: old or other or new, finds: [stale-fallback note unsafe], fixed: other or new}
    - {query: 'rate(new[2h]) or rate(old[2h])', finds: [stale-fallback note unsafe], fixed: 'rate(new[2h])', says: history}
    - {query: new offset 1d or old offset 1d, finds: [stale-fallback note unsafe], fixed: new offset 1d}
    - {query: absent(old) or absent(new), finds: [renamed-metric error safe], fixed: absent(new)}

- args: --from shop=1.5 --target shop=2.0
  cases:
    - {query: (third or second or first) > 1, finds: [stale-fallback note safe], fixed: (third or second) > 1}

- args: --from shop=2.0 --target shop=2.0
  cases:
    - {query: avg(whole or parts), finds: [stale-fallback note unsafe], fixed: avg(parts)}
    - {query: sum(parts or ignoring(part) whole), finds: [stale-fallback note safe], fixed: sum(parts)}
    - query: '(new{a="b"{{ if .x }},c="d"{{ else }},c="e"{{ end }}} or old{a="b"{{ if .x }},c="d"{{ else }},c="e"{{ end }}}) > 1'
      finds: [stale-fallback note safe]
      fixed: 'new{a="b"{{ if .x }},c="d"{{ else }},c="e"{{ end }}} > 1'

# A prefix in doubt: its new names are only known beside the old ones.
- args: --from shop=1.0 --target shop=2.0
  cases:
    - {query: stall_a, finds: [renamed-metric error unsafe], fixed: booth_a or stall_a}
    - {query: stall_a or booth_a}
    - {query: booth_a}

- args: --from shop=2.0 --target shop=2.0
  cases:
    - {query: booth_a or stall_a, finds: [stale-fallback note unsafe], fixed: booth_a}
    - {query: booth_b or stall_a, finds: [renamed-metric error unsafe], fixed: booth_b or booth_a}
