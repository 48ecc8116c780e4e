#!/usr/bin/env bash
# The action's second step: annotations, the upgrade report and SARIF. Exits as promshift does.
set -euo pipefail
set -f # Inputs are split into words, but a glob in one is for promshift.

command=("$INPUT_BINARY" check)
for target in $INPUT_TARGET; do command+=(--target "$target"); done
for from in $INPUT_FROM; do command+=(--from "$from"); done
if [[ -n $INPUT_FAIL_ON ]]; then command+=(--fail-on "$INPUT_FAIL_ON"); fi
for argument in $INPUT_ARGS; do command+=("$argument"); done

paths=(--)
while read -r path; do
  if [[ -n $path ]]; then paths+=("$path"); fi
done <<<"$INPUT_PATHS"

status=0
check() {
  local code=0
  "${command[@]}" "$@" "${paths[@]}" || code=$?
  if ((code > status)); then status=$code; fi
}

check --format github

report=$(mktemp -d "$RUNNER_TEMP/promshift.XXXXXX")/report.md
check --format markdown --output "$report"
if [[ -s $report ]]; then
  echo "report=$report" >>"$GITHUB_OUTPUT"
  if [[ $INPUT_SUMMARY == true ]]; then cat "$report" >>"$GITHUB_STEP_SUMMARY"; fi
fi

if [[ -n $INPUT_SARIF_FILE ]]; then check --format sarif --output "$INPUT_SARIF_FILE"; fi
exit "$status"
