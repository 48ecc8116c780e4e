# needs either
format: 1
changes:
  - metrics: [a]
    label_values:
      cpu: {gone: [x], pattern: y} # here
