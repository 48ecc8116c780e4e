# not a regular expression
format: 1
changes:
  - metrics: [a] # here
    label_values: {cpu: {pattern: "cpu("}}
