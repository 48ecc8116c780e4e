//! What one server, snapshot or scrape says.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use super::Lookback;

pub type Labels = BTreeMap<String, String>;

#[derive(Debug)]
pub struct Survey {
    pub scope: Scope,
    /// A name that was asked about and is not here was never seen.
    pub metrics: BTreeMap<String, Metric>,
    /// The server's listing of current names, which keeps a dead name for some hours.
    pub recent_names: BTreeSet<String>,
    /// The live series of the version metrics, each with its `__name__`.
    pub builds: BTreeSet<Labels>,
}

#[derive(Clone, Copy, Debug)]
pub enum Scope {
    Window { end: SystemTime, length: Lookback },
    Scrape,
}

#[derive(Debug)]
pub enum Metric {
    /// `labels` is `None` unless it is known to be complete.
    Alive {
        labels: Option<BTreeSet<String>>,
    },
    Vanished {
        last_seen: SystemTime,
    },
}

impl Scope {
    /// False for the series that Prometheus adds to a scrape, which no target exposes.
    pub fn can_show(self, metric: &str) -> bool {
        matches!(self, Self::Window { .. }) || !(metric == "up" || metric.starts_with("scrape_"))
    }
}
