- args: --target prometheus=3.0
  cases:
    - {query: 'x_bucket{le="0.5"} + x_bucket{le="+Inf"} + x_bucket{le=~"1(\\.0)?"} + x_bucket{le=~"1|1.0"}'}
    - {query: 'x_bucket{le="1"}', finds: &safe [changed-language error safe], fixed: 'x_bucket{le=~"1(\\.0)?"}'}
    - {query: 'x{quantile!="0"}', finds: *safe, fixed: 'x{quantile!~"0(\\.0)?"}'}
    - {query: 'x_bucket{le=`1000000`}', finds: *safe, fixed: 'x_bucket{le=~`1000000|1e\+06`}'}
    - {query: 'x_bucket{le=~"0.5|1|5"}', finds: *safe, fixed: 'x_bucket{le=~"0.5|1(\\.0)?|5(\\.0)?"}'}
    - query: sum(rate(x_bucket{le="1"}[5m])) / sum(rate(x_count[5m]))
      finds: *safe
      fixed: sum(rate(x_bucket{le=~"1(\\.0)?"}[5m])) / sum(rate(x_count[5m]))
    - query: rate(x_bucket{le="1"}[5m]) / ignoring(le) rate(x_count[5m])
      finds: [changed-language error unsafe]
      fixed: rate(x_bucket{le=~"1(\\.0)?"}[5m]) / ignoring(le) rate(x_count[5m])
    - {query: 'x_bucket{le=~"[15]"}', finds: [changed-language error none]}
    - {query: 'x_bucket{le=~"\\d+"}', finds: [changed-language error none]}
    - {query: 'x_bucket{le=~".+"} + x_bucket{le=~"1.*"}'}
    - {query: 'x_bucket{le="1"} or x_bucket{le="1.0"}'}
    - query: sum(x_bucket{le="1"}) + sum(x_bucket{le="1.0"})
      finds: [changed-language error unsafe]
      fixed: sum(x_bucket{le=~"1(\\.0)?"}) + sum(x_bucket{le="1.0"})
    - query: holt_winters(x[5m], 0.5, 0.5)
      finds: [changed-language error unsafe]
      says: promql-experimental-functions
      fixed: double_exponential_smoothing(x[5m], 0.5, 0.5)
    - {query: 'rate(x[1m:1m])', finds: [changed-language error none]}
    - {query: 'rate(x[2m:1m]) + max_over_time(x[1m:1m])'}

- args: --from prometheus=2.55 --target prometheus=3.0
  cases:
    - {query: 'holt_winters(x[5m], 0.5, 0.5)', finds: [changed-language error none]}

- args: --target prometheus=2.55
  cases:
    - {query: 'holt_winters(x_bucket{le="1"}[5m], 0.5, 0.5)'}
