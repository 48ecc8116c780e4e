job: kcm
labels: [zone, team]
strict: false
window: 5m
extraRules:
- alert: FromValues
  expr: etcd_bookmark_counts{release="{{ .Release.Name }}"} == 0
