# cycle
format: 1
changes:
  - rename: {windows_tcp_*: wmi_tcp_*} # here
