# Strings and heredocs.
resource "grafana_rule_group" "a" {
  model = jsonencode({
    expr = "rate(a_total{env=\"${lookup(var.envs, "a}")}\", b=\"$${b}\"}[5m])%{ if var.x } > 1%{ endif }"
  })
  rule {
    record     = "job:b"
    expression = <<EOT
sum(b_total)
EOT
  }
  board = "{\"panels\": [{\"targets\": [{\"expr\": \"c_total{d=\\\"${var.d}\\\"}\"}]}]}"
}
