# exactly one of
format: 1
changes:
  - remove: [x]
  - rename: {a: b} # here
    remove: [c]
