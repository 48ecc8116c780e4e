groups:
- name: plain
  rules:
  - alert: BracesInStrings
    expr: a{x="{{"} + b{y="}}"} + label_replace(c, "d", "${1}$x", "e", "(.*)")
    labels: {team: "{{ $labels.owner }}"}
    annotations:
      direct: '{{ index $labels "zone" }} {{ .Labels.rack }}'
      formatted: '{{ range query (printf "load{instance=%q}" $labels.instance) }}{{ .Labels.cpu }}{{ end }}'
      piped: '{{ with printf `free{pod="%s"}` $labels.pod | query }}{{ . | first | value }}{{ end }} {{ "used" | query }}'
      no_query: '{{ printf "%.2f" $value | title }} in a query'
  - alert: Environment
    expr: a{cluster="${CLUSTER}"} > $LIMIT
  - alert: Empty
    expr:
  - alert: Nothing
    expr: null
  - alert: TypingError
    expr: rate(a{x="y"}[5m]) | 5
  - alert: Logs
    expr: 'sum(rate({app="a"} != "debug" [5m])) > bytes_rate({app="b"}[5m])'
  - alert: NeedsQuotes
    expr: {job="a"}
- name: vmalert
  concurrency: 2
  rules:
  - {record: b, expr: a default 0}
- name: graphite
  type: graphite
  rules:
  - {record: c, expr: "sumSeries(a.b.*)"}
