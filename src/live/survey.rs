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

impl Survey {
    /// Whole sentences on what a reader would not expect of the answers about `asked`.
    pub fn caveats(&self, asked: &BTreeSet<String>) -> Vec<String> {
        let Scope::Window { end, length } = self.scope else {
            return Vec::new();
        };
        let mut caveats = Vec::new();
        if end
            .elapsed()
            .is_ok_and(|age| age.as_secs() > length.seconds())
        {
            caveats.push(format!(
                "The answers are as of {}.",
                humantime::format_rfc3339_seconds(end)
            ));
        }
        if self.recent_names.is_empty() {
            caveats.push(
                "A server has no current metrics at all; check its URL and the tenant.".to_owned(),
            );
        }
        let mut opaque = asked.iter().filter(|name| {
            matches!(
                self.metrics.get(*name),
                Some(Metric::Alive { labels: None })
            )
        });
        if let Some(first) = opaque.next() {
            let others = match opaque.count() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            caveats.push(format!(
                "The labels of `{}`{others} could not be listed, and were not checked.",
                first.escape_debug()
            ));
        }
        caveats
    }
}

impl Scope {
    /// False for the series that Prometheus adds to a scrape, which no target exposes.
    pub fn can_show(self, metric: &str) -> bool {
        matches!(self, Self::Window { .. }) || !(metric == "up" || metric.starts_with("scrape_"))
    }
}
