# `soon` is not a version
format: 1
changes:
  - rename: {a: b}
    gone_in: soon # here
