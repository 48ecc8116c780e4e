# expected a mapping file
- rename: {a: b} # here
