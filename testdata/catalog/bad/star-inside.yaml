# must end the name
format: 1
changes:
  - remove: [a_*_total] # here
