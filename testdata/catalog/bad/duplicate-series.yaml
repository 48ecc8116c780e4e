# change of `a_count`
format: 1
changes:
  - rename: {a: b}
    type: summary
  - remove: [a_count] # here
