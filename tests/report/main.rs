//! The output formats, as the binary writes them.

#[path = "../support/mod.rs"]
mod support;

mod fingerprints;
mod hostile;
mod machine;
mod terminal;
mod upgrade;

use support::{Sandbox, testdata};

const OLD: &str = "volume_operation_total_errors";
const NEW: &str = "volume_operation_errors_total";
const FORMATS: [&str; 9] = [
    "human", "concise", "json", "sarif", "github", "gitlab", "junit", "markdown", "html",
];

/// Rules and a dashboard with every kind of remedy.
fn sample() -> Sandbox {
    Sandbox::copy_of(&testdata("report/upgrade"))
}

fn one_alert(query: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rules.yaml", support::alert_file(query));
    sandbox
}

/// The report of a check that has findings.
fn report(sandbox: &Sandbox, format: &str) -> String {
    sandbox
        .run(&format!("check --target kubernetes=1.36 --format {format}"))
        .exits(1)
        .stdout
}

fn json_report(sandbox: &Sandbox, format: &str) -> serde_json::Value {
    serde_json::from_str(&report(sandbox, format)).unwrap()
}
