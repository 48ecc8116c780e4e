//! Laws of bridging, over generated queries.

use proptest::prelude::*;
use proptest::sample::select;

use crate::{BRIDGE, CLEAN_UP, REPLACE, fixed, samples};

const QUERIES: usize = 1500;

/// A query and how tightly it binds, so that it gets only the parentheses that it needs.
#[derive(Clone, Debug)]
struct Generated(String, u8);

const ATOM: u8 = 9;

impl Generated {
    fn at(&self, precedence: u8) -> String {
        if self.1 < precedence {
            format!("({})", self.0)
        } else {
            self.0.clone()
        }
    }
}

fn leaf(names: &'static [&'static str]) -> impl Strategy<Value = Generated> {
    let matchers = select(
        &[
            "",
            "{code=\"500\"}",
            "{i=~\"a|b\", code!=\"\"}",
            "{\n  code=\"200\" # why\n}",
        ][..],
    );
    let frames = select(
        &[
            "S",
            "S",
            "S offset 5m",
            "S @ end()",
            "rate(S[5m])",
            "last_over_time(S[5m] offset 1m)",
            "absent(S)",
            "absent_over_time(S[5m])",
            "timestamp(S)",
            "quantile_over_time(0.9, S[5m])",
        ][..],
    );
    (select(names), matchers, frames).prop_map(|(name, matchers, frame)| {
        Generated(frame.replace('S', &format!("{name}{matchers}")), ATOM)
    })
}

fn query(names: &'static [&'static str]) -> impl Strategy<Value = String> {
    let operators = [
        ("or", 1),
        ("or on(i)", 1),
        ("and", 2),
        ("unless on(i)", 2),
        (">", 3),
        ("== bool", 3),
        ("-", 4),
        ("/", 5),
        ("* on(i) group_right(team)", 5),
    ];
    let calls = [
        "sum(X)",
        "sum by (i) (X)",
        "max(X) without (i)",
        "topk(3, X)",
        "abs(\n  X\n)",
        "absent(-X)",
        "clamp_min(X, 0)",
    ];
    let tree = leaf(names).prop_recursive(4, 12, 2, move |inner| {
        prop_oneof![
            3 => (inner.clone(), select(operators.to_vec()), inner.clone())
                .prop_map(|(left, (op, level), right)| Generated(format!("{} {op} {}", left.at(level), right.at(level + 1)), level)),
            2 => (inner.clone(), select(calls.to_vec())).prop_map(|(inner, call)| {
                Generated(call.replace('X', &inner.at(if call.contains("-X") { 6 } else { 0 })), ATOM)
            }),
            1 => inner.clone().prop_map(|inner| Generated(format!("{} > 5", inner.at(3)), 3)),
            1 => inner.clone().prop_map(|inner| Generated(format!("{} ^ 2", inner.at(7)), 6)),
            1 => inner.clone().prop_map(|inner| Generated(format!("-{}", inner.at(6)), 5)),
            1 => inner.clone().prop_map(|inner| Generated(format!("max_over_time({}[10m:1m])", inner.at(ATOM)), ATOM)),
            1 => (inner, leaf(names)).prop_map(|(left, right)| Generated(format!("{} + on(i) group_left {}", left.at(4), right.0), 4)),
        ]
    });
    tree.prop_map(|generated| generated.0)
}

fn assert_laws(names: &'static [&'static str]) {
    let queries = samples(query(names), QUERIES);
    let bridged = fixed(&queries, BRIDGE);
    let (again, cleaned, replaced) = (
        fixed(&bridged, BRIDGE),
        fixed(&bridged, CLEAN_UP),
        fixed(&queries, REPLACE),
    );
    let mut faults: Vec<_> = (0..QUERIES)
        .filter(|&n| again[n] != bridged[n] || cleaned[n] != replaced[n])
        .collect();
    faults.sort_by_key(|&n| queries[n].len());
    if let Some(&n) = faults.first() {
        let steps = [
            &queries[n],
            &bridged[n],
            &again[n],
            &cleaned[n],
            &replaced[n],
        ];
        panic!(
            "{} faults; the query, bridged, bridged again, cleaned up and replaced: {steps:#?}",
            faults.len()
        );
    }
    let file: String = bridged
        .iter()
        .map(|query| format!("---\n{}", crate::support::alert_file(query)))
        .collect();
    let report = crate::shop()
        .pipe(&format!("check - --format concise {BRIDGE}"), file)
        .exits(0);
    assert!(!report.stdout.contains("[unparsed]"), "{}", report.stdout);
}

#[test]
fn bridges_parse_settle_and_clean_up_to_the_plain_replacement() {
    assert_laws(&["old", "old2", "first", "other"]);
}

#[test]
fn so_do_bridges_with_a_matcher_a_scale_or_a_renamed_label() {
    assert_laws(&["cpu_cores", "time_ms", "hpa_now", "hpa_max", "old"]);
}
