//! What a real control plane exposes is not reported as broken at its own release.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use crate::support::{self, Sandbox};
use crate::{FIRST_RULE_LINE, Finding, assert_no_faults, report, rule_file, texts};

/// For each sample, its name alone, a selector with all its labels, and a grouping by them.
fn queries(scrape: &str) -> Vec<String> {
    let label = Regex::new(r#"(\w+)="(?:[^"\\]|\\.)*""#).unwrap();
    let samples = (scrape.lines()).filter(|line| !line.is_empty() && !line.starts_with('#'));
    samples
        .flat_map(|sample| {
            let name = sample.split(['{', ' ']).next().unwrap();
            let (matchers, labels): (Vec<_>, Vec<_>) = (label.captures_iter(sample))
                .map(|found| found.extract())
                .map(|(matcher, [label])| (matcher, label))
                .unzip();
            [
                name.to_owned(),
                format!("{name}{{{}}}", matchers.join(",")),
                format!("sum by ({}) ({name})", labels.join(",")),
            ]
        })
        .collect()
}

/// A warning may announce that a label changes in a later release.
fn is_broken_at(finding: &Finding, release: &str) -> bool {
    let numbers = |it: &str| -> Vec<u32> { it.split('.').map(|it| it.parse().unwrap()).collect() };
    let is_ahead = finding.release.as_deref().map(numbers) > Some(numbers(release));
    finding.severity == "error" || (finding.code == "changed-label" && !is_ahead)
}

#[test]
fn no_metric_or_label_is_gone_at_the_release_that_exposed_it() {
    let Some(folder) = support::shared("scrapes") else {
        return;
    };
    let mut by_release: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (path, scrape) in texts(&folder) {
        let release = path.trim_end_matches(".prom").rsplit('-').next().unwrap();
        let of_release = by_release.entry(release.to_owned()).or_default();
        of_release.extend(queries(&scrape));
    }
    let mut faults = Vec::new();
    for (release, queries) in &by_release {
        let queries: Vec<_> = queries.iter().map(String::as_str).collect();
        let sandbox = Sandbox::new();
        sandbox.write("rules.yaml", rule_file(queries.iter().copied()));
        // `--from` also catches a name that the catalog dates too late.
        let then = report(
            &sandbox,
            &format!("check --from {release} --target {release}"),
        );
        assert_eq!(then.summary.unparsed, 0);
        let wrong = then.findings.iter().filter(|it| is_broken_at(it, release));
        faults.extend(wrong.map(|finding| {
            let query = queries[finding.line - FIRST_RULE_LINE];
            format!("{release}: {query}: {}", finding.message)
        }));

        // These queries do break later, so silence above means something.
        let later = report(&sandbox, "check --target kubernetes=latest").findings;
        assert!(later.iter().any(|finding| finding.severity == "error"));
        println!("scrapes of {release}: {} queries", queries.len());
    }
    assert_no_faults(&faults);
}
