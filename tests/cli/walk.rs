//! Which files a run reads.

use crate::*;

#[track_caller]
fn assert_reports(sandbox: &Sandbox, args: &str, paths: &[&str]) {
    let findings = sandbox.findings(args);
    let mut reported = each(&findings, "path");
    reported.dedup();
    assert_eq!(reported, paths, "{args}");
}

#[test]
fn a_folder_yields_known_endings_in_order_and_a_name_yields_anything() {
    let taken = [
        ".hidden/a.yaml",
        "B.YML",
        "a.rules",
        "a.tf",
        "a.yaml.j2",
        "a/b.json",
    ];
    let sandbox = with_old_rules(&taken);
    sandbox
        .write("notes.txt", old_rules())
        .write(".git/a.yaml", old_rules());
    assert_reports(&sandbox, "", &taken);
    assert_reports(&sandbox, "notes.txt", &["notes.txt"]);
}

#[test]
fn ignore_files_count_without_git_but_not_for_a_named_file() {
    let sandbox = with_old_rules(&["a.yaml", "build/a.yaml", "b.gen.yaml"]);
    sandbox
        .write(".gitignore", "build/\n")
        .write(".ignore", "*.gen.yaml\n");
    assert_reports(&sandbox, "", &["a.yaml"]);
    assert_reports(
        &sandbox,
        "build b.gen.yaml",
        &["b.gen.yaml", "build/a.yaml"],
    );
}

#[test]
fn an_ignore_file_above_a_repository_does_not_count() {
    let sandbox = with_old_rules(&["repo/a.yaml"]);
    sandbox
        .write(".gitignore", "*\n")
        .write("repo/.git/HEAD", "");
    assert_reports(&sandbox, "repo", &["repo/a.yaml"]);
}

#[test]
fn exclude_applies_to_folders_and_to_named_files() {
    let sandbox = with_old_rules(&["a.yaml", "x/vendor/a.yaml"]);
    assert_reports(&sandbox, "--exclude vendor", &["a.yaml"]);
    assert_reports(
        &sandbox,
        "--exclude x/** a.yaml x/vendor/a.yaml",
        &["a.yaml"],
    );
    sandbox.run("check --exclude *.yaml a.yaml").exits(0);
}

#[test]
fn a_file_counts_once_under_a_path_from_the_working_directory() {
    let sandbox = with_old_rules(&["x/a.yaml"]);
    let args = format!(
        "./x/a.yaml x/../x . {} --context .",
        sandbox.path().join("x").display()
    );
    let report = sandbox.run(&format!("check --format json {args}")).json();
    assert_eq!(
        each(report["findings"].as_array().unwrap(), "path"),
        ["x/a.yaml"]
    );
    assert_eq!(report["summary"]["files"], 1);
}

#[test]
fn our_own_files_are_not_input() {
    let sandbox = with_old_rules(&["a.yaml"]);
    sandbox.write(
        ".promshift.yaml",
        format!("# {OLD}\nrename: {{mine: ours}}"),
    );
    for _ in 0..2 {
        sandbox
            .run("check . .promshift.yaml --format json --output report.json")
            .exits(1);
    }
    let report: Value = serde_json::from_str(&sandbox.read("report.json")).unwrap();
    assert_eq!(report["summary"]["files"], 1);
}

#[test]
fn context_supplies_dependent_alerts_and_is_not_reported_on() {
    let sandbox = with_old_rules(&["vendor/old.yaml"]);
    sandbox.write(
        "a.yaml",
        old_rules().replace("alert: Alert", "record: volume:errors"),
    );
    sandbox.write("vendor/alerts.yaml", alert_file("volume:errors > 0"));
    sandbox
        .write("vendor/broken.yaml", "groups: [")
        .write("vendor/wide.yaml", b"\xFF\xFE\0\0");
    for args in ["a.yaml --context .", "--exclude vendor --context vendor"] {
        let findings = sandbox
            .run(&format!("check --format json {args}"))
            .exits(1)
            .findings();
        assert_eq!(each(&findings, "path"), ["a.yaml"]);
        assert_eq!(
            findings[0]["dependent_alerts"],
            serde_json::json!(["Alert"])
        );
    }
}

#[test]
fn a_name_that_another_file_records_is_left_alone() {
    let sandbox = with_old_rules(&["a.yaml"]);
    sandbox.write(
        "b.yaml",
        new_rules().replace("alert: Alert", &format!("record: {OLD}")),
    );
    sandbox
        .run("fix --target 1.36 a.yaml --context b.yaml")
        .exits(0);
    assert_eq!(sandbox.read("a.yaml"), old_rules());
}

#[test]
fn a_missing_path_is_exit_2_and_the_rest_is_still_done() {
    let sandbox = with_old_rules(&["a.yaml"]);
    assert_has(
        &sandbox
            .run("fix --target 1.36 gone.yaml a.yaml")
            .exits(2)
            .stderr,
        "error: gone.yaml: cannot be read",
    );
    assert_eq!(sandbox.read("a.yaml"), new_rules());
    assert_has(
        &sandbox.run("check --context gone").exits(2).stderr,
        "gone: cannot be read",
    );
}

#[test]
fn empty_input_does_not_pass_unless_allowed() {
    let sandbox = Sandbox::new();
    sandbox
        .write("service.yaml", "kind: Service\n")
        .write("empty.yaml", "");
    for command in ["check", "diff", "fix", "list"] {
        for path in [".", "-"] {
            assert_has(
                &sandbox
                    .pipe(&format!("{command} {path}"), "\n")
                    .exits(2)
                    .stderr,
                "--allow-empty",
            );
            sandbox
                .run(&format!("{command} --allow-empty {path}"))
                .exits(0);
        }
        sandbox
            .run(&format!("{command} service.yaml empty.yaml"))
            .exits(0);
    }
}

#[test]
fn a_render_with_only_markers_is_empty() {
    let sandbox = crate::with_old_rules(&[]);
    sandbox
        .pipe("check -", "---\n# Source: chart/templates/rules.yaml\n")
        .exits(2);
}

#[test]
fn a_folder_with_nothing_to_check_among_others_is_pointed_out() {
    let sandbox = crate::with_old_rules(&["rules/a.yaml"]);
    let run = sandbox
        .write("other/notes.txt", "")
        .run("check rules other")
        .exits(1);
    assert!(
        run.stderr.contains("other: it has no file to check"),
        "{run:?}"
    );
}
