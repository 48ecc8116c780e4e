#!/usr/bin/env python3
"""Writes the benchmark's rule files: generate.py DIR [FILES]. The same every time."""

import json
import random
import sys
from pathlib import Path

SUBJECTS = "api cache disk gateway index ingest ledger queue replica router session store".split()
COUNTERS = "requests_total errors_total retries_total bytes_sent_total evictions_total".split()
GAUGES = "queue_length open_connections memory_bytes lag_seconds".split()
# Names that the catalog knows and that are fine, as in most real rules.
CURRENT = [
    "apiserver_request_total",
    "container_cpu_usage_seconds_total",
    "container_memory_working_set_bytes",
    "node_cpu_seconds_total",
    "node_filesystem_avail_bytes",
]
DEAD = ["volume_operation_total_errors", "etcd_bookmark_counts", "node_cpu", "kube_hpa_spec_max_replicas"]
DEAD_SHARE = 0.01
QUERIES = [
    '{gauge}{{{matchers}}} > {limit}',
    'absent({gauge}{{job="{job}"}})',
    'sum by (cluster, namespace) (rate({counter}{{{matchers}}}[5m])) > {limit}',
    'sum by (cluster, instance) (rate({counter}{{{matchers}, code=~"5.."}}[5m]))\n'
    '  /\nsum by (cluster, instance) (rate({counter}{{{matchers}}}[5m])) * 100 > {limit}',
    'histogram_quantile(0.99,\n  sum by (le, cluster) (rate({job}_duration_seconds_bucket{{{matchers}}}[10m]))\n) > {limit}',
    'predict_linear({gauge}{{{matchers}}}[6h], 4 * 3600) < 0\nand on (instance) up{{job="{job}"}} == 1',
    '{known}{{{matchers}}}\n  * on (namespace, pod) group_left (node)\ntopk by (namespace, pod) (1, kube_pod_info{{node!=""}})',
]


def query(rng, job):
    dead = rng.choice(DEAD) if rng.random() < DEAD_SHARE else None
    return rng.choice(QUERIES).format(
        job=job,
        gauge=dead or f"{job}_{rng.choice(GAUGES)}",
        counter=dead or f"{job}_{rng.choice(COUNTERS)}",
        known=dead or rng.choice(CURRENT),
        matchers=f'job="{job}", namespace=~"prod-.*|staging"',
        limit=rng.randint(1, 500),
    )


def rule(rng, job, number):
    text = query(rng, job)
    expr = "|\n        " + text.replace("\n", "\n        ") if "\n" in text else text
    if number % 4 == 3:
        return f"    - record: cluster:{job}:ratio{number}\n      expr: {expr}\n"
    return f"""    - alert: {job.title().replace("_", "")}Degraded{number}
      expr: {expr}
      for: {rng.randint(1, 30)}m
      labels:
        severity: {rng.choice(["warning", "critical"])}
      annotations:
        summary: The {job} service is degraded.
        description: "{{{{ $labels.instance }}}} in {{{{ $labels.cluster }}}} is at {{{{ $value | humanize }}}}.\\nSee the runbook."
"""


def rule_file(rng, rules):
    job = f"{rng.choice(SUBJECTS)}_{rng.choice(SUBJECTS)}{rng.randint(1, 99)}"
    return f"groups:\n  - name: {job}\n    rules:\n" + "".join(rule(rng, job, n) for n in range(rules))


def write_files(folder, count):
    rng = random.Random(1)
    for number in range(count):
        path = Path(folder, f"team{number // 100}", f"rules{number}.yaml")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(rule_file(rng, rng.randint(2, 23)))


def large_file(rules):
    return rule_file(random.Random(1), rules)


def file_of_findings(count):
    rules = "".join(f"  - alert: A{n}\n    expr: rate({DEAD[0]}[5m]) > {n}\n" for n in range(count))
    return f"groups:\n- name: dead\n  rules:\n{rules}"


def minified_dashboard(count):
    panels = [{"title": f"P{n}", "targets": [{"expr": f'rate({DEAD[0]}{{job="$job"}}[$__rate_interval])'}]} for n in range(count)]
    return json.dumps({"schemaVersion": 39, "panels": panels}, separators=(",", ":"))


if __name__ == "__main__":
    write_files(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 4000)
