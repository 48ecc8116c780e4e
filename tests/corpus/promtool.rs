//! What real `promtool check rules` takes before `fix`, it takes after.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use serde_yaml::Value;

use crate::support::{self, Run, Sandbox};
use crate::{Texts, assert_no_faults, corpus, report, sandbox_of, texts, yaml_documents};

/// The `spec` of each PrometheusRule in a document, or in its `items`.
fn rule_specs(document: &Value) -> Vec<&Value> {
    if document["kind"] == "PrometheusRule" {
        return vec![&document["spec"]];
    }
    let items = document["items"].as_sequence().into_iter().flatten();
    items.flat_map(rule_specs).collect()
}

/// The files themselves, and a rule file for each PrometheusRule in them.
fn with_resources(files: &Texts) -> Texts {
    let mut all = files.clone();
    for (path, text) in files {
        let documents = yaml_documents(text).unwrap_or_default();
        for (index, spec) in documents.iter().flat_map(rule_specs).enumerate() {
            let rules = serde_yaml::to_string(spec).unwrap_or_default();
            all.insert(format!("{path}.{index}.resource"), rules);
        }
    }
    all
}

/// The number of rules in each file that promtool takes.
fn accepted(promtool: &Path, files: &Texts) -> BTreeMap<String, usize> {
    let files = with_resources(files);
    let sandbox = sandbox_of(&files);
    let mut command = Command::new(promtool);
    command
        .current_dir(sandbox.path())
        .args(["check", "rules", "--lint=none"])
        .args(files.keys());
    let run = Run::of(&mut command, b"");
    let verdict = regex::Regex::new(r"Checking (.+)\n\s*SUCCESS: (\d+) rules").unwrap();
    let verdicts = verdict.captures_iter(&run.stdout);
    verdicts
        .map(|found| (found[1].to_owned(), found[2].parse().unwrap()))
        .collect()
}

fn assert_still_accepted(args: &str) {
    static BEFORE: OnceLock<BTreeMap<String, usize>> = OnceLock::new();
    let (Some(mut files), Some(promtool)) = (corpus(), support::tool("promtool")) else {
        return;
    };
    // The rest are dashboards, values and the like, which would only cost time.
    files.retain(|_, text| text.contains("groups") && text.contains("expr"));
    let before = BEFORE.get_or_init(|| accepted(&promtool, &files));

    let sandbox = sandbox_of(&files);
    let fixes = report(&sandbox, &format!("fix --target latest {args}")).fixed();
    let fixed = texts(sandbox.path());
    let after = accepted(&promtool, &fixed);
    let lost: Vec<_> = (before.iter())
        .filter(|(path, rules)| after.get(*path) != Some(rules))
        .map(|(path, _)| path.clone())
        .collect();
    assert_no_faults(&lost);

    let (old, new) = (with_resources(&files), with_resources(&fixed));
    let changed = before.keys().filter(|it| old[*it] != new[*it]).count();
    let resources = before.keys().filter(|it| it.ends_with(".resource")).count();
    println!(
        "promtool takes {} files and {resources} resources; {fixes} fixes change {changed} of them",
        before.len() - resources
    );
    assert!(changed > 0 && resources > 0);
}

#[test]
fn after_safe_fixes() {
    assert_still_accepted("");
}

#[test]
fn after_unsafe_fixes() {
    assert_still_accepted("--unsafe-fixes");
}

#[test]
fn after_bridging_from_before_every_change() {
    let listing = Sandbox::new().run("mappings list --format json").json();
    let components = listing["components"].as_array().unwrap().iter();
    let oldest: String = components
        .map(|component| format!(" --from {}=0.0.1", component["name"].as_str().unwrap()))
        .collect();
    assert_still_accepted(&format!("--unsafe-fixes{oldest}"));
}
