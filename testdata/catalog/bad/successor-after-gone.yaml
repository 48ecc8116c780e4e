# `since` (2.0) is after
format: 1
changes:
  - rename: {a: b}
    since: "2.0" # here
    gone_in: "1.0"
