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
    let reasons = fs::read_to_string(support::testdata("catalog/not-covered.tsv")).unwrap();
    let excused: Vec<Vec<_>> = reasons
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect())
        .collect();
    for fact in &facts {
        let is_excused = excused
            .iter()
            .any(|row| fact["component"] == row[0] && fact.to_string().contains(row[1]));
        assert_eq!(entries_for(&listing, fact).is_empty(), is_excused, "{fact}");
    }
}

#[test]
fn a_fact_that_is_no_plain_swap_never_becomes_one() {
    let Some(facts) = facts() else { return };
    let listing = listing(&Sandbox::new(), "");
    for fact in &facts {
        for change in entries_for(&listing, fact) {
            let is_fixed = ["rename", "reuse", "rename-label"]
                .iter()
                .any(|kind| change["kind"] == *kind);
            if !is_fixed || !change["doubt"].is_null() {
                continue;
            }
            assert!(
                fact["shared_name"] != true && change["kind"] != "reuse",
                "{change:#}"
            );
            let is_filled =
                |key: &&str| !matches!(change[key].to_string().as_str(), "null" | "[]" | "{}");
            let explained = [
                "matchers",
                "added_labels",
                "split_labels",
                "scale",
                "bucket_scale",
            ]
            .iter()
            .any(is_filled)
                || !fact["new_label"].is_null();
            assert!(fact["drop_in"] != false || explained, "{change:#}");
        }
    }
}
