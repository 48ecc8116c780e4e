# `metrics` needs one of
format: 1
changes:
  - metrics: [a] # here
    gone_in: "1.0"
