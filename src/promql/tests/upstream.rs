//! Prometheus's own verdicts on thousands of queries, where that file is at hand.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::promql::{Ast, Dialect, MatchOp, parse};

#[derive(serde::Deserialize)]
struct Row {
    query: String,
    valid: bool,
    metrics: Option<BTreeSet<String>>,
}

fn metrics(ast: &Ast) -> BTreeSet<String> {
    let names = ast.selectors().flat_map(|(_, selector)| {
        let on_name = selector
            .matchers
            .iter()
            .filter(|matcher| matcher.label.text == "__name__" && matcher.op == MatchOp::Equal);
        selector
            .name
            .iter()
            .chain(on_name.map(|matcher| &matcher.value))
    });
    names.map(|name| name.text.to_string()).collect()
}

fn agrees(row: &Row, dialect: Dialect) -> bool {
    match parse(&row.query, &[], dialect) {
        Ok(readings) => {
            super::assert_well_formed(&row.query, &readings[0]);
            row.valid
                && row
                    .metrics
                    .as_ref()
                    .is_none_or(|expected| *expected == metrics(&readings[0]))
        }
        Err(_) => !row.valid,
    }
}

#[test]
fn verdicts_and_names_agree_with_prometheus() {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let shared = std::env::var_os("SHARED_DIR").map_or_else(beside, PathBuf::from);
    let Ok(rows) = std::fs::read_to_string(shared.join("promql.jsonl")) else {
        eprintln!("skipped: no promql.jsonl in {}", shared.display());
        return;
    };
    let rows = rows
        .lines()
        .map(|line| serde_json::from_str::<Row>(line).unwrap());
    let differing: Vec<_> = rows
        .filter(|row| {
            !agrees(row, Dialect::PromQl) || (row.valid && !agrees(row, Dialect::MetricsQl))
        })
        .map(|row| (row.valid, row.query))
        .collect();
    assert_eq!(differing, []);
}
