# exactly one of `float_label
format: 1
language:
  - since: "3.0" # here
