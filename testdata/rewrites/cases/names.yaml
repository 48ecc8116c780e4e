- args: --target shop=2.0
  cases:
    - {query: old > 1, finds: [renamed-metric error safe], fixed: new > 1, says: shop 2.0}
    - {query: first, finds: [renamed-metric error safe], fixed: third}
    - {query: old_bucket + old_count + old_hist_total}
    - {query: old_hist_count, finds: [renamed-metric error safe], fixed: new_hist_count}
    - {query: fax, finds: [removed-metric error none]}
    - {query: doomed, finds: [removed-metric error none], says: doomed_total}
    - {query: summary_us, finds: [renamed-metric error none], says: Use histogram_quantile.}
    - {query: extra, finds: [opt-in-metric note none], says: --extra}
    - {query: shared, finds: [renamed-metric error unsafe], fixed: shared_total, says: other programs}
    - {query: disks, finds: [renamed-metric warning none], says: disks_required}
    - {query: sum(lists), finds: [renamed-metric warning unsafe], fixed: 'sum(lists{storage="etcd"})'}
    - {query: 'lists{storage="cache"}'}
    - {query: fax + old, finds: [removed-metric error none, renamed-metric error safe], fixed: fax + new}
    - query: count by (__name__) (old)
      finds: [renamed-metric error unsafe]
      fixed: count by (__name__) (new)
    - query: rate(old[1d])
      finds: [renamed-metric error safe]
      fixed: rate(new[1d])
      says: only the samples since the switch
    - {query: old +, finds: [unparsed warning none, invalid-query error none]}

    # A successor that needs a matcher.
    - query: sum by (pod) (cpu_cores{job="a"})
      finds: [renamed-metric error safe]
      fixed: sum by (pod) (requests{job="a", resource="cpu"})
    - query: other / on(pod) cpu_cores
      finds: [renamed-metric error safe]
      fixed: other / on(pod) requests{resource="cpu"}
    - query: sum(cpu_cores / other)
      finds: [renamed-metric error unsafe]
      fixed: sum(requests{resource="cpu"} / other)
      says: join
    - query: sum without (pod) (cpu_cores{})
      finds: [renamed-metric error unsafe]
      fixed: sum without (pod) (requests{resource="cpu"})
    - query: absent(cpu_cores)
      finds: [renamed-metric error unsafe]
      fixed: absent(requests{resource="cpu"})
    - query: sum({__name__="cpu_cores"})
      finds: [renamed-metric error safe]
      fixed: sum({__name__="requests", resource="cpu"})
    - {query: 'sum(cpu_cores{unit=""})', finds: [renamed-metric error none]}
    - {query: 'cpu_cores{resource="x"}', finds: [renamed-metric error none]}

    - {query: sum(kind_a), finds: [renamed-metric error safe], fixed: 'sum(sorts{sort="a"})'}
    - {query: sum(tone_a), finds: [renamed-metric error safe], fixed: 'sum(tones{tone="a"})'}

    # A successor that splits each series.
    - {query: 'sum(rate(whole[5m]))', finds: [renamed-metric error safe], fixed: 'sum(rate(parts[5m]))'}
    - {query: count(sum without (x) (whole)), finds: [renamed-metric error unsafe], fixed: count(sum without (x) (parts))}
    - {query: max(whole), finds: [renamed-metric error unsafe], fixed: max(parts)}
    - {query: sum(whole > 5), finds: [renamed-metric error unsafe], fixed: sum(parts > 5)}

    # Another unit.
    - {query: time_ms > 500, finds: [renamed-metric error unsafe], fixed: time_seconds * 1000 > 500}
    - {query: '1 / rate(sectors[5m])', finds: [renamed-metric error unsafe], fixed: '1 / (rate(bytes[5m]) / 512)'}
    - {query: 'changes(time_ms[5m])', finds: [renamed-metric error safe], fixed: 'changes(time_seconds[5m])'}
    - {query: wait_ms_count, finds: [renamed-metric error safe], fixed: wait_seconds_count}
    - {query: 'wait_ms_bucket{le="500"}', finds: [renamed-metric error none]}
    - query: histogram_quantile(0.9, sum by (le) (rate(wait_ms_bucket[5m]))) > 500
      finds: [renamed-metric error unsafe]
      fixed: histogram_quantile(0.9, sum by (le) (rate(wait_seconds_bucket[5m]))) * 1000 > 500

- args: --target shop=1.5
  cases:
    - {query: old + fax + extra + disks}
    - {query: first, finds: [renamed-metric error safe], fixed: second}
    - {query: doomed, finds: [renamed-metric error safe], fixed: doomed_total}
    - {query: overlap_old, finds: [renamed-metric warning safe], fixed: overlap_new}

- args: --from shop=2.0 --target shop=2.0
  cases:
    - {query: disks}

- args: --target shop=2.0
  frame: "groups:\n- name: g\n  rules:\n  - record: new\n    expr: QUERY\n"
  cases:
    - {query: old, finds: [renamed-metric error none], says: compatibility rule}

- args: --target shop=2.0
  frame: "groups: [{name: g, rules: [{alert: A, expr: QUERY}]}]\n"
  cases:
    - {query: sum(cpu_cores) > 1, finds: [renamed-metric error safe], fixed: "'sum(requests{resource=\"cpu\"}) > 1'"}
    - query: cpu_cores + cpu_cores
      finds: [renamed-metric error unsafe, renamed-metric error unsafe]
      fixed: "'requests{resource=\"cpu\"} + requests{resource=\"cpu\"}'"
