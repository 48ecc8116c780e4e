# cycle, or a chain of more than 64 names
format: 1
changes:
  - rename: {a_*: b_*}
  - rename: {b_*: a_x_*} # here
