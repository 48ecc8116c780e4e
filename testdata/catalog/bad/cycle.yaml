# cycle: a -> b -> c -> a
format: 1
changes:
  - rename:
      a: b
      b: c
      c: a # here
