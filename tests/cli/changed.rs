//! `--changed-since`, with the real git.

use crate::*;

fn run_git(sandbox: &Sandbox, commands: &[&str]) {
    for args in commands {
        Run::of(&mut git(sandbox.path(), args), b"").exits(0);
    }
}

/// A repository on the branch `topic`, which has no commit of its own yet.
fn repository(names: &[&str]) -> Option<Sandbox> {
    support::tool("git")?;
    let sandbox = with_old_rules(names);
    sandbox.write("x/reader.yaml", alert_file("volume:errors > 0"));
    run_git(
        &sandbox,
        &[
            "init -q -b main",
            "add .",
            "commit -qm first",
            "checkout -qb topic",
        ],
    );
    Some(sandbox)
}

#[test]
fn committed_uncommitted_moved_and_untracked_files_count() {
    let Some(sandbox) = repository(&[
        "x/committed.yaml",
        "x/dirty ü.yaml",
        "x/same.yaml",
        "x/theirs.yaml",
        "x/was.yaml",
    ]) else {
        return;
    };
    let edited = old_rules() + "# edited\n";
    run_git(&sandbox, &["checkout -q main"]);
    sandbox.write("x/theirs.yaml", &edited);
    run_git(&sandbox, &["commit -qam theirs", "checkout -q topic"]);
    sandbox.write("x/committed.yaml", &edited);
    run_git(
        &sandbox,
        &["mv x/was.yaml x/moved.yaml", "commit -qam ours"],
    );
    sandbox
        .write("x/dirty ü.yaml", &edited)
        .write("x/untracked.yaml", &edited);

    let mut check = sandbox.command();
    check.current_dir(sandbox.path().join("x")).args([
        "check",
        "--changed-since",
        "main",
        "--format=json",
    ]);
    let findings = Run::of(&mut check, b"").exits(1).findings();
    assert_eq!(
        each(&findings, "path"),
        [
            "committed.yaml",
            "dirty ü.yaml",
            "moved.yaml",
            "untracked.yaml"
        ]
    );
}

#[test]
fn unchanged_files_are_context() {
    let Some(sandbox) = repository(&["same.yaml"]) else {
        return;
    };
    sandbox.write(
        "new.yaml",
        old_rules().replace("alert: Alert", "record: volume:errors"),
    );
    assert_eq!(
        sandbox.findings("--changed-since main")[0]["dependent_alerts"],
        serde_json::json!(["Alert"])
    );
    sandbox
        .run("fix --target 1.36 --changed-since main")
        .exits(0);
    assert_eq!(sandbox.read("same.yaml"), old_rules());
}

#[test]
fn no_change_passes() {
    let Some(sandbox) = repository(&["same.yaml"]) else {
        return;
    };
    sandbox.run("check --changed-since main").exits(0);
}

#[test]
fn an_unknown_revision_or_no_repository_is_exit_2() {
    let Some(sandbox) = repository(&["same.yaml"]) else {
        return;
    };
    assert_has(
        &sandbox.run("check --changed-since nowhere").exits(2).stderr,
        "--changed-since nowhere: no merge base",
    );
    assert_has(
        &with_old_rules(&["a.yaml"])
            .run("check --changed-since main")
            .exits(2)
            .stderr,
        "--changed-since main: ",
    );
}
