#!/usr/bin/env python3
"""Times promshift against promtool and prints Markdown. Needs hyperfine and promtool on the PATH."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
import generate

ROOT = Path(__file__).resolve().parent.parent
PROMSHIFT = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "promshift"
CHECK = f"{PROMSHIFT} check --fail-on never"


def medians(*commands, runs=10):
    """Seconds for each command, from one run of hyperfine."""
    options = ["--shell=none", "--warmup=1", f"--runs={runs}", "--style=none", "--export-json=times.json"]
    subprocess.run(["hyperfine", *options, *commands], check=True, stderr=subprocess.DEVNULL)
    return [result["median"] for result in json.loads(Path("times.json").read_text())["results"]]


def peak_mib(command):
    """GNU time reads the peak of the command alone; a child of this script would start at the script's size."""
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", "peak", *command.split()], check=True, stdout=subprocess.DEVNULL)
    return int(Path("peak").read_text()) / 1024


def against_promtool():
    generate.write_files("many", 4000)
    files = sorted(str(path) for path in Path("many").rglob("*.yaml"))
    size = sum(os.path.getsize(path) for path in files) / 1e6
    Path("small.yaml").write_text(generate.large_file(10))
    many = [f"{CHECK} many", f"promtool check rules {' '.join(files)}"]
    print("| | promshift check | promtool check rules | Ratio |\n| --- | --- | --- | --- |")
    for title, (ours, theirs) in [
        (f"4,000 files, {size:.0f} MB", medians(*many, runs=5)),
        ("One small file", medians(f"{CHECK} small.yaml", "promtool check rules small.yaml", runs=50)),
    ]:
        print(f"| {title} | {ours * 1000:.1f} ms | {theirs * 1000:.0f} ms | {theirs / ours:.0f} times as fast |")
    ours, theirs = map(peak_mib, many)
    print(f"| Peak memory, 4,000 files | {ours:.0f} MiB | {theirs:.0f} MiB | |\n")


def growth():
    generate.write_files("more", 40000)
    pairs = [("The files (4,000 to 40,000)", "many", "more")]
    for title, name, make, count in [
        ("The rules in one file", "large.yaml", generate.large_file, 5000),
        ("The findings in one rule file", "dead.yaml", generate.file_of_findings, 2000),
        ("The findings in a minified dashboard", "board.json", generate.minified_dashboard, 2000),
    ]:
        for factor in (1, 10):
            Path(f"{factor}-{name}").write_text(make(count * factor))
        pairs.append((f"{title} ({count:,} to {count * 10:,})", f"1-{name}", f"10-{name}"))
    print("| Ten times | Costs |\n| --- | --- |")
    for title, small, large in pairs:
        before, after = medians(f"{CHECK} {small}", f"{CHECK} {large}")
        print(f"| {title} | {after / before:.1f} times the time |")


if __name__ == "__main__":
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        against_promtool()
        growth()
