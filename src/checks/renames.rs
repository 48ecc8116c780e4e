//! `renamed-metric`, `removed-metric` and `opt-in-metric`.

use super::course::Course;
use super::fixer::Fixer;
use super::wording::{self, citing, when};
use crate::code::{Code, Severity};
use crate::finding::{Finding, Remedy};
use crate::span::Span;
use crate::upgrade::History;

pub(super) fn check(fixer: &Fixer, findings: &mut Vec<Finding>) {
    let reading = fixer.reading;
    for (index, used) in reading.site.uses.iter().enumerate() {
        let history = &*used.history;
        if !used.is_affected() || reading.fallbacks.old_side(index).is_some() {
            continue;
        }
        let Some(mut finding) = describe(history, reading.in_file(used.name.span)) else {
            continue;
        };
        if let Course::Recorded(path) = fixer.courses[index] {
            findings.extend((finding.code != Code::OptInMetric).then(|| kept_alive(finding, path)));
            continue;
        }
        finding.remedy = fixer.for_name(index);
        if reading
            .records()
            .any(|own| history.distance_to(own).is_some())
        {
            finding
                .notes
                .push("This is a compatibility rule: delete it once no release needs it.".into());
        }
        let place = reading.site.place(used.node);
        let bridged = matches!(fixer.courses[index], Course::Bridge(_));
        if finding.remedy.fix().is_some()
            && (place.has_long_range || place.reaches_over_an_hour() && !bridged)
        {
            finding.notes.push(LONG_WINDOW.into());
        }
        findings.push(finding);
    }
}

pub(super) const LONG_WINDOW: &str = "The query reaches back over an hour: for one window's length after the upgrade it sees only the samples since the switch.";

/// The finding for a name that is gone, has changed its meaning or needs a flag.
pub(super) fn describe(history: &History, span: Span) -> Option<Finding> {
    let name = &history.name;
    if let Some(departure) = history.departure() {
        return Some(wording::departed(history, departure, span));
    }
    let (dated, mut finding) = if let Some(hop) = &history.reuse {
        let successor = wording::successor_selector(&hop.to.name, std::slice::from_ref(hop));
        let message = format!(
            "`{name}` changes its meaning{}; the old one is now `{successor}`.",
            when(&hop.dated)
        );
        let finding = citing(
            &hop.dated,
            Code::RenamedMetric,
            Severity::Warning,
            span,
            name,
            message,
        );
        (
            &hop.dated,
            Finding {
                successor: Some(hop.to.name.clone()),
                ..finding
            },
        )
    } else {
        let (dated, flag) = history.opt_in()?;
        let message = format!(
            "`{name}` is off by default{}; it needs {flag}.",
            when(dated)
        );
        (
            dated,
            citing(
                dated,
                Code::OptInMetric,
                Severity::Note,
                span,
                name,
                message,
            ),
        )
    };
    finding.notes.extend(dated.change.advice.clone());
    Some(finding)
}

/// A dead name that a rule records goes on existing.
pub(super) fn kept_alive(finding: Finding, path: &str) -> Finding {
    let name = finding.metric.as_deref().unwrap_or_default();
    let note = format!("The recording rule `{name}` in {path} keeps the name alive.");
    Finding {
        severity: Severity::Note,
        notes: vec![note],
        remedy: Remedy::None(None),
        ..finding
    }
}
