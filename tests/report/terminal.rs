//! The human and concise formats, and the summary that ends both.

use crate::support::Sandbox;
use crate::{FORMATS, NEW, OLD, one_alert, report, sample};

#[test]
fn human() {
    insta::assert_snapshot!(report(&sample(), "human"));
}

#[test]
fn concise_has_one_line_for_each_finding() {
    let sandbox = sample();
    let (findings, text) = (
        sandbox.findings("--target 1.36"),
        report(&sandbox, "concise"),
    );
    let mut lines = text.lines();
    for finding in &findings {
        let [path, severity, code, message] =
            ["path", "severity", "code", "message"].map(|key| finding[key].as_str().unwrap());
        let expected = format!(
            "{path}:{}:{}: {severity}[{code}] {message}",
            finding["line"], finding["column"]
        );
        assert_eq!(lines.next().unwrap(), expected);
    }
    assert!(
        lines
            .next()
            .unwrap()
            .starts_with("Checked 7 queries in 2 files: 6 errors"),
        "{text}"
    );
}

#[test]
fn colour_adds_nothing_but_colour() {
    let (sandbox, colour) = (sample(), regex::Regex::new("\x1b\\[[0-9;]*m").unwrap());
    for format in FORMATS {
        let coloured = report(&sandbox, &format!("{format} --color always"));
        assert_eq!(
            coloured.contains('\x1b'),
            ["human", "concise"].contains(&format),
            "{format}"
        );
        assert_eq!(
            colour.replace_all(&coloured, ""),
            report(&sandbox, &format!("{format} --color never"))
        );
    }
}

#[test]
fn the_report_says_which_versions_it_assumed() {
    let sandbox = one_alert("up");
    let assumed = |args: &str| {
        let text = sandbox.run(args).exits(0).stdout;
        text.lines()
            .find(|line| line.starts_with("Assumed"))
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        assumed("check --from 1.30 --target 1.36"),
        "Assumed kubernetes 1.30 to 1.36."
    );
    assert_eq!(
        assumed("fix --rename a=b"),
        "Assumed no versions: only your own mappings were applied."
    );
    let latest = assumed("check");
    assert!(
        latest.starts_with("Assumed the latest known release of") && latest.len() < 80,
        "{latest}"
    );
    for format in FORMATS.into_iter().filter(|&format| format != "gitlab") {
        let text = sandbox
            .run(&format!("check --target 1.33 --format {format}"))
            .exits(0)
            .stdout;
        assert!(text.contains("1.33"), "{format}");
    }
}

#[test]
fn a_run_with_a_failure_does_not_read_as_clean() {
    let sandbox = one_alert(NEW);
    for (format, sign) in [
        ("human", "Incomplete"),
        ("concise", "Incomplete"),
        ("json", r#""failures":[""#),
        ("sarif", r#""executionSuccessful":false"#),
        ("github", "::error "),
        ("junit", "<error "),
        ("markdown", "The check is incomplete"),
        ("html", "The check is incomplete"),
    ] {
        let text = sandbox
            .run(&format!("check rules.yaml absent.yaml --format {format}"))
            .exits(2)
            .stdout;
        assert!(
            text.contains(sign) && !text.contains("no findings"),
            "{text}"
        );
    }
}

#[test]
fn fix_counts_what_it_did_and_what_it_held_back() {
    let text = sample().run("fix --target 1.36").exits(1).stdout;
    assert!(text.contains("Fixed 3 findings in 2 files."), "{text}");
    assert!(text.contains("2 unsafe fixes held back"), "{text}");
}

#[test]
fn a_minified_dashboard_is_shown_a_little_at_a_time() {
    let panel =
        |index| serde_json::json!({"title": format!("Größe {index}"), "targets": [{"expr": OLD}]});
    let dashboard =
        serde_json::json!({"schemaVersion": 39, "panels": (0..300).map(panel).collect::<Vec<_>>()});
    let sandbox = Sandbox::new();
    sandbox.write("dashboard.json", dashboard.to_string());
    for format in ["human", "markdown", "html"] {
        let longest = report(&sandbox, format)
            .lines()
            .map(str::len)
            .max()
            .unwrap();
        assert!(longest < 2000, "{format}: {longest}");
    }
}
