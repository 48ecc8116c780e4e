//! All that happens to one name, measured against the releases of a run.

use crate::catalog::{Change, ChangeKind, Stage, Start, Successor, Version};
use crate::code::Severity;

#[derive(Debug, Default)]
pub struct History {
    pub name: String,
    /// The chain of successors, also beyond the target.
    pub hops: Vec<Hop>,
    /// How many of `hops` a query has to take to work at the target.
    pub due: usize,
    /// The removal or opt-in that the name at the end of the due hops has met by the target.
    pub ending: Option<Dated>,
    /// The name stays, but its meaning moves to the successor.
    pub reuse: Option<Hop>,
    /// Label changes of this name, its due successors and its predecessors.
    pub labels: Vec<LabelChange>,
    /// The hops that lead to this name.
    pub origins: Vec<Hop>,
}

impl History {
    /// Of a name to which nothing happens.
    pub fn of(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    pub fn due_hops(&self) -> &[Hop] {
        self.hops.get(..self.due).unwrap_or_default()
    }

    /// False for most names in most runs: a successor that every running release has.
    pub fn matters(&self) -> bool {
        let is_settled = self.hops.is_empty() && self.ending.is_none() && self.reuse.is_none();
        !(is_settled && self.labels.is_empty() && self.arrival_after_start().is_none())
    }

    /// The removal that ends the chain, unless a successor is still there to be used.
    pub fn removal(&self) -> Option<&Dated> {
        let ending = self.ending.as_ref()?;
        let final_word = self.due == 0 || ending.status() == Status::Gone;
        (ending.change.kind == ChangeKind::Removed && final_word).then_some(ending)
    }

    /// The flag that the name at the end of the due hops needs.
    pub fn opt_in(&self) -> Option<(&Dated, &str)> {
        let ending = self.ending.as_ref()?;
        match &ending.change.kind {
            ChangeKind::OptIn { flag } => Some((ending, flag)),
            _ => None,
        }
    }

    /// Where the chain ends at the target.
    pub fn successor(&self) -> Option<&str> {
        let last = self
            .due_hops()
            .last()
            .filter(|_| self.removal().is_none())?;
        Some(&last.to.name)
    }

    /// The change that takes this very name away.
    pub fn departure(&self) -> Option<&Dated> {
        self.due_hops()
            .first()
            .map(|hop| &hop.dated)
            .or_else(|| self.removal())
    }

    /// How many hops lead to `name`.
    pub fn distance_to(&self, name: &str) -> Option<usize> {
        self.hops
            .iter()
            .position(|hop| hop.to.name == name)
            .map(|index| index + 1)
    }

    /// The hop that first brought this name, if that is after the known oldest release.
    pub fn arrival_after_start(&self) -> Option<&Hop> {
        let first = self.origins.iter().min_by_key(|hop| hop.since)?;
        let dated = first.to.since.is_some() || first.dated.change.user_defined;
        (dated && first.dated.stage.from.is_some() && !first.is_ready()).then_some(first)
    }

    /// The due hops whose successors are needed to cover every release of the run, oldest first.
    /// Each is given as the number of hops that lead to it.
    pub fn needed_successors(&self, ready: impl Fn(&Hop) -> bool) -> Vec<usize> {
        let hops = self.due_hops();
        let mut needed = Vec::new();
        let mut count = hops.len();
        while let Some(hop) = count.checked_sub(1).and_then(|index| hops.get(index)) {
            needed.push(count);
            if ready(hop) {
                break;
            }
            // The oldest name that lasts until this one arrives makes those between them needless.
            let lasts = |older: &Hop| {
                older
                    .dated
                    .change
                    .gone_in
                    .is_none_or(|gone| gone >= hop.since)
            };
            let dated = hop.since != Version::ALWAYS;
            count = hops
                .iter()
                .take(count)
                .position(lasts)
                .filter(|_| dated)
                .unwrap_or(count - 1);
        }
        needed.reverse();
        needed
    }
}

/// A change with the releases that its component is checked for.
#[derive(Clone, Debug)]
pub struct Dated {
    pub change: Change,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    NotYet,
    Deprecated,
    Gone,
}

impl Dated {
    pub fn status(&self) -> Status {
        let reached = |release: Option<Version>| release.is_some_and(|it| it <= self.stage.target);
        if reached(self.change.gone_in) {
            Status::Gone
        } else if reached(self.change.deprecated_in) {
            Status::Deprecated
        } else {
            Status::NotYet
        }
    }

    pub fn severity(&self) -> Severity {
        if self.status() == Status::Gone {
            Severity::Error
        } else {
            Severity::Warning
        }
    }

    /// The release to name in a finding.
    pub fn release(&self) -> Option<Version> {
        self.change
            .gone_in
            .or(self.change.deprecated_in)
            .filter(|it| *it != Version::ALWAYS)
    }

    /// Whether this very upgrade brings the change, as opposed to one long past.
    pub fn is_crossed(&self) -> bool {
        let Some(gone) = self
            .change
            .gone_in
            .filter(|gone| *gone <= self.stage.target)
        else {
            return false;
        };
        match self.stage.from {
            _ if gone == Version::ALWAYS => true,
            Some(start) => start.version() < gone,
            None => gone.minor_release() == self.stage.target.minor_release(),
        }
    }

    /// Whether the user has said that every running release is at least `release`.
    pub fn is_promised(&self, release: Version) -> bool {
        matches!(self.stage.from, Some(Start::Given(from)) if release <= from)
    }

    /// Whether some running release is known to be older than `release`, and the target is not.
    pub fn spans(&self, release: Version) -> bool {
        self.stage.oldest() < release && release <= self.stage.target
    }
}

/// One step from a name to its successor.
#[derive(Clone, Debug)]
pub struct Hop {
    pub dated: Dated,
    pub to: Successor,
    /// The first release that is sure to have the successor.
    pub since: Version,
    /// The labels that the successor spells differently, old and new.
    pub renamed_labels: Vec<(String, String)>,
    /// The labels that the successor lacks.
    pub dropped_labels: Vec<String>,
}

impl Hop {
    /// Whether the oldest running release has the successor.
    pub fn is_ready(&self) -> bool {
        self.since <= self.dated.stage.oldest()
    }

    /// Whether the target is the first release with the successor, and nothing is known of what still runs.
    pub fn may_be_early(&self) -> bool {
        let stage = self.dated.stage;
        stage.from.is_none()
            && self.since != Version::ALWAYS
            && self.since.minor_release() == stage.target.minor_release()
    }

    /// Why no rewrite across this hop can be right, as a lower-case clause.
    pub fn obstacle(&self) -> Option<String> {
        (!self.to.rewritable)
            .then(|| format!("`{}` is not a like-for-like successor", self.to.name))
    }

    /// Whether swapping the name is all that it takes.
    pub fn is_swap(&self) -> bool {
        self.to.rewritable
            && !self.is_scaled()
            && self.gained_labels().next().is_none()
            && self.renamed_labels.is_empty()
    }

    pub fn is_scaled(&self) -> bool {
        self.to.scale.is_some() || self.to.bucket_scale.is_some()
    }

    /// The labels that only the successor has.
    pub fn gained_labels(&self) -> impl Iterator<Item = &String> {
        let matched = self.to.matchers.iter().map(|(label, _)| label);
        matched
            .chain(&self.to.added_labels)
            .chain(&self.to.split_labels)
    }
}

#[derive(Clone, Debug)]
pub struct LabelChange {
    pub dated: Dated,
    pub tie: Tie,
}

/// How a label change relates to the changes of name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// It has its own date.
    Free,
    /// It comes with the successor of this hop.
    Hop(usize),
    /// It came with the name that the query already uses.
    Past,
}

impl LabelChange {
    pub fn label(&self) -> &str {
        label_of(&self.dated.change).unwrap_or_default()
    }

    /// The new label and the first release that has it.
    pub fn rename(&self) -> Option<(&str, Version)> {
        match &self.dated.change.kind {
            ChangeKind::LabelRenamed {
                new_label, since, ..
            } => Some((new_label, *since)),
            _ => None,
        }
    }

    pub fn is_due(&self) -> bool {
        self.tie != Tie::Free || self.dated.status() != Status::NotYet
    }

    /// Whether the oldest running release has the new label.
    pub fn is_ready(&self) -> bool {
        self.rename()
            .is_some_and(|(_, since)| since <= self.dated.stage.oldest())
    }
}

pub(super) fn label_of(change: &Change) -> Option<&str> {
    match &change.kind {
        ChangeKind::LabelRenamed { label, .. }
        | ChangeKind::LabelRemoved { label }
        | ChangeKind::LabelValues { label, .. } => Some(label),
        _ => None,
    }
}
