//! The snapshot file: surveys as versioned JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::detect::VersionLabels;
use super::survey::{Labels, Metric, Scope, Survey};
use super::{Lookback, scrape};

const FORMAT: u64 = 1;

#[derive(Deserialize)]
struct Head {
    format: u64,
}

#[derive(Deserialize, Serialize)]
struct Snapshot {
    format: u64,
    servers: Vec<Saved>,
}

/// One server, without its address.
#[derive(Deserialize, Serialize)]
struct Saved {
    taken: Time,
    lookback: Lookback,
    builds: BTreeSet<Labels>,
    alive: BTreeMap<String, Option<BTreeSet<String>>>,
    vanished: BTreeMap<String, Time>,
    recent_names: BTreeSet<String>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
struct Time(SystemTime);

impl TryFrom<String> for Time {
    type Error = humantime::TimestampError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        humantime::parse_rfc3339(&text).map(Self)
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        humantime::format_rfc3339_seconds(time.0).to_string()
    }
}

/// `surveys` are of servers, and cover all of their names.
pub fn write(surveys: Vec<Survey>) -> Result<String, String> {
    let snapshot = Snapshot {
        format: FORMAT,
        servers: surveys.into_iter().filter_map(Saved::of).collect(),
    };
    let text = serde_json::to_string_pretty(&snapshot)
        .map_err(|error| format!("cannot write the snapshot: {error}"))?;
    Ok(text + "\n")
}

/// Reads a snapshot or a raw scrape. A `lookback` can shorten a snapshot's own, not lengthen it.
pub fn read(
    path: &Path,
    lookback: Option<Lookback>,
    versions: &VersionLabels,
) -> Result<Vec<Survey>, String> {
    let text = std::fs::read_to_string(path)
        .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let text = text.trim_start_matches('\u{feff}');
    let surveys = if text.trim_start().starts_with('{') {
        // A scrape starts so too, if its first name is quoted.
        parse(text, lookback).or_else(|error| {
            scrape::survey(text, versions)
                .map(|survey| vec![survey])
                .map_err(|_| error)
        })
    } else {
        scrape::survey(text, versions).map(|survey| vec![survey])
    };
    surveys.map_err(|cause| format!("{}: {cause}", path.display()))
}

fn parse(text: &str, lookback: Option<Lookback>) -> Result<Vec<Survey>, String> {
    let broken = |error| format!("not a snapshot: {error}");
    let Head { format } = serde_json::from_str(text).map_err(broken)?;
    if format != FORMAT {
        return Err(format!(
            "the snapshot has format {format}, and this promshift reads format {FORMAT}; upgrade promshift"
        ));
    }
    let snapshot: Snapshot = serde_json::from_str(text).map_err(broken)?;
    if snapshot.servers.is_empty() {
        return Err("the snapshot holds no server".to_owned());
    }
    Ok(snapshot
        .servers
        .into_iter()
        .map(|saved| saved.into_survey(lookback))
        .collect())
}

impl Saved {
    fn of(survey: Survey) -> Option<Self> {
        let Scope::Window { end, length } = survey.scope else {
            return None;
        };
        let (mut alive, mut vanished) = (BTreeMap::new(), BTreeMap::new());
        for (name, metric) in survey.metrics {
            match metric {
                Metric::Alive { labels } => alive.extend([(name, labels)]),
                Metric::Vanished { last_seen } => vanished.extend([(name, Time(last_seen))]),
            }
        }
        Some(Self {
            taken: Time(end),
            lookback: length,
            builds: survey.builds,
            alive,
            vanished,
            recent_names: survey.recent_names,
        })
    }

    fn into_survey(self, lookback: Option<Lookback>) -> Survey {
        // What is alive was judged over an hour, and cannot be judged again over less.
        let lookback = lookback.map(|given| given.max(Lookback::ALIVE));
        let (end, length) = (
            self.taken.0,
            lookback.map_or(self.lookback, |given| given.min(self.lookback)),
        );
        let in_window = |time: &Time| {
            end.duration_since(time.0).unwrap_or_default().as_secs() <= length.seconds()
        };
        let vanished = self
            .vanished
            .into_iter()
            .filter(|(_, time)| in_window(time));
        let vanished =
            vanished.map(|(name, Time(last_seen))| (name, Metric::Vanished { last_seen }));
        let alive = self
            .alive
            .into_iter()
            .map(|(name, labels)| (name, Metric::Alive { labels }));
        Survey {
            scope: Scope::Window { end, length },
            metrics: vanished.chain(alive).collect(),
            recent_names: self.recent_names,
            builds: self.builds,
        }
    }
}
