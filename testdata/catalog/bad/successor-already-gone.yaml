# is itself gone in 1.0
format: 1
changes:
  - rename: {a: b} # here
    gone_in: "2.0"
  - remove: [b]
    gone_in: "1.0"
