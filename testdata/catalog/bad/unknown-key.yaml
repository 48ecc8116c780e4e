# unknown key `gone_inn`; did you mean `gone_in`?
format: 1
changes:
  - rename: {a: b}
    gone_inn: "1.0" # here
