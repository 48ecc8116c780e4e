# did you mean `histogram`?
format: 1
changes:
  - rename: {a: b}
    type: histogramm # here
