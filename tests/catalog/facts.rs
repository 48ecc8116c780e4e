//! The built-in mappings against the table of facts that they were made from.

use std::fs;

use serde_json::Value;

use crate::support::{self, Sandbox};
use crate::{changes_of, listing, release};

fn facts() -> Option<Vec<Value>> {
    let folder = support::shared("facts")?;
    let text: String = support::files_below(&folder)
        .iter()
        .map(|file| fs::read_to_string(folder.join(file)).unwrap())
        .collect();
    let rows = text
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    Some(rows.filter(|row| row.get("kind").is_some()).collect())
}

/// The rows of a tab-separated file in `testdata`, below its heading.
fn table(path: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(support::testdata(path)).unwrap();
    let rows = text.lines().skip(1);
    rows.map(|row| row.split('\t').map(str::to_owned).collect())
        .collect()
}

fn note(fact: &Value) -> &str {
    fact["note"].as_str().unwrap_or_default()
}

/// The changes that say what `fact` says.
fn entries_for<'a>(listing: &'a Value, fact: &Value) -> Vec<&'a Value> {
    let Some(metric) = fact["metric"].as_str() else {
        let language = listing["language"].as_array().unwrap().iter();
        let is_about = |change: &&Value| match change["kind"].as_str().unwrap() {
            "float-label" => change["label"] == fact["label"],
            "rename-function" => note(fact).contains(change["function"].as_str().unwrap()),
            _ => note(fact).contains("subquery"),
        };
        return language
            .filter(is_about)
            .filter(|change| change["since"] == fact["gone_in"])
            .collect();
    };
    // The bare name of a histogram may have been another metric before.
    let suffixes: &[&str] = if fact["type"] == "histogram" {
        &["_count", "_bucket"]
    } else {
        &[""]
    };
    let series = suffixes
        .iter()
        .flat_map(|suffix| changes_of(listing, &format!("{metric}{suffix}")));
    series
        .filter(|change| change["component"] == fact["component"] && agrees(change, fact))
        .collect()
}

fn agrees(change: &Value, fact: &Value) -> bool {
    let kind = change["kind"].as_str().unwrap();
    if note(fact).starts_with("Opt-in") {
        // A series that first lost its labels and later itself has one entry, with the earlier date.
        return kind == "opt-in" && release(&change["gone_in"]) <= release(&fact["gone_in"]);
    }
    if kind == "reuse" {
        return change["gone_in"] == fact["new_since"];
    }
    let same_label = change["label"] == fact["label"];
    let same_thing = match (fact["kind"].as_str().unwrap(), fact["new_metric"].as_str()) {
        ("label-rename", _) => same_label && change["new_label"] == fact["new_label"],
        ("label-remove", _) => same_label && kind == "remove-label",
        ("label-value", _) => same_label && kind == "label-values",
        (_, Some(new)) => {
            change["successor"]
                .as_str()
                .is_some_and(|successor| successor.starts_with(new))
                // A successor whose name is older than the change has no `since`.
&& (change["since"] == fact["new_since"] || (change["since"].is_null() && fact["kind"] == "replace"))
                && (fact["new_matchers"].is_null() || change["matchers"] == fact["new_matchers"])
                && (fact["scale"].is_null()
                    || [&change["scale"], &change["bucket_scale"]]
                        .iter()
                        .any(|scale| scale.as_f64() == fact["scale"].as_f64()))
        }
        (_, None) => kind == "remove",
    };
    same_thing
        && ["gone_in", "deprecated_in", "source"]
            .iter()
            .all(|key| change[key] == fact[key])
}

#[test]
fn every_fact_has_an_entry_or_a_reason() {
    let Some(facts) = facts() else { return };
    let listing = listing(&Sandbox::new(), "");
    let excused = table("catalog/not-covered.tsv");
    for fact in &facts {
        let is_excused = excused
            .iter()
            .any(|row| fact["component"] == row[0] && fact.to_string().contains(&row[1]));
        assert_eq!(entries_for(&listing, fact).is_empty(), is_excused, "{fact}");
    }
}

fn is_safe(change: &Value) -> bool {
    let kinds = ["rename", "reuse", "rename-label"];
    kinds.iter().any(|kind| change["kind"] == *kind) && change["doubt"].is_null()
}

fn has(change: &Value, key: &str) -> bool {
    !matches!(change[key].to_string().as_str(), "null" | "[]" | "{}")
}

/// The rules for a safe fix that `change` breaks.
fn broken_rules(change: &Value, fact: &Value) -> Vec<&'static str> {
    let differences = [
        "matchers",
        "added_labels",
        "split_labels",
        "scale",
        "bucket_scale",
    ];
    let is_explained = differences.iter().any(|key| has(change, key)) || has(fact, "new_label");
    // A bridge would read the successor at releases where its name means something else.
    let has_older_successor = has(fact, "new_since") && !has(change, "since");
    let is_split_by = |label: &str| {
        let mut declared = change["split_labels"].as_array().into_iter().flatten();
        declared.any(|it| it == label)
    };
    let rules = [
        ("shared-name", fact["shared_name"] == true),
        ("reused-name", change["kind"] == "reuse"),
        ("release-notes-only", fact["checked"] == "changelog"),
        ("no-plain-swap", fact["drop_in"] == false && !is_explained),
        (
            "older-successor",
            change["kind"] == "rename" && has_older_successor && !has(change, "matchers"),
        ),
        ("later-label", !later_labels(fact).all(is_split_by)),
    ];
    let broken = rules.into_iter().filter(|(_, is_broken)| *is_broken);
    broken.map(|(rule, _)| rule).collect()
}

/// The labels that the successor gains in later releases.
fn later_labels(fact: &Value) -> impl Iterator<Item = &str> {
    let list = note(fact).strip_prefix("Later releases add labels to the successor: ");
    let labels = list.into_iter().flat_map(|it| it.split([',', ' ', '.']));
    // CoreDNS leaves `view` empty, and so absent, until the operator configures a view.
    labels.filter(|label| !["", "view"].contains(label))
}

#[test]
fn a_safe_fix_keeps_to_the_rules_or_was_confirmed() {
    let Some(facts) = facts() else { return };
    let listing = listing(&Sandbox::new(), "");
    let confirmed = table("catalog/confirmed.tsv");
    let mut faults = Vec::new();
    for fact in &facts {
        let entries = entries_for(&listing, fact);
        for change in entries.into_iter().filter(|change| is_safe(change)) {
            let subject = change.get("label").unwrap_or(&change["metric"]);
            for rule in broken_rules(change, fact) {
                if !confirmed
                    .iter()
                    .any(|it| it[0] == rule && *subject == it[1])
                {
                    faults.push(format!("{rule}: {}", change["metric"]));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
