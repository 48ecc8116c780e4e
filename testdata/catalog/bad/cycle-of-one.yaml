# its own successor
format: 1
changes:
  - rename: {a: a} # here
