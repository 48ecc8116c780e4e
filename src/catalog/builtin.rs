//! The built-in mapping files, as the tables that `build.rs` compiles them into.

use super::names::{FILTER_BITS, filter_bit};
use super::{
    Affected, Change, ChangeKind, Component, LanguageChange, LanguageKind, Successor, Version,
    VersionMetric,
};

/// One change of one series or prefix.
pub struct Row {
    pub metric: &'static str,
    /// Empty if there is none.
    pub successor: &'static str,
    /// Shared by the rows that differ only in their names.
    build: fn(&Row) -> Change,
}

impl Row {
    pub fn change(&self) -> Change {
        (self.build)(self)
    }
}

include!(concat!(env!("OUT_DIR"), "/builtin.rs"));

/// False for nearly every word that is in no row.
pub fn may_know(series: &str) -> bool {
    let bit = filter_bit(series);
    FILTER
        .get(bit / 64)
        .is_some_and(|word| word >> (bit % 64) & 1 == 1)
}

pub fn rows_of(series: &str) -> impl Iterator<Item = &'static Row> {
    let first = ROWS.partition_point(|row| row.metric < series);
    ROWS.iter()
        .skip(first)
        .take_while(move |row| row.metric == series)
}

/// The rows in which `series` takes over from a name that is gone.
pub fn rows_into(series: &str) -> impl Iterator<Item = &'static Row> {
    let row = |index: &u16| ROWS.get(usize::from(*index));
    let first =
        BY_HEIR.partition_point(|index| row(index).is_some_and(|row| row.successor < series));
    BY_HEIR
        .iter()
        .skip(first)
        .map_while(row)
        .take_while(move |row| row.successor == series)
}

// The generated code calls these, which keeps it small and quick to compile.

#[inline(never)]
fn change(
    row: &Row,
    component: &str,
    [deprecated_in, gone_in]: [Option<Version>; 2],
    [doubt, advice, source]: [Option<&str>; 3],
    kind: ChangeKind,
) -> Change {
    Change {
        component: text(component),
        user_defined: false,
        metric: text(row.metric),
        deprecated_in,
        gone_in,
        kind,
        doubt: doubt.map(text),
        advice: advice.map(text),
        source: source.map(text),
    }
}

#[inline(never)]
fn successor(
    row: &Row,
    since: Option<Version>,
    rewritable: bool,
    matchers: &[(&str, &str)],
    [added_labels, split_labels]: [&[&str]; 2],
    [scale, bucket_scale]: [Option<f64>; 2],
) -> Successor {
    Successor {
        name: text(row.successor),
        since,
        rewritable,
        matchers: pairs(matchers),
        added_labels: added_labels.iter().copied().map(text).collect(),
        split_labels: split_labels.iter().copied().map(text).collect(),
        scale,
        bucket_scale,
    }
}

#[inline(never)]
fn values(values: &[(&str, Option<&str>)]) -> Affected {
    Affected::Values(
        values
            .iter()
            .map(|(old, new)| (text(old), new.map(text)))
            .collect(),
    )
}

fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs
        .iter()
        .map(|(label, value)| (text(label), text(value)))
        .collect()
}

#[inline(never)]
fn text(text: &str) -> String {
    text.to_owned()
}
