#!/usr/bin/env python3
"""Fills .fuzz/corpus with inputs made from testdata."""

import hashlib
import re
import shutil
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
TESTDATA = FUZZ.parent / "testdata"
LONGEST = 2048
PLANS = ["replace", "bridge cleanup", "replace unsafe", "bridge cleanup unsafe"]
ROUTES = ["0 0 0", "1 1 1", "2 2 3", "3 0 0 0", "2 1 1 2"]
RULE = "groups:\n- name: g\n  rules:\n  - alert: A\n    expr: {}\n    annotations:\n      a: '{{{{ $labels.pod_name }}}}'\n"
NAMES = ["etcd_bookmark_counts", "node_cpu", "container_cpu_usage_seconds_total", "kube_node_status_capacity_cpu_cores"]


def add(target, text):
    data = text.encode()[:LONGEST].decode(errors="ignore").encode()
    (FUZZ / "corpus" / target / hashlib.sha1(data).hexdigest()).write_bytes(data)


def add_file(name, text):
    for plan in PLANS:
        add("fix", f"{name} {plan}\n{text}")
    for route in ROUTES:
        add("offsets", f"{name} {route}\n{text}")


def main():
    shutil.copytree(TESTDATA / "fuzz", FUZZ / "corpus", dirs_exist_ok=True)
    for cases in sorted(TESTDATA.glob("promql/*.txt")):
        for number, line in enumerate(cases.read_text().splitlines()):
            query = line.split(" => ")[0].replace("⏎", "\n")
            add("promql", query)
            changed = re.sub(r"\ba\b", NAMES[number % len(NAMES)], query)
            if changed != query and cases.stem in ("valid", "templates"):
                add("fix", f"a.yaml {PLANS[number % len(PLANS)]}\n{RULE.format(changed)}")
    for folder in ["cases", "sources", "rewrites/cases", "rewrites/suite", "cli/suppressions"]:
        for path in sorted((TESTDATA / folder).rglob("*.*")):
            if path.suffix != ".snap":
                for document in path.read_bytes().decode(errors="ignore").split("\n---\n"):
                    add_file(f"a{path.suffix}", document)


if __name__ == "__main__":
    main()
