//! The phrases that several checks share.

use crate::code::{Code, Severity};
use crate::finding::Finding;
use crate::span::Span;
use crate::upgrade::{Dated, History, Hop, Status};

/// Names beyond these are only counted.
const LISTED: usize = 5;

/// A finding about `metric` that cites the change behind it.
pub(super) fn citing(
    dated: &Dated,
    code: Code,
    severity: Severity,
    span: Span,
    metric: &str,
    message: String,
) -> Finding {
    Finding {
        metric: Some(metric.to_owned()),
        component: Some(dated.change.component.clone()),
        release: dated.release(),
        source: dated.change.source.clone(),
        ..Finding::new(code, severity, span, message)
    }
}

/// ` in kubernetes 1.36`, or nothing for an undated change.
pub(super) fn when(dated: &Dated) -> String {
    dated.release().map_or_else(String::new, |release| {
        format!(" in {} {release}", dated.change.component)
    })
}

/// `is gone in kubernetes 1.36`
pub(super) fn fate(dated: &Dated) -> String {
    let change = &dated.change;
    match (dated.status(), change.deprecated_in, change.gone_in) {
        (Status::Deprecated, Some(since), Some(gone)) => {
            format!(
                "is deprecated since {} {since} and gone in {gone}",
                change.component
            )
        }
        (Status::Deprecated, Some(since), None) => {
            format!("is deprecated since {} {since}", change.component)
        }
        _ => format!("is gone{}", when(dated)),
    }
}

/// What happens to a name that is renamed or removed, without a full stop.
pub(super) fn story(history: &History, departure: &Dated) -> String {
    let (name, fate) = (&history.name, fate(departure));
    match (
        history.successor(),
        history.due_hops().last(),
        history.removal(),
    ) {
        (Some(successor), ..) => format!(
            "`{name}` {fate}; its successor is `{}`",
            successor_selector(successor, history.due_hops())
        ),
        (None, Some(hop), Some(removal)) => {
            format!(
                "`{name}` {fate}, and its successor `{}` {}",
                hop.to.name,
                self::fate(removal)
            )
        }
        _ => format!("`{name}` {fate}, with no successor"),
    }
}

/// Why a successor is too early, without a full stop.
pub(super) fn too_early(arrival: &Hop) -> String {
    let (change, oldest) = (&arrival.dated.change, arrival.dated.stage.oldest());
    let (new, component, old) = (&arrival.to.name, &change.component, &change.metric);
    format!(
        "`{new}` first exists in {component} {}, but {oldest} still runs and has `{old}`",
        arrival.since
    )
}

/// `name` with the matchers that the hops to it need.
pub(super) fn successor_selector(name: &str, hops: &[Hop]) -> String {
    let matchers = hops.iter().flat_map(|hop| &hop.to.matchers);
    let matchers: Vec<_> = matchers
        .map(|(label, value)| format!("{label}={value:?}"))
        .collect();
    if matchers.is_empty() {
        name.to_owned()
    } else {
        format!("{name}{{{}}}", matchers.join(", "))
    }
}

/// The `renamed-metric` or `removed-metric` finding for a name that has departed.
pub(super) fn departed(history: &History, departure: &Dated, span: Span) -> Finding {
    let successor = history.successor().map(str::to_owned);
    let code = if successor.is_some() {
        Code::RenamedMetric
    } else {
        Code::RemovedMetric
    };
    let message = story(history, departure) + ".";
    let steps = history
        .due_hops()
        .iter()
        .map(|hop| &hop.dated)
        .chain(&history.ending);
    let mut notes: Vec<_> = steps
        .filter_map(|dated| dated.change.advice.clone())
        .collect();
    notes.dedup();
    Finding {
        successor,
        notes,
        ..citing(
            departure,
            code,
            departure.severity(),
            span,
            &history.name,
            message,
        )
    }
}

/// `` `a`, `b` and `c` ``
pub(super) fn listed(names: &[&str]) -> String {
    let mut parts: Vec<_> = names
        .iter()
        .take(LISTED)
        .map(|name| format!("`{name}`"))
        .collect();
    if names.len() > LISTED {
        parts.push(format!("{} more", names.len() - LISTED));
    }
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}
