/* Strings that are put together. */
{
  joined: { expr: prefix + 'name_end{a="b"} > 1' },
  open: { expr: 'sum(a_total) / name_start' + suffix },
  ranged: { expr: 'a_total{%s}' % [selector] + '[5m]' },
  closed: { expr: '1 - ' + 'sum(rate(b_total[5m]))' + filter },
  selector: 'c_total{%(matchers)s}',
  verbatim: query.new(@'rate(d_total{a=''b''}[$__rate_interval])'),
  variable: 'label_values(e_total{%s}, pod)' % selector,
  name: 'f_total',
  twice: 'sum(h_total{%%(matchers)s}) > %d' % limit,
  rule: {
    expr: 'g_total %% 2 > %d' % limit,
    alert: 'Odd',
    annotations: { summary: '{{ $labels.pod }} is odd' },
  },
}
