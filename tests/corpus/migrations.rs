//! Our findings and fixes against what maintainers did to the same queries.

use std::collections::BTreeSet;
use std::fs;

use regex::Regex;
use serde::Deserialize;

use crate::support::{self, Sandbox};
use crate::{FIRST_RULE_LINE, assert_no_faults, json_lines, report, rule_file};

#[derive(Deserialize)]
struct Pair {
    commit: String,
    before: String,
    after: String,
    /// The commit changed nothing else in the query.
    pure: bool,
}

/// What `testdata/corpus/migrations.yaml` says of the pair with this commit and metric.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Remark {
    commit: String,
    metric: String,
    /// The release to migrate to, where the maintainers' successor has changed again since.
    target: Option<String>,
    /// Why our fix ends elsewhere.
    differs: Option<String>,
}

fn pure_pairs() -> Option<Vec<Pair>> {
    let mut pairs: Vec<Pair> = json_lines("migrations.jsonl")?;
    pairs.retain(|pair| pair.pure);
    Some(pairs)
}

/// A query's whole matchers, and its metric, label and function names.
fn terms(query: &str) -> BTreeSet<String> {
    let string = r#""(?:[^"\\]|\\.)*""#;
    let token = format!(r"#.*|{string}|\d[\w.]*|(\w+\s*[=!~]+\s*{string})|([\w:]+)");
    let tokens = Regex::new(&token).unwrap();
    let terms = tokens.captures_iter(query).filter_map(|found| {
        let matcher = found.get(1).map(|it| it.as_str().replace(' ', ""));
        matcher.or_else(|| Some(found.get(2)?.as_str().to_lowercase()))
    });
    terms.filter(|term| term != "or").collect()
}

fn agrees(pair: &Pair, ours: &str) -> bool {
    let [before, theirs, ours] = [&*pair.before, &*pair.after, ours].map(terms);
    // The maintainers may have kept the old query beside the new one, joined by `or`.
    let is_their_new_side = ours.len() >= before.len() && theirs == &before | &ours;
    ours != before && (ours == theirs || is_their_new_side)
}

fn migrated(query: &str, target: &str) -> String {
    let args = format!("fix - --unsafe-fixes --fail-on never --target {target}");
    let run = Sandbox::new().pipe(&args, rule_file([query])).exits(0);
    let file: serde_yaml::Value = serde_yaml::from_str(&run.stdout).unwrap();
    let query = file["groups"][0]["rules"][0]["expr"].as_str();
    query.unwrap().to_owned()
}

#[test]
fn nine_in_ten_queries_are_flagged() {
    let Some(pairs) = pure_pairs() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("rules.yaml", rule_file(pairs.iter().map(|it| &*it.before)));
    let findings = report(&sandbox, "check").findings;
    assert!(findings.iter().all(|it| it.code != "invalid-query"));
    let flagged: BTreeSet<_> = (findings.iter())
        .filter(|finding| finding.severity != "note")
        .map(|finding| finding.line - FIRST_RULE_LINE)
        .collect();
    println!("migrations: {} of {} flagged", flagged.len(), pairs.len());
    assert!(flagged.len() * 10 >= pairs.len() * 9);
}

#[test]
fn fixes_end_where_the_maintainers_did_or_have_a_reason() {
    let Some(pairs) = pure_pairs() else { return };
    let remarks = fs::read_to_string(support::testdata("corpus/migrations.yaml")).unwrap();
    let remarks: Vec<Remark> = serde_yaml::from_str(&remarks).unwrap();
    let (mut agreeing, mut faults) = (0, Vec::new());
    for pair in &pairs {
        let remark = (remarks.iter())
            .find(|it| pair.commit.starts_with(&it.commit) && pair.before.contains(&it.metric));
        let target = remark.and_then(|it| it.target.as_deref());
        let ours = migrated(&pair.before, target.unwrap_or("latest"));
        match (
            agrees(pair, &ours),
            remark.and_then(|it| it.differs.as_ref()),
        ) {
            (true, None) => agreeing += 1,
            (false, Some(_)) => {}
            (true, Some(reason)) => faults.push(format!("{ours} agrees, despite: {reason}")),
            (false, None) => faults.push(format!("{ours}\n  is not {}", pair.after)),
        }
    }
    assert_no_faults(&faults);
    println!("migrations: {agreeing} of {} fixes agree", pairs.len());
}
