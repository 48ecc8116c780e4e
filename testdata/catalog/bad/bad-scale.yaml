# above zero
format: 1
changes:
  - rename: {a: b}
    scale: 0 # here
