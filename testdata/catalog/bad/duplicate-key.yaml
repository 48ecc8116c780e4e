# duplicate key `a`
format: 1
changes:
  - rename:
      a: b
      a: c # here
