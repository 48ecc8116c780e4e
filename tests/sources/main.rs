//! Queries in every kind of file, judged by the programs that read those files.

mod cases;
mod helm;
mod jsonnet;
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::process::Command;

use support::{Run, Sandbox};

const REPLACE: &str = "fix --target 1.36 --fail-on never";
const BRIDGE: &str = "fix --from 1.35 --target 1.36 --fail-on never";

/// Old names and their successors in Kubernetes 1.36.
const RENAMES: [(&str, &str); 2] = [
    (
        "volume_operation_total_errors",
        "volume_operation_errors_total",
    ),
    ("etcd_bookmark_counts", "etcd_bookmark_total"),
];

fn renamed(text: &str) -> String {
    RENAMES
        .iter()
        .fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
}

/// The output of a program that must succeed in the sandbox; `args` is split at spaces.
#[track_caller]
fn run_tool(program: &Path, sandbox: &Sandbox, args: &str) -> String {
    Run::of(
        Command::new(program)
            .current_dir(sandbox.path())
            .args(args.split(' ')),
        b"",
    )
    .exits(0)
    .stdout
}
