//! What rules in one file mean for findings in another.

use crate::support::{self, Run, Sandbox};
use crate::{BRIDGE, CLEAN_UP, REPLACE, shop};

fn rules(rules: &[(&str, &str)]) -> String {
    let rules: String = rules
        .iter()
        .map(|(head, query)| format!("  - {head}\n    expr: {query}\n"))
        .collect();
    format!("groups:\n- name: group\n  rules:\n{rules}")
}

#[test]
fn a_dead_name_that_a_rule_records_is_only_a_note() {
    let sandbox = shop();
    sandbox.write("alerts.yaml", rules(&[("alert: A", "old > 1")]));
    sandbox.write("compat.yaml", rules(&[("record: old", "new")]));
    let findings = sandbox.findings(REPLACE);
    assert_eq!(
        (
            findings.len(),
            &findings[0]["severity"],
            &findings[0]["fix"]
        ),
        (1, &"note".into(), &"none".into())
    );
    assert!(
        findings[0]["message"]
            .as_str()
            .unwrap()
            .contains("compat.yaml")
    );
}

#[test]
fn a_rule_that_only_records_a_name_from_itself_does_not_keep_it_alive() {
    let sandbox = shop();
    sandbox.write(
        "rules.yaml",
        rules(&[("record: old", "sum(old)"), ("alert: A", "old > 1")]),
    );
    let severities: Vec<_> = sandbox
        .findings(REPLACE)
        .iter()
        .map(|finding| finding["severity"].clone())
        .collect();
    assert_eq!(severities, ["error", "error"]);
}

#[test]
fn no_fix_closes_a_loop_of_rules() {
    for pair in [
        [("record: a:b", "sum(old)"), ("record: new", "a:b")],
        [("record: new2", "old"), ("record: new", "old2")],
    ] {
        let sandbox = shop();
        sandbox
            .write("one.yaml", rules(&pair[..1]))
            .write("two.yaml", rules(&pair[1..]));
        for versions in [REPLACE, BRIDGE] {
            let run = sandbox
                .run(&format!("fix --unsafe-fixes --format concise {versions}"))
                .exits(1);
            assert!(run.stdout.contains("its own output"), "{run:?}");
            assert_eq!(
                [sandbox.read("one.yaml"), sandbox.read("two.yaml")],
                [rules(&pair[..1]), rules(&pair[1..])]
            );
        }
    }
}

#[test]
fn a_finding_in_a_recording_rule_names_the_alerts_behind_it() {
    let sandbox = shop();
    sandbox.write("base.yaml", rules(&[("record: job:a", "sum(fax)")]));
    sandbox.write(
        "more.yaml",
        rules(&[("record: job:b", "job:a * 2"), ("alert: Near", "job:a > 1")]),
    );
    sandbox.write(
        "alerts.yaml",
        rules(&[("alert: Far", "job:b > 1"), ("alert: Unrelated", "up == 0")]),
    );
    let findings = sandbox.findings(&format!("base.yaml --context . {REPLACE}"));
    let message = findings[0]["message"].as_str().unwrap();
    assert!(
        message.contains("Far") && message.contains("Near") && !message.contains("Unrelated"),
        "{message}"
    );
}

#[test]
fn a_label_is_missed_on_the_series_that_is_recorded_from_its_metric() {
    let sandbox = shop();
    let readers = [
        ("alert: A", r#"job:usage{pod_name="a"} > 1"#),
        ("alert: B", r#"job:usage{pod="a"} > 1"#),
    ];
    sandbox.write("alerts.yaml", rules(&readers));
    let missed = |recorded: &str, versions: &str| {
        sandbox.write("records.yaml", rules(&[("record: job:usage", recorded)]));
        let findings = sandbox.findings(&format!("alerts.yaml --context . {versions}"));
        findings
            .iter()
            .map(|finding| format!("{} {}", finding["rule"], finding["label"]))
            .collect::<Vec<_>>()
    };
    for recorded in [
        "rate(usage[5m])",
        "sum by (pod_name) (usage)",
        "sum by (pod) (usage)",
    ] {
        assert_eq!(
            missed(recorded, REPLACE),
            [r#""A" "pod_name""#],
            "{recorded}"
        );
    }
    let kept = r#"label_replace(usage, "pod_name", "$1", "pod", "(.*)")"#;
    assert!(
        missed(kept, REPLACE).is_empty() && missed("sum by (pod_name) (usage)", BRIDGE).is_empty()
    );
}

#[test]
fn a_test_series_waits_for_a_rule_that_has_no_fix() {
    let sandbox = suite();
    sandbox.write(
        "rules.yaml",
        rules(&[("alert: Errors", r#"sum({__name__=~"ol."}) > 1"#)]),
    );
    sandbox.run(&format!("fix {REPLACE}")).exits(1);
    assert!(sandbox.read("tests.yaml").contains("series: 'old{"));
}

fn suite() -> Sandbox {
    let sandbox = shop();
    for name in ["rules.yaml", "tests.yaml"] {
        sandbox.write(
            name,
            std::fs::read(support::testdata("rewrites/suite").join(name)).unwrap(),
        );
    }
    sandbox
}

#[test]
fn a_promtool_suite_passes_after_every_kind_of_fix() {
    let Some(promtool) = support::tool("promtool") else {
        return;
    };
    let unsafe_fixes = |versions| format!("{versions} --unsafe-fixes");
    for steps in [
        vec![REPLACE.to_owned(), unsafe_fixes(REPLACE)],
        vec![
            BRIDGE.to_owned(),
            CLEAN_UP.to_owned(),
            unsafe_fixes(CLEAN_UP),
        ],
    ] {
        let sandbox = suite();
        for step in &steps {
            sandbox.run(&format!("fix --fail-on never {step}")).exits(0);
            let mut command = std::process::Command::new(&promtool);
            let run = Run::of(
                command
                    .args(["test", "rules", "tests.yaml"])
                    .current_dir(sandbox.path()),
                b"",
            );
            assert_eq!(
                run.code,
                0,
                "after {step}: {run:?}\n{}{}",
                sandbox.read("rules.yaml"),
                sandbox.read("tests.yaml")
            );
        }
        assert_eq!(
            sandbox.findings(&format!("{CLEAN_UP} --fail-on note")),
            [] as [serde_json::Value; 0]
        );
    }
}

#[test]
fn with_a_bridge_input_series_keep_their_names() {
    let sandbox = suite();
    sandbox.run(&format!("fix {BRIDGE}")).exits(0);
    assert!(sandbox.read("rules.yaml").contains("new"));
    assert!(sandbox.read("tests.yaml").contains("series: 'old{"));
    sandbox.run(&format!("check {REPLACE}")).exits(0);
}
