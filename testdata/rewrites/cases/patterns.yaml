- args: --target shop=2.0
  cases:
    - {query: '{__name__=~"old"}', finds: &safe [renamed-metric error safe], fixed: '{__name__=~"new"}'}
    - {query: '{__name__=~"^(up|old)$"}', finds: *safe, fixed: '{__name__=~"^(up|new)$"}'}
    - {query: '{__name__!~"old|up", a="b"}', finds: *safe, fixed: '{__name__!~"new|up", a="b"}'}
    - {query: '{__name__!="old", a="b"}', finds: *safe, fixed: '{__name__!="new", a="b"}'}
    - {query: '{__name__=~"old|new"}'}
    - {query: '{__name__=~"(old|new)_hist_.+"}'}
    - {query: '{__name__=~".+"}'}
    - {query: '{__name__=~"old_hist_.+"}', finds: [renamed-metric error none], says: old_hist_sum}
    - {query: '{__name__=~"hpa_(now|max)"}', finds: [renamed-metric error none]}
    - {query: '{__name__=~"up|cpu_cores"}', finds: [renamed-metric error none]}
    - {query: '{__name__=~"up|fax"}', finds: [removed-metric error none]}
    - {query: 'sum by (pod_name) ({__name__=~"usage|quota"})', finds: [changed-label error none]}
    - {query: '{__name__=~"store_.+"}', finds: *safe, fixed: '{__name__=~"mall_.*"}'}
    - {query: '{__name__=~"store_[ab]c"}', finds: [renamed-metric error none]}
    - query: count by (__name__) ({__name__=~"up|old"})
      finds: [renamed-metric error unsafe]
      fixed: count by (__name__) ({__name__=~"up|new"})

- args: --from shop=1.0 --target shop=2.0
  cases:
    - {query: '{__name__=~"up|old"}', finds: [renamed-metric error unsafe], fixed: '{__name__=~"up|old|new"}'}
    - {query: '{__name__=~"up|new"}', finds: [early-metric error unsafe], fixed: '{__name__=~"up|new|old"}'}
    - {query: '{__name__=~"new_hist_.+"}', finds: [early-metric error none]}
    - {query: '{__name__=~"scaler_(now|max)"}', finds: [early-metric error none]}
    - {query: '{__name__=~"(old|new)_hist_.+"}'}
    - {query: '{__name__=~"sca.*"}'}
    - {query: 'rate({__name__=~"up|old"}[5m])', finds: [renamed-metric error none]}

- args: --from shop=2.0 --target shop=2.0
  cases:
    - {query: '{__name__=~"up|old|new"}', finds: [stale-fallback note safe], fixed: '{__name__=~"up|new"}'}
