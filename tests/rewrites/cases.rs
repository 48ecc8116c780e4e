//! Runs the cases in `testdata/rewrites/cases`.

use serde::Deserialize;

use crate::support::{self, Sandbox};

/// Cases that share their arguments.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    args: String,
    /// The rule or file around the query, which stands for `QUERY`.
    #[serde(default)]
    frame: Option<String>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    query: String,
    /// Code, severity and fix of each finding.
    #[serde(default)]
    finds: Vec<String>,
    /// Part of a message.
    says: Option<String>,
    /// After `fix --unsafe-fixes`, if that changes it.
    fixed: Option<String>,
}

fn fault(sandbox: &Sandbox, group: &Group, case: &Case) -> Option<String> {
    let file = |query: &str| {
        group.frame.as_ref().map_or_else(
            || support::alert_file(query),
            |frame| frame.replace("QUERY", query),
        )
    };
    let run = |command: &str, text: &str| {
        sandbox.pipe(&format!("{command} - --allow-empty {}", group.args), text)
    };
    let findings = run("check --format json", &file(&case.query)).findings();
    let field =
        |finding: &serde_json::Value, name: &str| finding[name].as_str().unwrap().to_owned();
    let found: Vec<_> = findings
        .iter()
        .map(|it| {
            ["code", "severity", "fix"]
                .map(|name| field(it, name))
                .join(" ")
        })
        .collect();
    let messages: Vec<_> = findings
        .iter()
        .map(|finding| field(finding, "message"))
        .collect();
    let said = case
        .says
        .as_ref()
        .is_none_or(|part| messages.iter().any(|message| message.contains(part)));
    let expected = file(case.fixed.as_ref().unwrap_or(&case.query));
    let (once, twice) = (
        run("fix --unsafe-fixes", &file(&case.query)),
        run("fix --unsafe-fixes", &expected),
    );
    let right = found == case.finds
        && said
        && [&once, &twice]
            .iter()
            .all(|run| run.stdout == expected && run.code < 2);
    let trouble = if once.code == 2 { &once.stderr } else { "" };
    (!right).then(|| {
        format!(
            "{} ({})\n  {found:?}\n  {messages:?}\n{}{trouble}",
            case.query, group.args, once.stdout
        )
    })
}

fn run_cases(name: &str) {
    let text = std::fs::read_to_string(support::testdata("rewrites/cases").join(name)).unwrap();
    let (groups, sandbox) = (
        serde_yaml::from_str::<Vec<Group>>(&text).unwrap(),
        crate::shop(),
    );
    let cases = groups
        .iter()
        .flat_map(|group| group.cases.iter().map(move |case| (group, case)));
    let faults: Vec<_> = cases
        .filter_map(|(group, case)| fault(&sandbox, group, case))
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

macro_rules! files {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            run_cases(concat!(stringify!($name), ".yaml"));
        }
    )*};
}

files!(names labels bridges fallbacks patterns language filters words);
