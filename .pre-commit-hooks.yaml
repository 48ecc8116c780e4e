# Each run reads the whole repository as context, so parallel batches would only repeat that work.
- id: promshift-check
  name: promshift check
  description: Reports the PromQL that an upgrade breaks.
  entry: promshift check --context .
  language: rust
  files: (?i)\.(ya?ml|json|rules|tpl|j2|jinja2?|gotmpl|tmpl|jsonnet|libsonnet|tf|tfvars|tftpl|tofu)$
  require_serial: true

- id: promshift-fix
  name: promshift fix
  description: Rewrites the PromQL that an upgrade breaks. Needs a target, in args or in .promshift.yaml.
  entry: promshift fix --context .
  language: rust
  files: (?i)\.(ya?ml|json|rules|tpl|j2|jinja2?|gotmpl|tmpl|jsonnet|libsonnet|tf|tfvars|tftpl|tofu)$
  require_serial: true
