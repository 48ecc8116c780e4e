# use `replace`
format: 1
changes:
  - rename: {a: b}
    new_type: histogram # here
