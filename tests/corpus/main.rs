//! Acceptance on real material, which is not part of the repository. `docs/figures.md` has the figures
//! that these tests print.

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod findings;
mod migrations;
mod popular;
mod promtool;
mod queries;
mod rewrites;
mod scrapes;
mod uses;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use support::Sandbox;

/// The text of each file, by its path as reports give it.
type Texts = BTreeMap<String, String>;

#[derive(Deserialize)]
struct Report {
    findings: Vec<Finding>,
    summary: Summary,
}

#[derive(Debug, Deserialize)]
struct Finding {
    code: String,
    severity: String,
    path: String,
    line: usize,
    column: usize,
    metric: Option<String>,
    rule: Option<String>,
    release: Option<String>,
    fix: String,
    message: String,
}

#[derive(Deserialize)]
struct Summary {
    files: usize,
    queries: usize,
    unparsed: usize,
    fixed: Option<Fixed>,
}

#[derive(Deserialize)]
struct Fixed {
    findings: usize,
}

#[derive(Deserialize)]
struct Reference {
    metric: String,
    path: String,
    line: usize,
}

impl Report {
    fn fixed(&self) -> usize {
        self.summary.fixed.as_ref().unwrap().findings
    }
}

/// Runs `check` or `fix`, which must get through every file.
#[track_caller]
fn report(sandbox: &Sandbox, args: &str) -> Report {
    let run = sandbox.run(&format!("{args} --format json --fail-on never"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    serde_json::from_str(&run.stdout).unwrap()
}

fn references(sandbox: &Sandbox) -> Vec<Reference> {
    let mut listed = sandbox.run("list --format json").exits(0).json();
    serde_json::from_value(listed["references"].take()).unwrap()
}

fn texts(root: &Path) -> Texts {
    let read = |file: &Path| {
        let path = file.to_string_lossy().replace('\\', "/");
        (path, fs::read_to_string(root.join(file)).unwrap())
    };
    let files = support::files_below(root);
    files.iter().map(|file| read(file)).collect()
}

fn sandbox_of(texts: &Texts) -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, text) in texts {
        sandbox.write(path, text);
    }
    sandbox
}

/// The YAML and JSON files of the corpus.
fn corpus() -> Option<Texts> {
    let mut files = texts(&support::shared("corpus")?);
    files.retain(|path, _| {
        [".yaml", ".yml", ".json"]
            .iter()
            .any(|end| path.ends_with(end))
    });
    Some(files)
}

fn json_lines<Row: DeserializeOwned>(name: &str) -> Option<Vec<Row>> {
    let text = fs::read_to_string(support::shared(name)?).unwrap();
    let rows = text.lines().map(|line| serde_json::from_str(line).unwrap());
    Some(rows.collect())
}

/// The documents of a YAML stream, if all of them parse.
fn yaml_documents(text: &str) -> Option<Vec<serde_yaml::Value>> {
    serde_yaml::Deserializer::from_str(text)
        .map(|document| serde_yaml::Value::deserialize(document).ok())
        .collect()
}

/// The line of the first query in a `rule_file`.
const FIRST_RULE_LINE: usize = 4;

/// A rule file with one alert a line.
fn rule_file<'a>(queries: impl IntoIterator<Item = &'a str>) -> String {
    let rules = queries.into_iter().map(|query| {
        let quoted = serde_json::Value::from(query);
        format!("  - {{alert: Alert, expr: {quoted}}}\n")
    });
    format!(
        "groups:\n- name: group\n  rules:\n{}",
        rules.collect::<String>()
    )
}

#[track_caller]
fn assert_no_faults(faults: &[String]) {
    let first: Vec<_> = faults.iter().take(30).map(String::as_str).collect();
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        first.join("\n")
    );
}
