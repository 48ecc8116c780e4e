name: Try the action

on:
  pull_request:
    paths: [action.yml, integrations/github/**, .github/workflows/try-action.yml]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  gate:
    strategy:
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: promshift
        uses: ./
        continue-on-error: true
        with:
          paths: testdata/report/upgrade
          target: kubernetes=1.36
      - name: Check that the old names failed the step
        shell: bash
        run: |
          test "$OUTCOME" = failure
          grep 'This upgrade breaks' "$REPORT"
        env:
          OUTCOME: ${{ steps.promshift.outcome }}
          REPORT: ${{ steps.promshift.outputs.report }}
