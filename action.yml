name: promshift
description: Fails a pull request whose PromQL an upgrade breaks, with annotations and an upgrade report.
branding:
  icon: bell-off
  color: orange

inputs:
  paths:
    description: The files and folders to check, one to a line.
    default: .
  target:
    description: The releases that you are going to, such as `kubernetes=1.36`, separated by spaces.
    default: ""
  from:
    description: The oldest releases that still run, in the same form.
    default: ""
  fail-on:
    description: The least severity that fails the step (error, warning, note or never).
    default: ""
  args:
    description: More arguments for `promshift check`, split at white space. Quotes have no meaning.
    default: ""
  summary:
    description: Whether to add the upgrade report to the job summary.
    default: "true"
  sarif-file:
    description: Where to write a SARIF report as well.
    default: ""
  binary:
    description: A promshift to run instead of installing one.
    default: ""

outputs:
  report:
    description: The path of the upgrade report in Markdown, sized for a pull-request comment.
    value: ${{ steps.check.outputs.report }}

runs:
  using: composite
  steps:
    - id: install
      if: inputs.binary == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/integrations/github/install.sh"
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
    # Inputs travel as variables, so the shell never reads one as code.
    - id: check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/integrations/github/check.sh"
      env:
        INPUT_BINARY: ${{ inputs.binary || steps.install.outputs.binary }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_FROM: ${{ inputs.from }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SUMMARY: ${{ inputs.summary }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
