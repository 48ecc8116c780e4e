# `deprecated_in` (1.30) is after `gone_in` (1.4)
format: 1
changes:
  - remove: [a]
    gone_in: 1.4
    deprecated_in: 1.30 # here
