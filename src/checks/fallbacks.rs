//! `stale-fallback`, `partial-fallback`, and the fallback that is none.

use super::course::Course;
use super::fixer::Fixer;
use super::wording::{self, citing};
use crate::code::{Code, Severity};
use crate::finding::{Finding, Remedy};
use crate::rewrite::fallback::old_labels;

pub(super) fn check(fixer: &Fixer, findings: &mut Vec<Finding>) {
    let (reading, site) = (fixer.reading, fixer.reading.site);
    for (index, used) in site.uses.iter().enumerate() {
        let Some((side, pair)) = reading.fallbacks.old_side(index) else {
            continue;
        };
        let (history, name) = (&used.history, &used.history.name);
        let hop = pair
            .hops
            .checked_sub(1)
            .and_then(|last| history.hops.get(last));
        let operand = site.span(side.operand);
        let relabeled =
            || old_labels(site, used, operand).find_map(|it| Some((&it.dated, it.rename()?)));
        let Some((dated, (new, since))) = hop
            .map(|hop| (&hop.dated, (hop.to.name.as_str(), hop.since)))
            .or_else(relabeled)
        else {
            continue;
        };
        let span = reading.in_file(used.name.span);
        let note = |code, message| Finding {
            successor: hop.map(|hop| hop.to.name.clone()),
            ..citing(dated, code, Severity::Note, span, name, message)
        };
        let aggregated = site
            .place(used.node)
            .aggregation
            .is_some_and(|node| site.span(side.core).contains(site.span(node)));
        if let Some(departure) = history.departure().filter(|_| side.never_yields) {
            let mut finding = wording::departed(history, departure, span);
            finding.notes.push(
                "This `or` is no fallback: it has a result as soon as either name is missing."
                    .into(),
            );
            finding.remedy = match fixer.courses[index] {
                Course::Step => fixer.for_name(index),
                _ => Remedy::None(Some(
                    "the `or` belongs right round the two names, and two `absent` calls take `and on()`".into(),
                )),
            };
            findings.push(finding);
        } else if matches!(fixer.courses[index], Course::Step) {
            let message =
                format!("The fallback on `{name}` can go: every running release has `{new}`.");
            findings.push(Finding {
                remedy: fixer.for_name(index),
                ..note(Code::StaleFallback, message)
            });
        } else if aggregated && dated.spans(since) && site.place(used.node).absent.is_none() {
            let message = format!(
                "The fallback from `{new}` to `{name}` is outside the aggregation, so it undercounts a mixed fleet."
            );
            let mut finding = note(Code::PartialFallback, message);
            finding
                .notes
                .push("Move the `or` inside the aggregation.".into());
            findings.push(finding);
        }
    }
}
