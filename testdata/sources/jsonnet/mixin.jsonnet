local config = { selector: 'job="kcm"', limit: 3 };
{
  groups: [{
    name: 'storage',
    rules: [
      {
        alert: 'Named',
        expr: |||
          sum(rate(volume_operation_total_errors{
            %(selector)s
          }[5m])) %% 2 > %(limit)d
        ||| % config,
      },
      { alert: 'Positional', expr: 'absent(etcd_bookmark_counts{%s})' % config.selector },
      { alert: 'Escaped', expr: "etcd_bookmark_counts{job=\"api\"} == 0" },
      { alert: 'Verbatim', expr: @'etcd_bookmark_counts{job=''api''} == 0' },
      { alert: 'Joined', expr: 'my_' + 'etcd_bookmark_counts{job="api"} == 0' },
    ],
  }],
}
