//! Builds a name's history by walking the catalog's chains.

use std::cmp::Reverse;

use super::Upgrade;
use super::history::{Dated, History, Hop, LabelChange, Status, Tie, label_of};
use crate::catalog::{Affected, ChangeKind, Successor, Version};

/// The catalog refuses cycles; this bounds the walk even so.
const LONGEST_CHAIN: usize = 64;

pub(super) fn history(upgrade: &Upgrade, name: &str) -> History {
    let mut history = History::of(name);
    history.hops = chain(upgrade, name);
    history.due = due_count(&history.hops);
    let end = history.due_hops().last().map_or(name, |hop| &hop.to.name);
    let arrived = history
        .due_hops()
        .last()
        .map_or(Version::ALWAYS, |hop| hop.since);
    history.ending = ending(upgrade, end, arrived);
    history.reuse = changes(upgrade, name).find_map(|dated| match &dated.change.kind {
        ChangeKind::Reused(to) if dated.is_crossed() => Some(hop(upgrade, to.clone(), dated)),
        _ => None,
    });
    history.origins = origins(upgrade, name);
    let labels = label_changes(upgrade, &history);
    history.labels = labels
        .iter()
        .filter(|change| !is_undone(change, &labels))
        .cloned()
        .collect();
    history
}

fn changes<'a>(upgrade: &'a Upgrade, name: &str) -> impl Iterator<Item = Dated> + use<'a> {
    upgrade
        .catalog
        .changes_of(name)
        .into_iter()
        .filter_map(|change| upgrade.date(change))
}

/// The changes that the name met after it arrived; earlier ones belong to a former bearer of the name.
fn changes_after<'a>(
    upgrade: &'a Upgrade,
    name: &str,
    arrived: Version,
) -> impl Iterator<Item = Dated> + use<'a> {
    let current = move |gone| gone >= arrived || gone == Version::ALWAYS;
    changes(upgrade, name).filter(move |dated| dated.change.gone_in.is_none_or(current))
}

fn succession(upgrade: &Upgrade, dated: Dated) -> Option<Hop> {
    match &dated.change.kind {
        ChangeKind::Succeeded(to) => Some(hop(upgrade, to.clone(), dated)),
        _ => None,
    }
}

fn origins(upgrade: &Upgrade, name: &str) -> Vec<Hop> {
    let changes = upgrade.catalog.changes_into(name).into_iter();
    changes
        .filter_map(|change| succession(upgrade, upgrade.date(change)?))
        .collect()
}

fn chain(upgrade: &Upgrade, name: &str) -> Vec<Hop> {
    let mut hops: Vec<Hop> = Vec::new();
    while hops.len() < LONGEST_CHAIN {
        let (current, arrived) = hops
            .last()
            .map_or((name, Version::ALWAYS), |hop| (&hop.to.name, hop.since));
        let next = changes_after(upgrade, current, arrived)
            .filter_map(|dated| succession(upgrade, dated))
            .min_by_key(|hop| (Reverse(hop.dated.status()), !hop.to.rewritable));
        let visited =
            |next: &Hop| next.to.name == name || hops.iter().any(|hop| hop.to.name == next.to.name);
        match next.filter(|next| !visited(next)) {
            Some(next) => hops.push(next),
            None => break,
        }
    }
    hops
}

/// A successor that is itself only deprecated is a place to stop, unless going on is a sure thing.
fn due_count(hops: &[Hop]) -> usize {
    let due = |(index, hop): &(usize, &Hop)| match hop.dated.status() {
        Status::Gone => true,
        Status::Deprecated => {
            let sure = hop.is_swap()
                && hop.dated.change.doubt.is_none()
                && hop.since <= hop.dated.stage.target;
            *index == 0 || sure
        }
        Status::NotYet => false,
    };
    hops.iter().enumerate().take_while(due).count()
}

fn ending(upgrade: &Upgrade, name: &str, arrived: Version) -> Option<Dated> {
    changes_after(upgrade, name, arrived)
        .filter(|dated| match dated.change.kind {
            ChangeKind::Removed => dated.status() != Status::NotYet,
            ChangeKind::OptIn { .. } => dated.status() == Status::Gone,
            _ => false,
        })
        .max_by_key(|dated| (dated.status(), dated.change.gone_in))
}

fn hop(upgrade: &Upgrade, to: Successor, dated: Dated) -> Hop {
    let since = to
        .since
        .or(dated.change.gone_in)
        .or(dated.change.deprecated_in)
        .unwrap_or(Version::ALWAYS);
    let mut hop = Hop {
        dated,
        to,
        since,
        renamed_labels: Vec::new(),
        dropped_labels: Vec::new(),
    };
    let tied: Vec<_> = changes(upgrade, &hop.dated.change.metric)
        .filter(|label| comes_with(label, &hop))
        .collect();
    for dated in tied {
        match dated.change.kind {
            ChangeKind::LabelRenamed {
                label, new_label, ..
            } => hop.renamed_labels.push((label, new_label)),
            ChangeKind::LabelRemoved { label } => hop.dropped_labels.push(label),
            _ => {}
        }
    }
    hop
}

/// Whether a label change of the old name is really a difference between it and its successor:
/// the old name loses the label only by going away.
fn comes_with(label: &Dated, hop: &Hop) -> bool {
    label.change.metric == hop.dated.change.metric
        && label.change.gone_in == hop.dated.change.gone_in
}

fn label_changes(upgrade: &Upgrade, history: &History) -> Vec<LabelChange> {
    let of = |name: &str| changes(upgrade, name).filter(|dated| label_of(&dated.change).is_some());
    let mut labels = inherited(upgrade, &history.origins, &history.name);
    let successors = history.due_hops().iter().map(|hop| hop.to.name.as_str());
    for (index, name) in std::iter::once(history.name.as_str())
        .chain(successors)
        .enumerate()
    {
        labels.extend(of(name).filter_map(|dated| {
            let tied = history
                .hops
                .get(index)
                .is_some_and(|hop| comes_with(&dated, hop));
            let tie = if tied { Tie::Hop(index) } else { Tie::Free };
            (!tied || index < history.due).then_some(LabelChange { dated, tie })
        }));
    }
    labels
}

/// A later release has given the label's old name back.
fn is_undone(change: &LabelChange, all: &[LabelChange]) -> bool {
    let restores = |later: &LabelChange| {
        later.is_due()
            && later.dated.change.gone_in > change.dated.change.gone_in
            && later.rename().is_some_and(|(new, _)| new == change.label())
    };
    all.iter().any(restores)
}

/// A query whose name was migrated may still use the labels of a predecessor.
fn inherited(upgrade: &Upgrade, first: &[Hop], name: &str) -> Vec<LabelChange> {
    let mut labels = Vec::new();
    let mut seen = vec![name.to_owned()];
    let mut pending = first.to_vec();
    while let Some(hop) = pending.pop() {
        let older = &hop.dated.change.metric;
        // A successor that gathers several metrics has labels of its own.
        if !hop.to.rewritable || !hop.to.matchers.is_empty() || seen.contains(older) {
            continue;
        }
        for dated in changes(upgrade, older) {
            let visible = !matches!(
                dated.change.kind,
                ChangeKind::LabelValues {
                    affected: Affected::Unknown,
                    ..
                }
            );
            let kept = |label| !hop.gained_labels().any(|gained| gained == label);
            if visible && label_of(&dated.change).is_some_and(kept) {
                let tie = if comes_with(&dated, &hop) {
                    Tie::Past
                } else {
                    Tie::Free
                };
                labels.push(LabelChange { dated, tie });
            }
        }
        pending.extend(origins(upgrade, older));
        seen.push(older.clone());
    }
    labels
}
