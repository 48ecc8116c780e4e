# `c` has no successor
format: 1
changes:
  - rename:
      a: b
      c: null # here
