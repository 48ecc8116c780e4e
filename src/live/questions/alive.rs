//! Which metrics have current samples, and with which label names.
//!
//! The API gives label names for one metric at a time, or by listing every series. So each round
//! asks for a few series of each metric, with the labels known so far aggregated away. Once fewer
//! come back than were allowed, no label is left to find. Most metrics take one or two rounds,
//! and the reply is small whatever their cardinality.

use std::collections::{BTreeMap, BTreeSet};

use super::batch::ask_in_batches;
use super::{TAG, Window, syntax};
use crate::live::Server;
use crate::live::error::Error;

const SERIES_PER_ROUND: usize = 10;
const MOST_ROUNDS: usize = 6;

/// A metric and the labels found so far. Sorts metrics with the same labels together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Search {
    known: BTreeSet<String>,
    name: String,
}

enum Outcome {
    Complete(Search),
    Unfinished(Search),
    /// Alive, but the server will not tell the labels.
    Opaque(String),
}

/// The live ones of `names`, each with its label names if all were found.
pub fn alive(
    server: &Server,
    names: &BTreeSet<String>,
    window: Window,
) -> Result<BTreeMap<String, Option<BTreeSet<String>>>, Error> {
    let mut alive = BTreeMap::new();
    let mut open: Vec<_> = names
        .iter()
        .map(|name| Search {
            known: BTreeSet::new(),
            name: name.clone(),
        })
        .collect();
    for _ in 0..MOST_ROUNDS {
        open.sort();
        let searches = std::mem::take(&mut open);
        let length = |previous: Option<&Search>, search: &Search| {
            let shares_term = previous.is_some_and(|previous| previous.known == search.known);
            let own_term = if shares_term {
                0
            } else {
                term(&search.known, &[], window).len() + " or ".len()
            };
            own_term + syntax::length_in_latest(&search.name)
        };
        for outcome in ask_in_batches(&searches, length, |batch| ask(server, batch, window))? {
            match outcome {
                Outcome::Complete(search) => alive.insert(search.name, Some(search.known)),
                Outcome::Opaque(name) => alive.insert(name, None),
                Outcome::Unfinished(search) => {
                    let name = search.name.clone();
                    open.push(search);
                    alive.insert(name, None)
                }
            };
        }
    }
    Ok(alive)
}

fn term(known: &BTreeSet<String>, searches: &[Search], window: Window) -> String {
    let latest = syntax::latest(
        searches.iter().map(|search| search.name.as_str()),
        window.alive_seconds(),
    );
    let tagged = syntax::tagged(&latest);
    format!(
        "topk by({TAG})({SERIES_PER_ROUND},group without({})({tagged}))",
        syntax::grouping(known)
    )
}

fn ask(server: &Server, batch: &[Search], window: Window) -> Result<Vec<Outcome>, Error> {
    let alike = batch.chunk_by(|a, b| a.known == b.known);
    let terms: Vec<_> = alike
        .filter_map(|alike| Some(term(&alike.first()?.known, alike, window)))
        .collect();
    let result = match server.query(&terms.join(" or "), Some(window.end)) {
        Ok(result) => result,
        Err(error) => return do_without(server, batch, window, error),
    };
    let mut found: BTreeMap<String, (usize, BTreeSet<String>)> = BTreeMap::new();
    for mut series in result {
        let name = series.labels.remove(TAG).ok_or_else(super::unasked)?;
        let (count, labels) = found.entry(name).or_default();
        *count += 1;
        labels.extend(
            series
                .labels
                .into_keys()
                .filter(|label| label != "__name__"),
        );
    }
    let outcomes = batch.iter().filter_map(|search| {
        let (count, labels) = found.get(&search.name)?;
        let search = Search {
            known: labels | &search.known,
            name: search.name.clone(),
        };
        Some(if *count < SERIES_PER_ROUND {
            Outcome::Complete(search)
        } else {
            Outcome::Unfinished(search)
        })
    });
    Ok(outcomes.collect())
}

/// Gives up on the labels where that gets round the error.
fn do_without(
    server: &Server,
    batch: &[Search],
    window: Window,
    error: Error,
) -> Result<Vec<Outcome>, Error> {
    let has_quotes = || {
        batch
            .iter()
            .flat_map(|search| &search.known)
            .any(|label| !syntax::is_plain(label))
    };
    let is_alive = match (&error, batch) {
        (Error::TooMuch(_), [huge]) => server.has_series(
            &syntax::selector(&huge.name),
            window.alive_start(),
            window.end,
        )?,
        // Only a metric that an earlier round found alive has known labels.
        (Error::Rejected(_), _) => has_quotes(),
        _ => false,
    };
    if !is_alive {
        return Err(error);
    }
    Ok(batch
        .iter()
        .map(|search| Outcome::Opaque(search.name.clone()))
        .collect())
}
