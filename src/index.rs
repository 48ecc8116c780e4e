//! What spans files: who records and who reads each name.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::finding::{Finding, OwnerKind, Safety};

/// A metric name reduced to a hash, which keeps the index of a large repository small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameId(u64);

impl NameId {
    pub fn of(name: &str) -> Self {
        Self(FxBuildHasher.hash_one(name))
    }

    /// Stands for one label of one metric.
    pub fn of_label(metric: &str, label: &str) -> Self {
        Self::of(&format!("{metric}{{{label}}}"))
    }
}

/// What one file adds to the index.
#[derive(Debug, Default)]
pub struct Entries {
    pub rules: Vec<Rule>,
    /// For each changed name that a rule reads, how `fix` would deal with it.
    pub treatments: Vec<(NameId, Treatment)>,
    /// By recorded name.
    pub lost_labels: Vec<(NameId, LostLabel)>,
}

/// A label that a recorded series loses, and the metric that it came from.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LostLabel {
    pub label: Box<str>,
    pub metric: Box<str>,
}

#[derive(Debug)]
pub struct Rule {
    pub name: Box<str>,
    pub records: bool,
    pub reads: Box<[NameId]>,
    /// The successors of what it reads: it reads them once it is fixed.
    pub will_read: Box<[NameId]>,
}

/// What rules do with an old name; the greatest decides for the unit tests that feed them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Treatment {
    /// They go on reading it, beside its successor.
    Kept,
    Replaced(Safety),
}

/// The names that the checks of one file looked up.
#[derive(Debug, Default)]
pub struct Questions {
    pub recorded: Vec<NameId>,
    pub treated: Vec<NameId>,
    pub labeled: Vec<NameId>,
}

#[derive(Debug, Default)]
pub struct Index {
    paths: Vec<Box<str>>,
    /// Each with its position in `paths`.
    rules: Vec<(usize, Rule)>,
    recorders: FxHashMap<NameId, Vec<usize>>,
    treatments: FxHashMap<NameId, Treatment>,
    lost_labels: FxHashMap<NameId, BTreeSet<LostLabel>>,
    readers: OnceLock<FxHashMap<NameId, Vec<usize>>>,
}

impl Index {
    pub fn add(&mut self, path: &str, entries: Entries) {
        for rule in entries.rules {
            if rule.records {
                self.recorders
                    .entry(NameId::of(&rule.name))
                    .or_default()
                    .push(self.rules.len());
            }
            self.rules.push((self.paths.len(), rule));
        }
        for (name, treatment) in entries.treatments {
            let worst = self.treatments.entry(name).or_insert(treatment);
            *worst = treatment.max(*worst);
        }
        for (name, lost) in entries.lost_labels {
            self.lost_labels.entry(name).or_default().insert(lost);
        }
        self.paths.push(path.into());
        self.readers.take();
    }

    /// Whether a file that was checked against an empty index has to be checked again.
    pub fn changes_answers(&self, questions: &Questions) -> bool {
        questions
            .recorded
            .iter()
            .any(|name| self.recorders.contains_key(name))
            || questions
                .treated
                .iter()
                .any(|name| self.treatments.contains_key(name))
            || questions
                .labeled
                .iter()
                .any(|name| self.lost_labels.contains_key(name))
    }

    /// The file with a rule that records `name` from something other than that name alone.
    pub fn recorded_in(&self, name: NameId) -> Option<&str> {
        let mut recorders = self.recorders_of(name);
        let (path, _) = recorders.find(|(_, rule)| {
            rule.reads.is_empty() || rule.reads.iter().any(|read| *read != name)
        })?;
        self.paths.get(*path).map(|path| &**path)
    }

    pub fn lost_labels(&self, name: NameId) -> impl Iterator<Item = &LostLabel> + use<'_> {
        self.lost_labels.get(&name).into_iter().flatten()
    }

    pub fn treatment(&self, name: NameId) -> Option<Treatment> {
        self.treatments.get(&name).copied()
    }

    /// Whether `name` is recorded from `source`, through any number of rules, now or once all are fixed.
    pub fn derives_from(&self, name: NameId, source: NameId) -> bool {
        let mut seen = FxHashSet::from_iter([name]);
        let mut pending = vec![name];
        while let Some(current) = pending.pop() {
            if current == source {
                return true;
            }
            for (_, rule) in self.recorders_of(current) {
                pending.extend(
                    rule.reads
                        .iter()
                        .chain(&rule.will_read)
                        .filter(|read| seen.insert(**read)),
                );
            }
        }
        false
    }

    /// Names the alerts behind each finding in a recording rule.
    pub fn add_impact(&self, findings: &mut [Finding]) {
        let mut known: FxHashMap<NameId, Vec<String>> = FxHashMap::default();
        for finding in findings {
            if let Some(owner) = finding
                .owner
                .as_ref()
                .filter(|owner| owner.kind == OwnerKind::Record)
            {
                let name = NameId::of(&owner.name);
                finding.dependent_alerts = known
                    .entry(name)
                    .or_insert_with(|| self.alerts_behind(name))
                    .clone();
            }
        }
    }

    fn recorders_of(&self, name: NameId) -> impl Iterator<Item = &(usize, Rule)> {
        self.recorders
            .get(&name)
            .into_iter()
            .flatten()
            .filter_map(|rule| self.rules.get(*rule))
    }

    fn alerts_behind(&self, name: NameId) -> Vec<String> {
        let readers = self
            .readers
            .get_or_init(|| self.readers_of_recorded_names());
        let mut alerts = BTreeSet::new();
        let mut seen = FxHashSet::from_iter([name]);
        let mut pending = vec![name];
        while let Some(current) = pending.pop() {
            for (_, rule) in readers
                .get(&current)
                .into_iter()
                .flatten()
                .filter_map(|rule| self.rules.get(*rule))
            {
                if rule.records {
                    pending.extend(Some(NameId::of(&rule.name)).filter(|name| seen.insert(*name)));
                } else {
                    alerts.insert(&*rule.name);
                }
            }
        }
        alerts.into_iter().map(str::to_owned).collect()
    }

    /// Copies of a rule, as in one folder per cluster, count once.
    fn readers_of_recorded_names(&self) -> FxHashMap<NameId, Vec<usize>> {
        let mut readers: FxHashMap<NameId, Vec<usize>> = FxHashMap::default();
        let mut seen = FxHashSet::default();
        for (position, (_, rule)) in self.rules.iter().enumerate() {
            for read in rule
                .reads
                .iter()
                .filter(|read| self.recorders.contains_key(read))
            {
                if seen.insert((*read, &rule.name, rule.records)) {
                    readers.entry(*read).or_default().push(position);
                }
            }
        }
        readers
    }
}
