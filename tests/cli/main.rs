//! The command line, run as a user runs it.

#[path = "../support/mod.rs"]
mod support;

mod bad_files;
mod baselines;
mod changed;
mod config;
mod diff;
#[cfg(unix)]
mod faults;
mod fix;
#[cfg(unix)]
mod links;
mod output;
mod suppressions;
mod versions;
mod walk;

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use support::{Run, Sandbox, alert_file};

/// Kubernetes 1.36 replaces this name by [`NEW`].
const OLD: &str = "volume_operation_total_errors";
const NEW: &str = "volume_operation_errors_total";

fn old_rules() -> String {
    alert_file(&format!("{OLD} > 0"))
}

fn new_rules() -> String {
    alert_file(&format!("{NEW} > 0"))
}

/// A sandbox with [`old_rules`] under each of these names.
fn with_old_rules(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.write(name, old_rules());
    }
    sandbox
}

/// One text field of each finding.
fn each<'a>(findings: &'a [Value], field: &str) -> Vec<&'a str> {
    findings
        .iter()
        .map(|finding| finding[field].as_str().unwrap_or(""))
        .collect()
}

fn bytes(sandbox: &Sandbox, name: impl AsRef<Path>) -> Vec<u8> {
    std::fs::read(sandbox.path().join(name)).unwrap()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// Git, shielded from the caller's settings and from a repository around the tests.
fn git(folder: &Path, args: &str) -> Command {
    let mut command = Command::new("git");
    command
        .current_dir(folder)
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap());
    command.env("GIT_CONFIG_NOSYSTEM", "1");
    command
        .args(["-c", "user.name=test", "-c", "user.email=test@example.com"])
        .args(args.split_whitespace());
    command
}

/// Runs a shell script in the sandbox, with the binary as `$0`.
#[cfg(unix)]
fn shell(sandbox: &Sandbox, script: &str) -> Run {
    let mut command = Command::new("bash");
    command
        .current_dir(sandbox.path())
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap());
    Run::of(
        command.args(["-c", script, env!("CARGO_BIN_EXE_promshift")]),
        b"",
    )
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[track_caller]
fn assert_same_files(actual: &Path, expected: &Path) {
    let names = support::files_below(expected);
    assert_eq!(support::files_below(actual), names);
    for name in names {
        let [actual, expected] =
            [actual, expected].map(|root| std::fs::read(root.join(&name)).unwrap());
        assert!(
            actual == expected,
            "{} is:\n{}",
            name.display(),
            String::from_utf8_lossy(&actual)
        );
    }
}
