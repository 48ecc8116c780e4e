# `a.b` is not a label name
format: 1
changes:
  - metrics: [a]
    remove_labels: [a.b] # here
