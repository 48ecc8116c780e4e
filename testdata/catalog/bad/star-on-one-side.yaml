# must both have a `*`
format: 1
changes:
  - rename: {a_*: b} # here
