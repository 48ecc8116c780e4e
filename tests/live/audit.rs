//! `audit`: the rules that a server has loaded.

use std::fmt::Write as _;

use crate::backend::{Backend, series};
use crate::mock::{Mock, Response};
use crate::{Project, assert_has, missing, text};

fn loading(project: &Project, files: &[&str]) -> Option<Backend> {
    let files: Vec<_> = files.iter().map(|file| project.path().join(file)).collect();
    let config = serde_json::json!({ "rule_files": files }).to_string();
    Backend::prometheus(&series("series.txt"), &config, &[])
}

#[test]
fn loaded_rules_give_the_findings_of_their_files() {
    let project = Project::new();
    let files = [
        "labels.yaml",
        "normal-absence.yaml",
        "presence.yaml",
        "volumes.yaml",
    ];
    let Some(server) = loading(&project, &files) else {
        return;
    };
    let args = format!("--format json --target 1.36 --prometheus {}", server.url());
    let audited = project.run(&format!("audit {args}")).exits(1).findings();
    let checked = project
        .run(&format!("check {} {args}", files.join(" ")))
        .findings();
    let essence = |findings: &[serde_json::Value]| -> Vec<_> {
        findings
            .iter()
            .map(|finding| ["code", "severity", "rule", "metric"].map(|key| finding[key].clone()))
            .collect()
    };
    assert_eq!(essence(&audited), essence(&checked));
    assert!(
        audited
            .iter()
            .any(|finding| finding["code"] == "renamed-metric")
    );
    assert!(audited.iter().any(|finding| finding["code"] == "mention"));
    let path = text(&audited[0]["path"]);
    assert!(
        path.starts_with(&server.address) && path.ends_with("/labels.yaml"),
        "{path}"
    );
}

#[test]
fn every_group_of_many_is_read() {
    let project = Project::new();
    let mut rules = "groups:\n".to_owned();
    for number in 0..250 {
        writeln!(
            rules,
            "- name: g{number}\n  rules:\n  - alert: A{number}\n    expr: nothing_{number} > 0"
        )
        .unwrap();
    }
    project.write("many.rules", rules);
    let Some(server) = loading(&project, &["many.rules"]) else {
        return;
    };
    let findings = project
        .run(&format!(
            "audit --format json --prometheus {}",
            server.url()
        ))
        .findings();
    assert_eq!(missing(&findings).len(), 250);
}

fn page(token: &str) -> Response {
    let group = r#"{"name":"g","file":"f","rules":[{"type":"alerting","name":"A","query":"up"}]}"#;
    Response::new(
        200,
        format!(
            r#"{{"status":"success","data":{{"groups":[{group}],"groupNextToken":"{token}"}}}}"#
        ),
    )
}

#[test]
fn a_page_that_fails_fails_the_audit() {
    let server = Mock::start(|_, earlier| match earlier {
        0 => page("second"),
        _ => Response::new(
            400,
            r#"{"status":"error","error":"invalid group_next_token"}"#,
        ),
    });
    let run = Project::new()
        .run(&format!("audit --prometheus {}", server.url()))
        .exits(2);
    assert_has(&run.stderr, "invalid group_next_token");
    assert_has(&server.requests()[1].target, "group_next_token=second");
}

#[test]
fn pages_that_never_end_are_an_error() {
    let server = Mock::start(|_, _| page("again"));
    assert_has(
        &Project::new()
            .run(&format!("audit --prometheus {}", server.url()))
            .exits(2)
            .stderr,
        "never end",
    );
}

#[test]
fn a_server_without_rules_is_no_all_clear() {
    let project = Project::new();
    let Some(server) = loading(&project, &[]) else {
        return;
    };
    project
        .run(&format!("audit --prometheus {}", server.url()))
        .exits(2);
}

#[test]
fn a_snapshot_has_no_rules() {
    assert_has(
        &Project::new()
            .run("audit --snapshot format-1.json")
            .exits(2)
            .stderr,
        "--prometheus",
    );
}
