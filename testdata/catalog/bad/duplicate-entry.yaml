# duplicate-entry.yaml:4 already has this change of `a`
format: 1
changes:
  - rename: {a: b}
  - remove:
      - c
      - a # here
