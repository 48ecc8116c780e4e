# Copy this job into .gitlab-ci.yml. Versions and ignores belong in .promshift.yaml.
promshift:
  stage: test
  image: rust:1
  variables:
    CARGO_INSTALL_ROOT: $CI_PROJECT_DIR/.promshift-install
  cache:
    key: promshift
    paths: [.promshift-install]
  before_script:
    - cargo install --locked --git https://github.com/OWNER/promshift --tag v0.1.0 promshift
    - export PATH="$CARGO_INSTALL_ROOT/bin:$PATH"
  script:
    # The reports come first and pass on any finding; the last line is the gate.
    - promshift check --fail-on never --format html --output upgrade-report.html
    - promshift check --fail-on never --format gitlab --output gl-code-quality-report.json
    - promshift check --exclude gl-code-quality-report.json
  artifacts:
    when: always
    expose_as: Upgrade report
    paths: [upgrade-report.html]
    reports:
      codequality: gl-code-quality-report.json
