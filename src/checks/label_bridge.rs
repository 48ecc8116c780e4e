//! The bridge for labels that are renamed while the metric keeps its name.

use std::collections::BTreeSet;

use super::label_use;
use super::reading::Reading;
use crate::finding::FixKind;
use crate::rewrite::bridge::{self, Direction};
use crate::rewrite::{Attempt, Draft, Form, Use};
use crate::upgrade::{Hop, LabelChange, Tie};

const TWO_STEPS: &str =
    "the name and a label change in different releases, which takes two upgrades";

/// Bridges the use at `first`, and the uses that it is joined with: both sides of a join must carry the same
/// labels, whichever of them names one. Also returns the uses that it bridges.
pub(super) fn build(reading: &Reading, first: usize) -> (Attempt, BTreeSet<usize>) {
    let (site, members) = (reading.site, joined_with(reading, first));
    let uses = || members.iter().map(|index| &site.uses[*index]);
    let is_used = |used: &Use, change: &LabelChange| {
        change.rename().is_some_and(|(new, _)| {
            label_use::of_renamed(reading, used, change.label(), new).is_some()
        })
    };
    let labels: BTreeSet<_> = uses()
        .flat_map(|used| pending(used).filter(move |it| is_used(used, it)))
        .map(LabelChange::label)
        .collect();
    let mut whole = Draft::new(FixKind::Bridge);
    let outcome = uses().try_for_each(|used| {
        let mut form = Form::named(&used.history.name);
        for change in pending(used).filter(|change| labels.contains(change.label())) {
            form.rename(change.label(), change.rename().map_or("", |(new, _)| new));
            form.doubt = form.doubt.or_else(|| change.dated.change.doubt.clone());
        }
        if !form.renamed.is_empty() {
            let history = &used.history;
            if history.arrival_after_start().is_some()
                || history.due_hops().iter().any(|hop| !hop.is_ready())
            {
                return Err(TWO_STEPS.to_owned());
            }
            whole.add(bridge::build(site, used, &[form], Direction::Newer)?);
        }
        Ok(())
    });
    let attempt = match outcome {
        Ok(()) if labels.is_empty() => Err("the new label first exists after the target".into()),
        outcome => outcome.map(|()| whole),
    };
    (attempt, members)
}

/// Refuses to bridge a name while a label that matters changes in yet another release of the run.
pub(super) fn keep_apart(reading: &Reading, used: &Use) -> Result<(), String> {
    let matters = |change: &LabelChange| {
        let (old, new) = (change.label(), change.rename().map_or("", |(new, _)| new));
        used.history
            .due_hops()
            .iter()
            .flat_map(Hop::gained_labels)
            .any(|label| label == old)
            || [(old, new), (new, old)]
                .iter()
                .any(|(label, other)| label_use::of_renamed(reading, used, label, other).is_some())
    };
    if pending(used).any(matters) {
        Err(TWO_STEPS.to_owned())
    } else {
        Ok(())
    }
}

/// The renames that the target has and the oldest release lacks.
fn pending<'a>(used: &'a Use) -> impl Iterator<Item = &'a LabelChange> {
    let is_spanned = |change: &LabelChange| {
        change
            .rename()
            .is_some_and(|(_, since)| change.dated.spans(since))
    };
    used.history
        .labels
        .iter()
        .filter(move |change| change.tie == Tie::Free && change.is_due() && is_spanned(change))
}

fn joined_with(reading: &Reading, first: usize) -> BTreeSet<usize> {
    let site = reading.site;
    let (mut members, mut waiting, mut seen) =
        (BTreeSet::from([first]), vec![first], BTreeSet::new());
    while let Some(used) = waiting.pop().map(|index| &site.uses[index]) {
        for label in pending(used).map(LabelChange::label) {
            let flow = site.flow(label);
            let Some(strand) = flow
                .at(used.node)
                .filter(|strand| seen.insert((label, strand.id)))
            else {
                continue;
            };
            let others = strand
                .selectors
                .iter()
                .filter_map(|node| site.use_at(*node));
            let is_bridged = |index: &usize| {
                let is_new_side =
                    |old: &usize| site.uses[*old].history.name == site.uses[*index].history.name;
                reading
                    .fallbacks
                    .old_side(*index)
                    .is_some_and(|(_, pair)| pair.hops == 0)
                    || reading
                        .fallbacks
                        .older_twins(site.uses[*index].node)
                        .iter()
                        .any(is_new_side)
            };
            waiting.extend(others.filter(|index| !is_bridged(index) && members.insert(*index)));
        }
    }
    members
}
