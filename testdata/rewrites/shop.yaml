# One change of every kind, so that the tests of rewrites do not depend on the built-in catalog.
format: 1
component: shop
changes:
  - {rename: {old: new, old2: new2}, gone_in: "2.0"}
  - {rename: {old_hist: new_hist}, type: histogram, gone_in: "2.0"}
  - {rename: {first: second}, gone_in: "1.5"}
  - {rename: {second: third}, gone_in: "2.0"}
  - {rename: {overlap_old: overlap_new}, since: "1.2", deprecated_in: "1.2", gone_in: "2.0"}
  - {rename: {cpu_cores: requests}, matchers: {resource: cpu}, added_labels: [unit], gone_in: "2.0"}
  - {rename: {whole: parts}, split_labels: [part], gone_in: "2.0"}
  - {rename: {time_ms: time_seconds}, scale: 0.001, gone_in: "2.0"}
  - {rename: {sectors: bytes}, scale: 512, gone_in: "2.0"}
  - {rename: {wait_ms: wait_seconds}, type: histogram, scale: 0.001, gone_in: "2.0"}
  - {rename: {hpa_now: scaler_now, hpa_max: scaler_max}, rename_labels: {hpa: scaler}, gone_in: "2.0"}
  - {metrics: [usage, quota], rename_labels: {pod_name: pod}, gone_in: "2.0"}
  - {metrics: [link], remove_labels: [duplex], gone_in: "2.0"}
  - metrics: [jobs]
    label_values: {reason: {renamed: {Late: late}}, le: {gone: ["0.25"]}}
    gone_in: "2.0"
  - {metrics: [waiting], label_values: {reason: {affects: zero-series}}, gone_in: "2.0"}
  - {rename: {shared: shared_total}, doubt: other programs emit the name too, gone_in: "2.0"}
  - {replace: {summary_us: histogram_seconds}, advice: Use histogram_quantile., gone_in: "2.0"}
  - {rename: {doomed: doomed_total}, gone_in: "1.5"}
  - {remove: [fax, doomed_total], gone_in: "2.0"}
  - {metrics: [extra], opt_in: --extra, gone_in: "2.0"}
  - {reuse: {disks: disks_required}, gone_in: "2.0"}
  - {reuse: {lists: lists}, matchers: {storage: etcd}, gone_in: "2.0"}
  - {rename: {store_*: mall_*}, gone_in: "2.0"}
  - {rename: {stall_*: booth_*}, doubt: only the prefix is known, gone_in: "2.0"}
  # A name and a label that change in different releases.
  - {rename: {name_first: name_then}, gone_in: "1.5"}
  - {metrics: [name_then], rename_labels: {x: y}, gone_in: "2.0"}
  - {metrics: [label_first], rename_labels: {x: y}, gone_in: "1.5"}
  - {rename: {label_first: label_then}, gone_in: "2.0"}
  - {rename: {kind_a: kinds}, matchers: {k: a}, gone_in: "1.5"}
  - {rename: {kinds: sorts}, rename_labels: {k: sort}, gone_in: "2.0"}
  - {rename: {tone_a: tones}, matchers: {t: a}, gone_in: "1.5"}
  - {metrics: [tones], rename_labels: {t: tone}, gone_in: "2.0"}
  - {metrics: [fickle], rename_labels: {x: y}, gone_in: "1.5"}
  - {metrics: [fickle], rename_labels: {y: x}, gone_in: "2.0"}
