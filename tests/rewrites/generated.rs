//! Promise 3 over generated queries that group on, join on and rewrite the labels that change.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::fleet::{Fleet, Stage, agree};
use crate::{BRIDGE, REPLACE, fix_all, samples};

const QUERIES: usize = 500;

fn query(
    selectors: &'static [&'static str],
    labels: &'static [&'static str],
) -> impl Strategy<Value = String> {
    const FRAMES: &[&str] = &[
        "X",
        "X",
        "rate(X[5m])",
        "last_over_time(X[5m])",
        "changes(X[5m])",
        "absent(X)",
    ];
    const SHAPES: &[&str] = &[
        "sum(X)",
        "sum by (LIST) (X)",
        "count by (LIST) (X)",
        "sum without (LIST) (X)",
        "max without (LIST) (X)",
        "(X > 103.3)",
        "max_over_time(X[10m:1m])",
        "(X or vector(0))",
        r#"label_replace(X, "TO", "$1", "FROM", "(.+)")"#,
        r#"label_replace(X, "TO", "hit", "FROM", "a|p|web")"#,
        r#"label_join(X, "TO", "-", "i", "FROM")"#,
        r#"count_values without (LIST) ("TO", round(X))"#,
        "(X / Y)",
        "(X or Y)",
        "(X and on(LIST) Y)",
        "(X unless ignoring(LIST) Y)",
        "(X * on(i) group_left(TO) max by (i, TO) (Y))",
    ];
    let leaf = (select(selectors), select(FRAMES))
        .prop_map(|(selector, frame)| frame.replace('X', selector));
    leaf.prop_recursive(3, 6, 2, move |inner| {
        let words = (subsequence(labels, 1..=3), select(labels), select(labels));
        (select(SHAPES), inner.clone(), inner, words).prop_map(
            |(shape, left, right, (list, to, from))| {
                shape
                    .replace("LIST", &list.join(", "))
                    .replace("TO", to)
                    .replace("FROM", from)
                    .replace('X', &left)
                    .replace('Y', &right)
            },
        )
    })
}

/// Where safe fixes leave no finding, the query gives at `stages` what the original gives at `home`.
fn assert_kept(fleet: &Fleet, queries: &[String], home: Stage, versions: &str, stages: &[Stage]) {
    let (fixed, findings) = fix_all(queries, versions);
    let reported: BTreeSet<_> = findings.iter().map(|it| it["rule"].as_str()).collect();
    let (mut compared, mut faults) = (0, Vec::new());
    for (number, (query, fixed)) in queries.iter().zip(&fixed).enumerate() {
        let expected = fleet.answer(home, query);
        if reported.contains(&Some(&*format!("Alert{number}"))) || expected.is_err() {
            continue;
        }
        compared += 1;
        faults.extend(stages.iter().find_map(|stage| {
            let answer = fleet.answer(*stage, fixed);
            (!agree(&expected, &answer))
                .then(|| format!("{query}\n  {fixed}\n  {stage:?}: {answer:?}, not {expected:?}"))
        }));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(compared >= QUERIES / 10, "only {compared} were all clear");
}

#[test]
fn what_safe_fixes_leave_all_clear_gives_the_original_result() {
    let Some(fleet) = Fleet::start() else { return };
    let old = [
        query(
            &["hpa_now", r#"hpa_max{hpa="web"}"#, "first", "other"],
            &["i", "hpa", "scaler"],
        )
        .boxed(),
        query(
            &["cpu_cores", "whole", "time_ms", "other"],
            &["i", "resource", "unit", "part"],
        )
        .boxed(),
    ];
    for queries in old.map(|strategy| samples(strategy, QUERIES)) {
        assert_kept(&fleet, &queries, Stage::OldOnly, REPLACE, &[Stage::NewOnly]);
        assert_kept(&fleet, &queries, Stage::OldOnly, BRIDGE, &Stage::STEADY);
    }
    let early = query(
        &[r#"requests{resource="cpu"}"#, "scaler_now", "third"],
        &["i", "resource", "unit", "scaler"],
    );
    let queries = samples(early, QUERIES);
    assert_kept(&fleet, &queries, Stage::NewOnly, BRIDGE, &Stage::STEADY);
}
