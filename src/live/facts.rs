//! The merged answers of all servers and snapshots.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use super::survey::{Labels, Metric, Scope, Survey};

/// Whether a metric has samples. Of two answers, the greater is the one that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    NeverSeen,
    Vanished { last_seen: SystemTime },
    Alive,
}

/// What is known about the metrics that were asked about. Alive on any server is alive.
#[derive(Debug)]
pub struct Facts {
    presence: BTreeMap<String, Presence>,
    labels: BTreeMap<String, BTreeSet<String>>,
    live_names: BTreeSet<String>,
    scopes: BTreeSet<String>,
    caveats: Vec<String>,
    pub(super) builds: BTreeSet<Labels>,
}

impl Facts {
    /// Keeps to `asked`, so that a snapshot, which knows more, gives the same facts as its server.
    pub fn merge(surveys: &[Survey], asked: &BTreeSet<String>) -> Self {
        let presence: BTreeMap<_, _> = asked
            .iter()
            .filter_map(|name| Some((name.clone(), best_presence(surveys, name)?)))
            .collect();
        let alive = || {
            presence
                .iter()
                .filter(|(_, presence)| **presence == Presence::Alive)
                .map(|(name, _)| name)
        };
        let labels = alive()
            .filter_map(|name| Some((name.clone(), all_labels(surveys, name)?)))
            .collect();
        let listed = surveys.iter().flat_map(|survey| &survey.recent_names);
        let live_names = listed
            .filter(|name| !asked.contains(*name))
            .chain(alive())
            .cloned()
            .collect();
        Self {
            labels,
            live_names,
            presence,
            caveats: surveys
                .iter()
                .flat_map(|survey| survey.caveats(asked))
                .collect(),
            scopes: surveys.iter().map(|survey| phrase(survey.scope)).collect(),
            builds: surveys
                .iter()
                .flat_map(|survey| &survey.builds)
                .cloned()
                .collect(),
        }
    }

    /// `None` if the metric was not asked about.
    pub fn presence(&self, metric: &str) -> Option<Presence> {
        self.presence.get(metric).copied()
    }

    /// The label names of a live metric, without `__name__`; `None` unless all are known.
    pub fn labels(&self, metric: &str) -> Option<&BTreeSet<String>> {
        self.labels.get(metric)
    }

    /// Names to suggest in place of a missing one.
    pub fn live_names(&self) -> impl Iterator<Item = &str> {
        self.live_names.iter().map(String::as_str)
    }

    /// Whole sentences on what limits these answers.
    pub(super) fn caveats(&self) -> &[String] {
        &self.caveats
    }

    /// Completes "no samples …", as in "in the last 7d".
    pub fn scope(&self) -> String {
        Vec::from_iter(self.scopes.iter().map(String::as_str)).join(" or ")
    }
}

fn best_presence(surveys: &[Survey], name: &str) -> Option<Presence> {
    let answers = surveys
        .iter()
        .filter_map(|survey| match survey.metrics.get(name) {
            Some(Metric::Alive { .. }) => Some(Presence::Alive),
            Some(&Metric::Vanished { last_seen }) => Some(Presence::Vanished { last_seen }),
            None => survey.scope.can_show(name).then_some(Presence::NeverSeen),
        });
    answers.max()
}

fn all_labels(surveys: &[Survey], name: &str) -> Option<BTreeSet<String>> {
    let mut all = BTreeSet::new();
    for survey in surveys {
        if let Some(Metric::Alive { labels }) = survey.metrics.get(name) {
            all.extend(labels.as_ref()?.iter().cloned());
        }
    }
    Some(all)
}

fn phrase(scope: Scope) -> String {
    match scope {
        Scope::Window { length, .. } => format!("in the last {length}"),
        Scope::Scrape => "in the scrape".to_owned(),
    }
}
