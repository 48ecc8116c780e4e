//! `changed-label`.

use super::course::{Course, Fixer, no_bridge};
use super::label_use;
use super::wording::{citing, when};
use crate::catalog::{Affected, ChangeKind};
use crate::code::{Code, Severity};
use crate::finding::{Finding, Remedy};
use crate::rewrite::bridge::{self, Direction};
use crate::rewrite::{Form, Use};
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
            let Some((span, message)) = describe(fixer, used, change) else {
                continue;
            };
            let Some(severity) = severity(used, change) else {
                continue;
            };
            let mut finding = citing(
                &change.dated,
                Code::ChangedLabel,
                severity,
                span,
                &used.history.name,
                message,
            );
            finding.label = Some(change.label().to_owned());
            finding.successor = used.history.successor().map(str::to_owned);
            finding.notes.extend(change.dated.change.advice.clone());
            finding.remedy = remedy(fixer, index, change);
            findings.push(finding);
        }
    }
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
            pair.hops == 0 || matches!(change.tie, Tie::Hop(_)) || change.rename().is_none()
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

fn describe(fixer: &Fixer, used: &Use, change: &LabelChange) -> Option<(Span, String)> {
    let (reading, name, label, when) = (
        fixer.reading,
        &used.history.name,
        change.label(),
        when(&change.dated),
    );
    match &change.dated.change.kind {
        ChangeKind::LabelRenamed { new_label, .. } => {
            let span = label_use::of_renamed(reading, used, label, new_label)?;
            Some((span, format!("The label `{label}` of `{name}` becomes `{new_label}`{when}.")))
        }
        ChangeKind::LabelValues { affected: Affected::ZeroSeries, .. } => label_use::relies_on_zero(reading, used).then(|| {
            let message = format!("`{name}` has no series with the value 0 for `{label}`{when}, and the query looks for them.");
            (reading.in_file(used.name.span), message)
        }),
        ChangeKind::LabelValues { affected, .. } => {
            let (matcher, value) = label_use::of_value(reading, used, label, affected)?;
            Some((reading.in_file(matcher.label.span), changed_value(name, label, &value, affected, &when)))
        }
        _ => Some((label_use::of_removed(reading, used, label)?, format!("`{name}` loses the label `{label}`{when}."))),
    }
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
            _ => bridge_labels(fixer, &fixer.reading.site.uses[index]),
        })
}

/// One bridge for all the labels that the query uses and the oldest release spells the old way.
fn bridge_labels(fixer: &Fixer, used: &Use) -> Remedy {
    let reading = fixer.reading;
    let mut form = Form::named(&used.history.name);
    for change in used
        .history
        .labels
        .iter()
        .filter(|it| it.tie == Tie::Free && it.is_due() && !it.is_ready())
    {
        let Some((new, since)) = change.rename() else {
            continue;
        };
        if since <= change.dated.stage.target
            && label_use::of_renamed(reading, used, change.label(), new).is_some()
        {
            form.rename(change.label(), new);
            form.doubt = form.doubt.or_else(|| change.dated.change.doubt.clone());
        }
    }
    if form.renamed.is_empty() {
        return Remedy::None(Some("the new label first exists after the target".into()));
    }
    reading.remedy(bridge::build(reading.site, used, &[form], Direction::Newer).map_err(no_bridge))
}
