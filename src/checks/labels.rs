//! `changed-label`.

use super::course::Course;
use super::fixer::Fixer;
use super::label_use;
use super::reading::Reading;
use super::wording::{citing, when};
use crate::catalog::{Affected, ChangeKind};
use crate::code::{Code, Severity};
use crate::finding::{Finding, Remedy};
use crate::rewrite::Use;
use crate::span::Span;
use crate::upgrade::{LabelChange, Tie};

pub(super) fn check(fixer: &Fixer, findings: &mut Vec<Finding>) {
    for (index, used) in fixer.reading.site.uses.iter().enumerate() {
        for change in used
            .history
            .labels
            .iter()
            .filter(|change| applies(fixer, index, change))
        {
            let found = finding(fixer.reading, used, change);
            findings.extend(found.map(|finding| Finding {
                remedy: remedy(fixer, index, change),
                ..finding
            }));
        }
    }
}

pub(super) fn finding(reading: &Reading, used: &Use, change: &LabelChange) -> Option<Finding> {
    let (span, message) = describe(reading, used, change)?;
    Some(Finding {
        label: Some(change.label().to_owned()),
        successor: used.history.successor().map(str::to_owned),
        notes: Vec::from_iter(change.dated.change.advice.clone()),
        ..citing(
            &change.dated,
            Code::ChangedLabel,
            severity(used, change)?,
            span,
            &used.history.name,
            message,
        )
    })
}

fn applies(fixer: &Fixer, index: usize, change: &LabelChange) -> bool {
    let history = &fixer.reading.site.uses[index].history;
    // A metric with no like-for-like future has a finding of its own, and its labels add nothing to it.
    let is_dead_end =
        history.removal().is_some() || history.due_hops().iter().any(|hop| !hop.to.rewritable);
    let is_gone = history
        .departure()
        .is_some_and(|it| it.severity() == Severity::Error);
    // The old side of a fallback is there for the old labels.
    let excused = fixer
        .reading
        .fallbacks
        .old_side(index)
        .is_some_and(|(_, pair)| {
            let gone = history
                .hops
                .first()
                .and_then(|hop| hop.dated.change.gone_in);
            let comes_later = change
                .rename()
                .is_none_or(|(_, since)| gone.is_some_and(|gone| gone <= since));
            pair.hops == 0 || matches!(change.tie, Tie::Hop(_)) || comes_later
        });
    let is_moot =
        excused || is_dead_end && is_gone || matches!(fixer.courses[index], Course::Recorded(_));
    change.is_due() && !is_moot
}

fn severity(used: &Use, change: &LabelChange) -> Option<Severity> {
    let dated = &change.dated;
    match (&dated.change.kind, change.tie) {
        // The query may have been written for the new values, so only the upgrade that brings them warns.
        (
            ChangeKind::LabelValues {
                affected: Affected::Unknown,
                ..
            },
            Tie::Free,
        ) => {
            if dated.is_crossed() {
                Some(Severity::Warning)
            } else {
                dated.stage.from.is_none().then_some(Severity::Note)
            }
        }
        (_, Tie::Hop(hop)) => used.history.hops.get(hop).map(|hop| hop.dated.severity()),
        (_, Tie::Past) => Some(Severity::Error),
        (_, Tie::Free) => Some(dated.severity()),
    }
}

fn describe(reading: &Reading, used: &Use, change: &LabelChange) -> Option<(Span, String)> {
    let (name, label, when) = (&used.history.name, change.label(), when(&change.dated));
    Some(match &change.dated.change.kind {
        ChangeKind::LabelRenamed { new_label, .. } => (
            label_use::of_renamed(reading, used, label, new_label)?,
            format!("The label `{label}` of `{name}` becomes `{new_label}`{when}."),
        ),
        ChangeKind::LabelValues {
            affected: Affected::ZeroSeries,
            ..
        } => {
            if !label_use::relies_on_zero(reading, used, change.dated.is_crossed()) {
                return None;
            }
            let loss = format!("`{name}` has no series with the value 0 for `{label}`{when}");
            (
                reading.in_file(used.name.span),
                format!("{loss}, and the query looks for them."),
            )
        }
        ChangeKind::LabelValues { affected, .. } => {
            let (matcher, value) = label_use::of_value(reading, used, label, affected)?;
            (
                reading.in_file(matcher.label.span),
                changed_value(name, label, &value, affected, &when),
            )
        }
        _ => (
            label_use::of_removed(reading, used, label)?,
            format!("`{name}` loses the label `{label}`{when}."),
        ),
    })
}

fn changed_value(name: &str, label: &str, value: &str, affected: &Affected, when: &str) -> String {
    let replacement = match affected {
        Affected::Unknown => {
            return format!("The values of the label `{label}` of `{name}` change{when}.");
        }
        Affected::Values(values) => values
            .iter()
            .find(|(old, _)| old == value)
            .and_then(|(_, new)| new.as_ref()),
        _ => None,
    };
    match replacement {
        Some(new) => {
            format!("The value {value:?} of the label `{label}` of `{name}` becomes {new:?}{when}.")
        }
        None => format!("The label `{label}` of `{name}` no longer has the value {value:?}{when}."),
    }
}

fn remedy(fixer: &Fixer, index: usize, change: &LabelChange) -> Remedy {
    if change.rename().is_none() {
        return Remedy::None(None);
    }
    fixer
        .for_label(index, change.label())
        .unwrap_or_else(|| match change.tie {
            Tie::Hop(_) => fixer.for_name(index),
            Tie::Past => Remedy::None(Some("older releases still need the old label".into())),
            Tie::Free => fixer.for_label_bridge(index),
        })
}

/// The changed labels of the metrics that a `__name__` regex spells out. They have no fix.
pub(super) fn check_behind_pattern(reading: &Reading, used: &Use, findings: &mut Vec<Finding>) {
    let changes = used
        .history
        .labels
        .iter()
        .filter(|change| change.is_due() && used.history.removal().is_none());
    findings.extend(changes.filter_map(|change| finding(reading, used, change)));
}
