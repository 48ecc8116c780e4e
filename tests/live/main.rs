//! Runs the binary against real servers on loopback, and against a mock for faults.

#[path = "../support/mod.rs"]
mod support;

mod access;
mod answers;
mod audit;
mod backend;
mod faults;
mod mock;
mod snapshots;
mod tls;

use std::process::Command;

use serde_json::Value;
use support::{Run, Sandbox};

/// A sandbox with the files of `testdata/live`, whose runs ignore the machine's proxies.
struct Project(Sandbox);

impl Project {
    fn new() -> Self {
        Self(Sandbox::copy_of(&support::testdata("live")))
    }

    /// `args` is split at spaces.
    fn command(&self, args: &str) -> Command {
        let mut command = self.0.command();
        for name in ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"] {
            command.env_remove(name).env_remove(name.to_lowercase());
        }
        command.args(args.split_whitespace());
        command
    }

    fn run(&self, args: &str) -> Run {
        self.run_with(&[], args)
    }

    fn run_with(&self, variables: &[(&str, &str)], args: &str) -> Run {
        Run::of(self.command(args).envs(variables.iter().copied()), b"")
    }

    fn findings(&self, args: &str) -> Vec<Value> {
        self.run(&format!("check --format json {args}")).findings()
    }
}

impl std::ops::Deref for Project {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

/// The rule and severity of each `missing-metric` finding.
fn missing(findings: &[Value]) -> Vec<String> {
    let missing = findings
        .iter()
        .filter(|finding| finding["code"] == "missing-metric");
    missing
        .map(|finding| format!("{} {}", text(&finding["rule"]), text(&finding["severity"])))
        .collect()
}

/// The whole finding of a rule, as text.
#[track_caller]
fn finding_of(findings: &[Value], rule: &str) -> String {
    let finding = findings.iter().find(|finding| finding["rule"] == rule);
    finding
        .unwrap_or_else(|| panic!("no finding for {rule} in {findings:#?}"))
        .to_string()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn output(run: &Run) -> String {
    format!("{}{}", run.stdout, run.stderr)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

#[track_caller]
fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "`{part}` in:\n{text}");
}
