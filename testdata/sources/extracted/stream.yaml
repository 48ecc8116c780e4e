---
# Source: app/templates/first.yaml
groups:
- name: broken
  rules:
  - alert: Unquoted
    expr: up == 0
    annotations:
      summary: {{ $labels.instance }} is down
---
# Source: app/templates/second.yaml
groups:
- name: fine
  rules:
  - {alert: Fine, expr: up == 0}
---
not: [a rule file
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    postrenderer.helm.sh/postrender-filename: app/templates/third.yaml
data:
  broken.rules: |
    groups:
    - name: broken
      rules:
      - alert: Unclosed
        expr: "up == 0
  fine.rules: |
    # an embedded comment
    - {alert: Embedded, expr: up == 0}
  script.sh: |
    echo "query: $1" | grep -v a: b: c
