//! The formats that programs read.

use std::io::Write;

use serde_json::{Value, json};

use crate::{NEW, OLD, json_report, one_alert, report, sample};

#[test]
fn json_keeps_its_contract() {
    let mut report = json_report(&one_alert(&format!(r#"x{{a="é🔥"}} + {OLD}"#)), "json");
    let expected = json!({
        "code": "renamed-metric", "severity": "error", "path": "rules.yaml", "line": 6, "column": 19,
        "end_line": 6, "end_column": 48, "metric": OLD, "successor": NEW, "component": "kubernetes",
        "release": "1.36", "rule": "Alert", "rule_kind": "alert", "fix": "safe", "fix_reason": null,
        "label": null, "template": null, "dependent_alerts": [],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(report["findings"][0].get(key), Some(value), "{key}");
    }
    assert_eq!(report["format"], 1);
    assert_eq!(
        report["summary"].take(),
        json!({
            "files": 1, "queries": 1, "unparsed": 0, "errors": 1, "warnings": 0, "notes": 0,
            "safe_fixes": 1, "unsafe_fixes": 0, "suppressed": 0, "baselined": 0, "fixed": null,
        })
    );
    assert_eq!(
        report["versions"],
        json!([{"component": "kubernetes", "target": "1.36", "latest": false, "from": null, "from_detected": false}])
    );
}

#[test]
fn a_finding_about_no_metric_has_the_same_keys() {
    let keys = |query| {
        let report = json_report(&one_alert(query), "json");
        report["findings"][0]
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect::<Vec<_>>()
    };
    assert_eq!(keys("sum("), keys(OLD));
}

#[test]
fn the_message_carries_everything_that_the_fields_hold() {
    for finding in sample().findings("--target 1.36") {
        let message = finding["message"].as_str().unwrap();
        let fields =
            ["successor", "release", "rule", "source", "fix_reason"].map(|key| &finding[key]);
        for text in fields
            .into_iter()
            .chain(finding["dependent_alerts"].as_array().unwrap())
            .filter_map(Value::as_str)
        {
            assert!(message.contains(text), "{text} in {message}");
        }
    }
}

#[test]
fn list_gives_each_reference_with_its_place() {
    let sandbox = one_alert("up");
    assert_eq!(
        sandbox.run("list").exits(0).stdout,
        "rules.yaml:6:7: up (Alert)\n"
    );
    let reference =
        json!({"metric": "up", "path": "rules.yaml", "line": 6, "column": 7, "rule": "Alert"});
    assert_eq!(
        sandbox.run("list --format json").json(),
        json!({"format": 1, "references": [reference]})
    );
}

#[test]
fn sarif_is_valid() {
    let Some(path) = std::env::var_os("SARIF_SCHEMA") else {
        writeln!(
            std::io::stderr(),
            "skipped sarif_is_valid: SARIF_SCHEMA is not set"
        )
        .unwrap();
        return;
    };
    // Before its errata, the schema had a stray bracket in the pattern for language tags.
    let schema = std::fs::read_to_string(path)
        .unwrap()
        .replace("{2}]?$", "{2}$");
    let schema = serde_json::from_str(&schema).unwrap();
    let validator = jsonschema::options()
        .should_validate_formats(true)
        .build(&schema)
        .unwrap();
    assert!(!validator.is_valid(&json!({"version": "2.1.0"})));
    for (sandbox, args) in [
        (sample(), "--from 1.18 --target 1.36"),
        (crate::hostile::sandbox(), "--target 1.36"),
        (one_alert("sum("), ""),
        (one_alert(NEW), ""),
        (one_alert(NEW), "rules.yaml absent.yaml"),
    ] {
        let log = sandbox.run(&format!("check --format sarif {args}")).json();
        let errors: Vec<_> = validator
            .iter_errors(&log)
            .map(|error| error.to_string())
            .collect();
        assert_eq!(errors, [""; 0], "{args}");
    }
}

#[test]
fn a_sarif_fix_does_what_fix_does() {
    let sandbox = one_alert(&format!(r#"x{{a="é🔥"}} + rate({OLD}[5m])"#));
    let log = sandbox
        .run("check --from 1.34 --target 1.36 --format sarif")
        .exits(1)
        .json();
    let replacements =
        &log["runs"][0]["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"];
    let mut lines: Vec<Vec<char>> = sandbox
        .read("rules.yaml")
        .split_inclusive('\n')
        .map(|line| line.chars().collect())
        .collect();
    for replacement in replacements.as_array().unwrap().iter().rev() {
        let index = |key: &str| replacement["deletedRegion"][key].as_u64().unwrap() as usize - 1;
        let text = replacement["insertedContent"]["text"].as_str().unwrap();
        lines[index("startLine")].splice(index("startColumn")..index("endColumn"), text.chars());
    }
    sandbox.run("fix --from 1.34 --target 1.36").exits(0);
    assert_eq!(
        String::from_iter(lines.concat()),
        sandbox.read("rules.yaml")
    );
}

#[test]
fn sarif_offers_only_safe_fixes() {
    let sandbox = sample();
    let (log, findings) = (
        json_report(&sandbox, "sarif"),
        sandbox.findings("--target 1.36"),
    );
    let offered = log["runs"][0]["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| result.get("fixes").is_some());
    assert!(offered.eq(findings.iter().map(|finding| finding["fix"] == "safe")));
}

#[test]
fn github_annotations_point_at_the_name() {
    let text = report(&one_alert(OLD), "github");
    let command = "::error file=rules.yaml,line=6,endLine=6,col=7,endColumn=36,title=promshift renamed-metric::rules.yaml:6:7: ";
    assert!(text.lines().any(|line| line.starts_with(command)), "{text}");
    assert!(report(&sample(), "github").contains("\n::notice file=rules.yaml,line=7,"));
}

#[test]
fn gitlab_keeps_equal_findings_apart() {
    let issues = json_report(&one_alert(&format!("{OLD} / {OLD}")), "gitlab");
    assert_eq!(
        issues[0]["location"],
        json!({"path": "rules.yaml", "lines": {"begin": 6}})
    );
    assert_eq!(
        [&issues[1]["check_name"], &issues[1]["severity"]],
        ["renamed-metric", "critical"]
    );
    assert_ne!(issues[0]["fingerprint"], issues[1]["fingerprint"]);
    assert_eq!(
        one_alert(NEW).run("check --format gitlab").exits(0).json(),
        json!([])
    );
}

#[test]
fn junit_fails_the_cases_that_fail_the_run() {
    let sandbox = sample();
    for (level, failed, skipped) in [("note", 7, 0), ("error", 6, 1), ("never", 0, 7)] {
        let xml = sandbox
            .run(&format!(
                "check --target 1.36 --format junit --fail-on {level}"
            ))
            .stdout;
        assert!(
            xml.contains(&format!(
                r#"tests="8" failures="{failed}" errors="0" skipped="{skipped}""#
            )),
            "{xml}"
        );
        assert_eq!(
            (
                xml.matches("<failure ").count(),
                xml.matches("<skipped ").count()
            ),
            (failed, skipped)
        );
    }
}
