# `d-e` is not a metric name
format: 1
changes:
  - rename:
      a: b
      c: d-e # here
