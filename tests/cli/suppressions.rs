//! Suppression comments.

use crate::support::testdata;
use crate::*;

/// Lines of `testdata/cli/suppressions` that must be reported say `reported`.
#[test]
fn a_comment_covers_its_rule_key_or_query_and_no_more() {
    let folder = testdata("cli/suppressions");
    let sandbox = Sandbox::copy_of(&folder);
    let names = support::files_below(&folder);
    for name in names.iter().map(|name| name.to_str().unwrap()) {
        let text = sandbox.read(name);
        let marked = (1..)
            .zip(text.lines())
            .filter(|(_, line)| line.contains("reported"));
        let reported: Vec<_> = sandbox
            .findings(name)
            .iter()
            .filter_map(|finding| finding["line"].as_u64())
            .collect();
        assert_eq!(
            reported,
            marked.map(|(number, _)| number).collect::<Vec<_>>(),
            "{name}"
        );

        sandbox
            .run(&format!("fix --target 1.36 --fail-on note {name}"))
            .exits(0);
        let fixed = |line: &str| {
            if line.contains("reported") {
                line.replace(OLD, NEW)
            } else {
                line.to_owned()
            }
        };
        assert_eq!(
            sandbox.read(name),
            text.split_inclusive('\n').map(fixed).collect::<String>()
        );
    }
}

fn commented(comment: &str, query: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.yaml",
        alert_file(query).replace("  - alert", &format!("  # promshift: {comment}\n  - alert")),
    );
    sandbox
}

#[test]
fn ignore_file_covers_the_file_and_is_counted() {
    for comment in ["ignore-file vendored", "ignore-file[renamed-metric]"] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "a.yaml",
            format!("{}# promshift: {comment}\n", old_rules()).replace('\n', "\r\n"),
        );
        let report = sandbox
            .run("check --fail-on note --format json")
            .exits(0)
            .json();
        assert_eq!(report["summary"]["suppressed"], 1);
    }
}

#[test]
fn a_comment_that_silences_nothing_is_a_note() {
    for comment in [
        "ignore[renamed-metric]",
        &format!("ignore[{OLD}]"),
        "ignore-file[mention]",
    ] {
        let findings = commented(comment, NEW).findings("--target 1.36");
        assert_eq!(each(&findings, "code"), ["unused-suppression"], "{comment}");
        assert_eq!([&findings[0]["line"], &findings[0]["column"]], [4, 5]);
    }
}

#[test]
fn a_comment_that_another_run_needs_is_not_unused() {
    for (comment, query) in [
        ("ignore[renamed-metric]", "node_boot_time"),
        ("ignore[missing-metric]", "rare_total"),
        ("ignore[rare_total]", "rare_total"),
        ("ignore[early-metric]", NEW),
    ] {
        commented(comment, query)
            .run("check --target 1.36 --fail-on note")
            .exits(0);
    }
}

#[test]
fn a_malformed_comment_is_reported_and_silences_nothing() {
    for (comment, cause) in [
        ("ignore", "names no code or metric"),
        ("ignore[]", "list is empty"),
        ("ignore[renamed-metric", "not closed"),
        ("ignore[renamed-metrics]", "did you mean `renamed-metric`?"),
        ("ingore[renamed-metric]", "`ingore` is neither"),
    ] {
        let findings = commented(comment, OLD).findings("");
        assert_eq!(
            each(&findings, "code"),
            ["unused-suppression", "renamed-metric"],
            "{comment}"
        );
        assert_has(each(&findings, "message")[0], cause);
    }
}

#[test]
fn a_suppressed_name_does_not_hold_back_the_others_in_its_query() {
    let sandbox = commented(
        "ignore[etcd_bookmark_counts]",
        &format!("etcd_bookmark_counts or {OLD}"),
    );
    let before = sandbox.read("a.yaml");
    sandbox.run("fix --target 1.36").exits(0);
    assert_eq!(sandbox.read("a.yaml"), before.replace(OLD, NEW));
}

#[test]
fn a_fix_that_is_shared_with_a_suppressed_finding_is_held_back() {
    let query = "kube_hpa_metadata_generation / on(hpa) kube_hpa_spec_max_replicas";
    let fix = "fix --target kube-state-metrics=2.0 --unsafe-fixes";
    commented("ignore[mention]", query).run(fix).exits(0);
    let sandbox = commented("ignore[kube_hpa_spec_max_replicas]", query);
    assert_has(
        &sandbox.run(fix).exits(1).stdout,
        "would also change a suppressed",
    );
    assert_has(&sandbox.read("a.yaml"), query);
}

#[test]
fn the_unit_test_of_a_suppressed_rule_keeps_the_old_name() {
    let sandbox = Sandbox::copy_of(&testdata("cases/before/elsewhere/unit"));
    sandbox.write(
        "rules.yaml",
        sandbox.read("rules.yaml") + "# promshift: ignore-file\n",
    );
    let before = sandbox.read("rules_test.yaml");
    sandbox.run("fix --target 1.36 --fail-on never").exits(0);
    assert_eq!(sandbox.read("rules_test.yaml"), before);
}

#[test]
fn ignore_file_in_rendered_output_covers_only_its_template() {
    let rules = crate::old_rules();
    let rendered = format!(
        "---\n# Source: c/templates/a.yaml\n# promshift: ignore-file\n{rules}---\n# Source: c/templates/b.yaml\n{rules}"
    );
    let findings = Sandbox::new()
        .pipe("check - --format json", rendered)
        .findings();
    let templates: Vec<_> = findings
        .iter()
        .map(|finding| &finding["template"])
        .collect();
    assert_eq!(templates, ["c/templates/b.yaml"]);
}
