//! `early-metric`: a name or label that the oldest running release does not have yet.

use super::fixer::no_bridge;
use super::reading::Reading;
use super::renames::LONG_WINDOW;
use super::wording::{self, citing};
use super::{label_bridge, label_use};
use crate::code::{Code, Severity};
use crate::finding::{Finding, Remedy};
use crate::promql::MatchOp;
use crate::rewrite::bridge::{self, Direction};
use crate::rewrite::{Attempt, Form, Use};
use crate::span::Span;
use crate::upgrade::{History, Hop, Tie};

pub(super) fn check(reading: &Reading, findings: &mut Vec<Finding>) {
    for (index, used) in reading.site.uses.iter().enumerate() {
        findings.extend(early_name(reading, used));
        if reading.fallbacks.old_side(index).is_none()
            && reading.fallbacks.older_twins(used.node).is_empty()
        {
            early_labels(reading, used, findings);
        }
    }
}

fn early_name(reading: &Reading, used: &Use) -> Option<Finding> {
    let name = &used.history.name;
    let arrival = used.history.arrival_after_start()?;
    let twins: Vec<_> = reading
        .fallbacks
        .older_twins(used.node)
        .iter()
        .map(|old| &*reading.site.uses[*old].history)
        .collect();
    // A rule that records the old name from the new one is there for the releases that lack the old one.
    let keeps_old_name = reading.records().any(|own| {
        used.history
            .origins
            .iter()
            .any(|hop| hop.dated.change.metric == own)
    });
    if keeps_old_name || is_covered(&twins, arrival) || reading.recorded_elsewhere(name).is_some() {
        return None;
    }
    let mut finding = too_early(arrival, reading, used.name.span);
    finding.remedy = reading.remedy(bridge_back(reading, used, &twins).map_err(no_bridge));
    if reading.site.place(used.node).has_long_range {
        finding.notes.push(LONG_WINDOW.into());
    }
    Some(finding)
}

pub(super) fn too_early(arrival: &Hop, reading: &Reading, span: Span) -> Finding {
    let (dated, name) = (&arrival.dated, &arrival.to.name);
    let message = wording::too_early(arrival) + ".";
    Finding {
        release: Some(arrival.since),
        ..citing(
            dated,
            Code::EarlyMetric,
            Severity::Error,
            reading.in_file(span),
            name,
            message,
        )
    }
}

/// One of the older names in the query lasts until `arrival`.
fn is_covered(twins: &[&History], arrival: &Hop) -> bool {
    twins
        .iter()
        .filter_map(|history| history.hops.first())
        .any(|hop| {
            hop.to.name == arrival.to.name
                || hop
                    .dated
                    .change
                    .gone_in
                    .is_none_or(|gone| gone >= arrival.since)
        })
}

fn bridge_back(reading: &Reading, used: &Use, twins: &[&History]) -> Attempt {
    label_bridge::keep_apart(reading, used)?;
    let mut hops = vec![predecessor(used, &used.history)?];
    while let Some(history) = hops
        .last()
        .and_then(|hop| reading.lookup.upgrade.history(&hop.dated.change.metric))
        && history
            .arrival_after_start()
            .is_some_and(|arrival| !is_covered(twins, arrival))
        && hops
            .iter()
            .filter(|hop| hop.to.name == history.name)
            .count()
            == 0
    {
        hops.push(predecessor(used, &history)?);
    }
    hops.iter()
        .try_for_each(|hop| reading.may_read(&hop.dated.change.metric))?;
    let forms: Result<Vec<_>, _> = (1..=hops.len())
        .map(|count| Form::backward(&hops[..count]))
        .collect();
    bridge::build(reading.site, used, &forms?, Direction::Older)
}

/// The one older name whose series the selector picks.
fn predecessor(used: &Use, history: &History) -> Result<Hop, String> {
    let picks = |(label, value): &(String, String)| {
        used.matchers_on(label)
            .any(|it| it.op == MatchOp::Equal && it.value.literal() == Some(value))
    };
    let mut fitting: Vec<_> = history
        .origins
        .iter()
        .filter(|hop| hop.to.rewritable && hop.to.matchers.iter().all(picks))
        .collect();
    if fitting.len() > 1 {
        fitting.retain(|hop| hop.dated.change.doubt.is_none());
    }
    match fitting[..] {
        [hop] => Ok(hop.clone()),
        _ => Err(format!(
            "no single older metric has the same series as `{}`",
            history.name
        )),
    }
}

fn early_labels(reading: &Reading, used: &Use, findings: &mut Vec<Finding>) {
    let name = &used.history.name;
    for change in used
        .history
        .labels
        .iter()
        .filter(|it| it.tie == Tie::Free && it.dated.stage.from.is_some() && !it.is_ready())
    {
        let Some((new, since)) = change.rename() else {
            continue;
        };
        let Some(span) = label_use::of_renamed(reading, used, new, change.label()) else {
            continue;
        };
        let (dated, old) = (&change.dated, change.label());
        let (component, oldest) = (&dated.change.component, dated.stage.oldest());
        let message = format!(
            "The label `{new}` of `{name}` first exists in {component} {since}, but {oldest} still runs and has `{old}`."
        );
        findings.push(Finding {
            label: Some(new.to_owned()),
            release: Some(since),
            remedy: Remedy::None(Some(format!(
                "a bridge starts from the old label: write `{old}`, then run `fix`"
            ))),
            ..citing(
                dated,
                Code::EarlyMetric,
                Severity::Error,
                span,
                name,
                message,
            )
        });
    }
}
