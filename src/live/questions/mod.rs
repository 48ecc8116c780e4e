//! What a server is asked, and in which order.

mod alive;
mod batch;
mod syntax;
mod vanished;

use std::collections::BTreeSet;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use self::syntax::TAG;
use super::detect::VersionLabels;
use super::error::Error;
use super::survey::{Labels, Metric, Scope, Survey};
use super::{Lookback, Server};

#[derive(Clone, Copy)]
pub enum Names<'a> {
    These(&'a BTreeSet<String>),
    All,
}

/// All questions are about the same moment, in Unix seconds.
#[derive(Clone, Copy)]
struct Window {
    end: u64,
    length: Lookback,
}

impl Window {
    fn start(self) -> u64 {
        self.end.saturating_sub(self.length.seconds())
    }

    fn alive_seconds(self) -> u64 {
        self.length.alive_seconds()
    }

    fn alive_start(self) -> u64 {
        self.end.saturating_sub(self.alive_seconds())
    }
}

pub fn survey(
    server: &Server,
    names: Names,
    lookback: Lookback,
    versions: &VersionLabels,
) -> Result<Survey, String> {
    ask(server, names, lookback, versions).map_err(|error| server.explain(&error))
}

fn ask(
    server: &Server,
    names: Names,
    length: Lookback,
    versions: &VersionLabels,
) -> Result<Survey, Error> {
    let window = Window {
        end: now(server)?,
        length,
    };
    let recent_names = server.names(window.alive_start(), window.end)?;
    // A listing only suggests: it keeps dead names, and some servers narrow its range unasked.
    let mut names = match names {
        Names::These(names) => names.clone(),
        Names::All => server
            .names(window.start(), window.end)?
            .into_iter()
            .collect(),
    };
    names.remove("");
    let alive = alive::alive(server, &names, window)?;
    let rest: Vec<_> = names
        .iter()
        .map(String::as_str)
        .filter(|name| !alive.contains_key(*name))
        .collect();
    let vanished = vanished::vanished(server, &rest, window)?;
    let alive = alive
        .into_iter()
        .map(|(name, labels)| (name, Metric::Alive { labels }));
    let vanished = vanished.into_iter().map(|(name, last)| {
        (
            name,
            Metric::Vanished {
                last_seen: time(last),
            },
        )
    });
    Ok(Survey {
        scope: Scope::Window {
            end: time(window.end),
            length,
        },
        metrics: alive.chain(vanished).collect(),
        recent_names: recent_names.into_iter().collect(),
        builds: builds(server, versions, window)?,
    })
}

/// The server's clock: by one that runs ahead, every metric would have vanished.
fn now(server: &Server) -> Result<u64, Error> {
    let result = server.query("vector(time())", None)?;
    let ours = || {
        SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .as_secs()
    };
    let theirs = result.first().and_then(|series| series.value_as_time());
    // Rounded up, so that the newest samples count.
    Ok(theirs.unwrap_or_else(ours) + 1)
}

fn builds(
    server: &Server,
    versions: &VersionLabels,
    window: Window,
) -> Result<BTreeSet<Labels>, Error> {
    let metrics: Vec<_> = versions.iter().collect();
    let term = |(name, labels): &(&String, &BTreeSet<String>)| {
        let tagged = syntax::tagged(&syntax::latest([name.as_str()], window.alive_seconds()));
        format!("group by({TAG},{})({tagged})", syntax::grouping(*labels))
    };
    let ask = |batch: &[_]| {
        server.query(
            &batch.iter().map(term).collect::<Vec<_>>().join(" or "),
            Some(window.end),
        )
    };
    let result =
        batch::ask_in_batches(&metrics, |_, metric| term(metric).len() + " or ".len(), ask)?;
    let builds = result.into_iter().map(|mut series| {
        let name = series.labels.remove(TAG).ok_or_else(unasked)?;
        series.labels.insert("__name__".to_owned(), name);
        Ok(series.labels)
    });
    builds.collect()
}

fn time(seconds: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(seconds)
}

fn unasked() -> Error {
    Error::Failed("the reply does not answer the query".to_owned())
}
