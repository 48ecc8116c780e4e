//! Prometheus's own verdicts on thousands of queries, against those of the binary.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::support::Sandbox;
use crate::{FIRST_RULE_LINE, assert_no_faults, json_lines, references, report, rule_file};

#[derive(Deserialize)]
struct Row {
    query: String,
    valid: bool,
    metrics: Option<BTreeSet<String>>,
}

fn rows(valid: bool) -> Option<Vec<Row>> {
    let mut rows: Vec<Row> = json_lines("promql.jsonl")?;
    rows.retain(|row| row.valid == valid);
    Some(rows)
}

#[test]
fn every_valid_query_parses_and_lists_its_metrics() {
    let Some(rows) = rows(true) else { return };
    let sandbox = Sandbox::new();
    sandbox.write("rules.yaml", rule_file(rows.iter().map(|row| &*row.query)));

    let report = report(&sandbox, "check");
    let refused: Vec<_> = (report.findings.iter())
        .filter(|finding| ["invalid-query", "unparsed"].contains(&&*finding.code))
        .map(|it| format!("{}: {}", rows[it.line - FIRST_RULE_LINE].query, it.message))
        .collect();
    assert_no_faults(&refused);
    assert_eq!(report.summary.queries, rows.len());

    let mut listed = vec![BTreeSet::new(); rows.len()];
    for reference in references(&sandbox) {
        listed[reference.line - FIRST_RULE_LINE].insert(reference.metric);
    }
    let differing: Vec<_> = (rows.iter().zip(&listed))
        .filter(|(row, listed)| row.metrics.as_ref().is_some_and(|it| it != *listed))
        .map(|(row, listed)| format!("{}: {listed:?}", row.query))
        .collect();
    assert_no_faults(&differing);
    let compared = rows.iter().filter(|row| row.metrics.is_some()).count();
    println!(
        "valid queries: {} parse, {compared} with their metrics compared",
        rows.len()
    );
}

#[test]
fn invalid_queries_are_reported() {
    let Some(rows) = rows(false) else { return };
    // A file each, as one query that looks like a template would excuse its neighbours.
    let sandbox = Sandbox::new();
    for (index, row) in rows.iter().enumerate() {
        sandbox.write(format!("{index}.yaml"), rule_file([&*row.query]));
    }
    let findings = report(&sandbox, "check").findings;
    let mut reported = 0;
    for (index, row) in rows.iter().enumerate() {
        let codes: Vec<_> = (findings.iter())
            .filter(|finding| finding.path == format!("{index}.yaml"))
            .map(|finding| &*finding.code)
            .collect();
        if codes.contains(&"invalid-query") {
            reported += 1;
        } else {
            println!("not invalid-query: {:?} gives {codes:?}", row.query);
        }
    }
    println!("invalid queries: {reported} of {} reported", rows.len());
    assert!(reported >= 130);
}
