# describes a successor
format: 1
changes:
  - remove: [a]
    scale: 2 # here
