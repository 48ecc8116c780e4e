//! When metrics that are not alive had their last sample: first the hour, then the second.

use std::collections::BTreeMap;

use super::batch::ask_in_batches;
use super::{TAG, Window, syntax, unasked};
use crate::live::Server;
use crate::live::error::Error;
use crate::live::lookback::HOUR;

/// How long a selector still sees a sample, so how far past the hour the search must reach.
const STALENESS: u64 = 300;

/// A metric, and the end of the hour that holds its last sample.
type LastHour = (String, u64);

/// Those of `names` that have a sample in the window, with the time of the last.
pub fn vanished(
    server: &Server,
    names: &[&str],
    window: Window,
) -> Result<BTreeMap<String, u64>, Error> {
    if window.start() == window.alive_start() {
        return Ok(BTreeMap::new());
    }
    let hours = ask_in_batches(
        names,
        |_, name| syntax::length_in_latest(name),
        |batch| last_hours(server, batch, window),
    )?;
    let length =
        |_: Option<&LastHour>, hour: &LastHour| term(999, hour, window).len() + " or ".len();
    let times = ask_in_batches(&hours, length, |batch| last_times(server, batch, window))?;
    Ok(times
        .into_iter()
        .filter(|(_, time)| *time >= window.start())
        .collect())
}

/// Steps are on the hour, as query frontends would move them there. What follows the last step is
/// within the hour that was found to have no samples.
fn last_hours(server: &Server, names: &[&str], window: Window) -> Result<Vec<LastHour>, Error> {
    let query = format!(
        "count by(__name__)({})",
        syntax::latest(names.iter().copied(), HOUR)
    );
    let (first, last) = (
        window.start().next_multiple_of(HOUR),
        window.end / HOUR * HOUR,
    );
    let result = server.query_range(&query, first.min(last), last, HOUR)?;
    let hours = result
        .into_iter()
        .map(|mut series| Some((series.labels.remove("__name__")?, series.last_step()?)));
    hours.collect::<Option<_>>().ok_or_else(unasked)
}

/// `timestamp` tells a sample's time only for a bare selector of one metric.
fn term(index: usize, (name, hour_end): &LastHour, window: Window) -> String {
    let offset = window.end.saturating_sub(hour_end + STALENESS).max(1);
    let times = format!(
        "timestamp({})[{}s:1m] offset {offset}s",
        syntax::selector(name),
        HOUR + 2 * STALENESS
    );
    format!(r#"label_replace(max(max_over_time({times})),"{TAG}","{index}","","")"#)
}

fn last_times(
    server: &Server,
    batch: &[LastHour],
    window: Window,
) -> Result<Vec<(String, u64)>, Error> {
    let terms: Vec<_> = batch
        .iter()
        .enumerate()
        .map(|(index, hour)| term(index, hour, window))
        .collect();
    let result = match server.query(&terms.join(" or "), Some(window.end)) {
        Err(Error::TooMuch(_)) if batch.len() == 1 => Vec::new(),
        result => result?,
    };
    let exact: BTreeMap<usize, u64> = result
        .iter()
        .filter_map(|series| {
            Some((
                series.labels.get(TAG)?.parse().ok()?,
                series.value_as_time()?,
            ))
        })
        .collect();
    // A series that lived between two steps of the subquery keeps its hour.
    let times = batch.iter().enumerate().map(|(index, (name, hour_end))| {
        (
            name.clone(),
            exact
                .get(&index)
                .copied()
                .unwrap_or((*hour_end).min(window.alive_start())),
        )
    });
    Ok(times.collect())
}
