# before the last change
format: 1
newest: "1.0" # here
changes:
  - remove: [a]
    gone_in: "2.0"
