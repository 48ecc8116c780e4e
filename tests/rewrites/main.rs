//! What `fix` does to queries, with the changes of `testdata/rewrites/shop.yaml`.

#[path = "../support/mod.rs"]
mod support;

mod across_files;
mod cases;
mod fleet;
mod generated;
mod properties;
mod real;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::Value;
use support::Sandbox;

const REPLACE: &str = "--target shop=2.0";
const BRIDGE: &str = "--from shop=1.0 --target shop=2.0";
const CLEAN_UP: &str = "--from shop=2.0 --target shop=2.0";

fn shop() -> Sandbox {
    let sandbox = Sandbox::new();
    let mappings = support::testdata("rewrites/shop.yaml");
    sandbox.write(".promshift.yaml", format!("mappings: [{mappings:?}]\n"));
    sandbox
}

/// The queries after `fix --unsafe-fixes`.
#[track_caller]
fn fixed(queries: &[impl AsRef<str>], versions: &str) -> Vec<String> {
    fix_all(queries, &format!("--unsafe-fixes {versions}")).0
}

/// Runs `fix` on one rule file with the queries as `Alert0`, `Alert1` and so on. Also gives the findings left.
#[track_caller]
fn fix_all(queries: &[impl AsRef<str>], flags: &str) -> (Vec<String>, Vec<Value>) {
    let mut file = "groups:\n- name: group\n  rules:\n".to_owned();
    for (number, query) in queries.iter().enumerate() {
        let query = query.as_ref().replace('\n', "\n      ");
        file += &format!("  - alert: Alert{number}\n    expr: |-\n      {query}\n");
    }
    let run = shop()
        .pipe(
            &format!("fix - --format json --fail-on never {flags}"),
            file,
        )
        .exits(0);
    let file: serde_yaml::Value = serde_yaml::from_str(&run.stdout).unwrap();
    let rules = file["groups"][0]["rules"].as_sequence().unwrap();
    let query = |rule: &serde_yaml::Value| rule["expr"].as_str().unwrap().to_owned();
    let report: Value = serde_json::from_str(&run.stderr).unwrap();
    (
        rules.iter().map(query).collect(),
        report["findings"].as_array().unwrap().clone(),
    )
}

/// The same values at every run.
fn samples(strategy: impl Strategy<Value = String>, count: usize) -> Vec<String> {
    let mut runner = TestRunner::deterministic();
    (0..count)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}

/// The lines of a file in `testdata/rewrites`, without its comments.
fn lines(name: &str) -> Vec<String> {
    let text = std::fs::read_to_string(support::testdata("rewrites").join(name)).unwrap();
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .map(str::to_owned)
        .collect()
}
