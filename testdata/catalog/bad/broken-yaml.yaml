# did not find expected
format: 1
changes:
  - rename: {a: b}
   gone_in: "1.0" # here
