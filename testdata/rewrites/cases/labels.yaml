- args: --target shop=2.0
  cases:
    - {query: usage > 1}
    - {query: 'other{pod_name="a"} + sum by (pod_name) (other)'}
    - {query: 'sum(usage{pod_name="a"})', finds: [changed-label error safe], fixed: 'sum(usage{pod="a"})'}
    - {query: 'usage{pod_name="a"}', finds: [changed-label error unsafe], fixed: 'usage{pod="a"}', says: routing}
    - query: count(sum by (pod_name) (usage))
      finds: [changed-label error safe]
      fixed: count(sum by (pod) (usage))
    - query: sum without (pod_name) (usage)
      finds: [changed-label error safe]
      fixed: sum without (pod) (usage)
    - query: max(usage / on(pod_name) quota{pod_name!=""})
      finds: [changed-label error safe, changed-label error safe]
      fixed: max(usage / on(pod) quota{pod!=""})
    - query: usage / ignoring(pod_name) quota
      finds: [changed-label error safe]
      fixed: usage / ignoring(pod) quota
    - query: other * on(id) group_left(pod_name) usage
      finds: [changed-label error unsafe]
      fixed: other * on(id) group_left(pod) usage
    - query: sum by (app) (label_replace(usage, "app", "$1", "pod_name", "(.*)-.*"))
      finds: [changed-label error safe]
      fixed: sum by (app) (label_replace(usage, "app", "$1", "pod", "(.*)-.*"))
    - query: sum by (key) (label_join(usage, "key", "/", "namespace", "pod_name"))
      finds: [changed-label error safe]
      fixed: sum by (key) (label_join(usage, "key", "/", "namespace", "pod"))
    - query: sum(usage * on(pod_name) label_replace(other, "pod_name", "$1", "name", "(.*)"))
      finds: [changed-label error safe]
      fixed: sum(usage * on(pod) label_replace(other, "pod", "$1", "name", "(.*)"))
    - query: sum(usage{pod_name="a"}) / sum(other{pod_name="a"})
      finds: [changed-label error safe]
      fixed: sum(usage{pod="a"}) / sum(other{pod_name="a"})
    - {query: usage * on(pod_name) other, finds: [changed-label error none], says: '`other`'}
    - {query: sum by (pod_name) (usage) / sum by (pod_name) (other), finds: [changed-label error none]}
    - {query: sum by (pod_name) (other * on(id) group_left usage)}

    - {query: 'sum(fickle{x="a"})'}
    - {query: 'sum(fickle{y="a"})', finds: [changed-label error safe], fixed: 'sum(fickle{x="a"})'}

    # A label that the query edits in place, writes over, or already has a use for.
    - query: count(sum by (pod_name) (label_replace(usage, "pod_name", "$1", "pod_name", "(.*)-.*")))
      finds: [changed-label error safe]
      fixed: count(sum by (pod) (label_replace(usage, "pod", "$1", "pod", "(.*)-.*")))
    - query: label_join(usage, "pod_name", "/", "namespace", "pod_name")
      finds: [changed-label error unsafe]
      fixed: label_join(usage, "pod", "/", "namespace", "pod")
    - query: label_replace(hpa_now, "hpa", "$1", "name", "(.+)")
      finds: [renamed-metric error unsafe]
      fixed: label_replace(scaler_now, "hpa", "$1", "name", "(.+)")
      says: writes over
    - query: label_replace(cpu_cores, "unit", "$1", "name", "(.+)") > ignoring(resource) other
      finds: [renamed-metric error unsafe]
      fixed: label_replace(requests{resource="cpu"}, "unit", "$1", "name", "(.+)") > ignoring(resource) other
    - query: hpa_now * on(i) group_left(hpa) other
      finds: [renamed-metric error unsafe]
      fixed: scaler_now * on(i) group_left(hpa) other
      says: writes over
    - query: avg by (scaler) (sum by (hpa) (hpa_now))
      finds: [changed-label error unsafe, renamed-metric error unsafe]
      fixed: avg by (scaler) (sum by (scaler) (scaler_now))
      says: already uses

    # Queries that already allow for both spellings.
    - {query: 'sum by (pod, pod_name) (usage)'}
    - {query: 'label_replace(usage, "pod", "$1", "pod_name", "(.+)")'}

    # A label that changes with the name.
    - {query: sum(hpa_now), finds: [renamed-metric error safe], fixed: sum(scaler_now)}
    - query: hpa_now == hpa_max
      finds: [renamed-metric error unsafe, renamed-metric error unsafe]
      fixed: scaler_now == scaler_max
    - query: count(hpa_now{hpa="a"} == on(hpa) hpa_max)
      finds: [renamed-metric error safe, changed-label error safe, changed-label error safe, renamed-metric error safe]
      fixed: count(scaler_now{scaler="a"} == on(scaler) scaler_max)
    - {query: 'sum(scaler_now{hpa="a"})', finds: [changed-label error safe], fixed: 'sum(scaler_now{scaler="a"})'}
    - query: hpa_now * on(hpa) other
      finds: [renamed-metric error unsafe, changed-label error none]
      fixed: scaler_now * on(hpa) other

    # Removed labels and changed values.
    - {query: 'link == 0 or sum without (duplex) (link)'}
    - {query: 'link{duplex="full"}', finds: [changed-label error none]}
    - {query: sum by (duplex) (link), finds: [changed-label error none]}
    - {query: sum by (duplex) (link * on(device) group_left(duplex) other)}
    - {query: 'jobs{reason="Other"} + jobs{reason=~".+"} + jobs{reason=~"Late|late"} + sum by (reason) (jobs)'}
    - {query: 'jobs{reason="Late"}', finds: [changed-label error none], says: '"late"'}
    - {query: 'jobs{reason!~"Other|Late"}', finds: [changed-label error none]}
    - {query: 'jobs{reason=~"La.*"}', finds: [changed-label error none]}
    - {query: 'jobs{le="0.250"}', finds: [changed-label error none]}
    - {query: waiting > 0}
    - {query: 0.5 >= waiting * 2, finds: [changed-label error none]}
    - {query: absent(waiting), finds: [changed-label error none]}
    - {query: waiting == 0, finds: [changed-label error none]}

- args: --target shop=2.0
  frame: "groups:\n- name: g\n  rules:\n  - alert: A\n    QUERY\n"
  cases:
    - query: "expr: hpa_now > 1\n    annotations: {summary: '{{ $labels.hpa }} in {{ .Labels.hpa }}, not {{ $labels.hpax }}'}"
      finds: [renamed-metric error unsafe, changed-label error unsafe]
      fixed: "expr: scaler_now > 1\n    annotations: {summary: '{{ $labels.scaler }} in {{ .Labels.scaler }}, not {{ $labels.hpax }}'}"
    - query: "expr: hpa_now\n    annotations: &a {summary: '{{ $labels.hpa }}'}\n  - {alert: B, expr: other, annotations: *a}"
      finds: [renamed-metric error none, changed-label error none]
      says: shared with a query
    - query: "expr: hpa_now\n    annotations: &a {summary: '{{ $labels.hpa }}'}\n  - {alert: B, expr: hpa_max, annotations: *a}"
      finds: [renamed-metric error unsafe, changed-label error unsafe, changed-label error unsafe, renamed-metric error unsafe]
      fixed: "expr: scaler_now\n    annotations: &a {summary: '{{ $labels.scaler }}'}\n  - {alert: B, expr: scaler_max, annotations: *a}"
    - query: "expr: link == 0\n    labels: {mode: '{{ $labels.duplex }}'}"
      finds: [changed-label error none]

- args: --target shop=2.0
  frame: '{"schemaVersion": 39, "panels": [{"targets": [{QUERY}]}]}'
  cases:
    - query: '"expr": "sum by (pod_name) (usage)", "legendFormat": "{{pod_name}} {{ pod_name }}"'
      finds: [changed-label error unsafe]
      fixed: '"expr": "sum by (pod) (usage)", "legendFormat": "{{pod}} {{ pod }}"'
    - query: '"expr": "sum(usage{pod_name=\"a\", $filter})"'
      finds: [changed-label error unsafe]
      fixed: '"expr": "sum(usage{pod=\"a\", $filter})"'

# The two sides of a bridge would not be treated alike.
- args: --from shop=1.0 --target shop=2.0
  cases:
    - query: hpa_now{scaler=""}
      finds: [renamed-metric error unsafe]
      fixed: 'label_replace(label_replace(scaler_now{scaler=""}, "hpa", "$1", "scaler", "(.*)"), "scaler", "", "", "") or hpa_now{scaler=""}'
      says: already uses
    - query: sum by (scaler) (hpa_now)
      finds: [renamed-metric error unsafe]
      fixed: 'sum by (scaler) (label_replace(label_replace(scaler_now, "hpa", "$1", "scaler", "(.*)"), "scaler", "", "", "") or hpa_now)'
      says: already uses
    - query: count(sum without (i) (requests{resource="cpu"}))
      finds: [early-metric error unsafe]
      fixed: count(sum without (i) (requests{resource="cpu"} or ignoring(resource, unit) cpu_cores))
      says: groups on it
