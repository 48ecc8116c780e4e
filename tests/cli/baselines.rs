//! `--write-baseline` and `--baseline`.

use crate::*;

fn baselined() -> Sandbox {
    let sandbox = with_old_rules(&["rules/a.yaml"]);
    sandbox.run("check --write-baseline known.json").exits(0);
    sandbox
}

fn another_alert(metric: &str) -> String {
    format!("  - alert: Another\n    expr: {metric} > 1\n")
}

#[test]
fn known_findings_stay_quiet_when_lines_move() {
    let sandbox = baselined();
    sandbox.write("rules/a.yaml", format!("# one\n# two\n{}", old_rules()));
    let report = sandbox
        .run("check --baseline known.json --fail-on note --format json")
        .exits(0)
        .json();
    assert_eq!(
        [&report["summary"]["baselined"], &report["summary"]["files"]],
        [1, 1]
    );
}

#[test]
fn a_new_finding_fails() {
    let sandbox = baselined();
    sandbox.write("rules/b.yaml", old_rules());
    sandbox.write(
        "rules/a.yaml",
        alert_file(&format!("{OLD} or {OLD} > 1")) + &another_alert(OLD),
    );
    let findings = sandbox
        .run("check --baseline known.json --format json")
        .exits(1)
        .findings();
    assert_eq!(each(&findings, "rule"), ["Alert", "Another", "Alert"]);
}

#[test]
fn fix_mends_only_what_is_new() {
    let sandbox = baselined();
    sandbox.write("rules/a.yaml", old_rules() + &another_alert(OLD));
    sandbox
        .run("fix --target 1.36 --baseline known.json")
        .exits(0);
    assert_eq!(
        sandbox.read("rules/a.yaml"),
        old_rules() + &another_alert(NEW)
    );
}

#[test]
fn a_configured_baseline_can_be_written_first_and_serves_every_folder() {
    let sandbox = with_old_rules(&["rules/a.yaml"]);
    sandbox.write(".promshift.yaml", "baseline: known.json");
    assert_has(
        &sandbox.run("check").exits(2).stderr,
        "known.json: cannot be read",
    );
    for _ in 0..2 {
        sandbox.run("check --write-baseline known.json").exits(0);
        Run::of(
            sandbox
                .command()
                .current_dir(sandbox.path().join("rules"))
                .arg("check"),
            b"",
        )
        .exits(0);
    }
}

#[test]
fn a_baseline_that_is_not_in_use_has_no_findings_of_its_own() {
    assert_eq!(each(&baselined().findings(""), "path"), ["rules/a.yaml"]);
}

#[test]
fn an_incomplete_run_keeps_the_old_baseline() {
    let sandbox = baselined();
    let before = sandbox.read("known.json");
    assert_has(
        &sandbox
            .run("check gone --write-baseline known.json")
            .exits(2)
            .stderr,
        "known.json: not written",
    );
    assert_eq!(sandbox.read("known.json"), before);
}

#[test]
fn a_newer_or_broken_baseline_is_refused() {
    let sandbox = baselined();
    for (content, cause) in [
        (r#"{"format": 2}"#, "upgrade promshift"),
        (r#"{"format": 1, "findings": []}"#, "not a baseline"),
        ("<<<", "line 1"),
    ] {
        assert_has(
            &sandbox
                .write("known.json", content)
                .run("check --baseline known.json")
                .exits(2)
                .stderr,
            cause,
        );
    }
}

#[test]
fn a_baseline_of_the_first_format_still_matches() {
    let sandbox = with_old_rules(&["rules/a.yaml"]);
    sandbox.write(
        "known.json",
        std::fs::read(support::testdata("cli/baseline-format-1.json")).unwrap(),
    );
    sandbox.run("check --baseline known.json").exits(0);
}

#[test]
fn without_a_configuration_paths_start_from_the_repository() {
    let sandbox = crate::with_old_rules(&["rules/a.yaml"]);
    sandbox
        .write(".git/HEAD", "")
        .run("check --write-baseline known.json")
        .exits(0);
    let mut command = sandbox.command();
    command
        .args(["check", "--baseline", "../known.json"])
        .current_dir(sandbox.path().join("rules"));
    crate::support::Run::of(&mut command, b"").exits(0);
}
