//! The first thing that a reader of the upgrade report learns.

use super::{Breakage, SERIES};
use crate::code::Severity;
use crate::finding::Safety;
use crate::report::Report;
use crate::report::summary::{self, Tally};
use crate::report::text::{count, counts, list};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Bad,
    Doubtful,
    Good,
}

pub struct Verdict {
    pub tone: Tone,
    pub headline: String,
    /// How much of the work `fix` does.
    pub effort: Option<String>,
    /// Whole sentences on what was checked, and what was not.
    pub scope: Vec<String>,
}

impl Verdict {
    pub fn of(report: &Report, breakage: &Breakage) -> Self {
        let tally = Tally::of(report);
        let (tone, headline) = headline(report, tally, breakage);
        let mut scope = vec![
            summary::versions(&report.plan),
            summary::outcome(report, tally),
        ];
        scope.extend(summary::left_out(report));
        Self {
            tone,
            headline,
            effort: effort(report),
            scope,
        }
    }
}

fn headline(report: &Report, tally: Tally, breakage: &Breakage) -> (Tone, String) {
    let broken = counts(&breakage.totals.into_iter().zip(SERIES).collect::<Vec<_>>());
    let summary = report.summary;
    let unwritten = summary
        .fixed
        .filter(|fixed| !fixed.written)
        .map_or(0, |fixed| fixed.findings);
    let doubtful = |text: String| (Tone::Doubtful, text);
    if !report.failures.is_empty() {
        let known = if broken.is_empty() {
            broken
        } else {
            format!("; the upgrade breaks at least {broken}")
        };
        (Tone::Bad, format!("The check is incomplete{known}"))
    } else if !broken.is_empty() {
        (Tone::Bad, format!("This upgrade breaks {broken}"))
    } else if tally.errors > 0 {
        (
            Tone::Bad,
            format!(
                "{} to mend before the upgrade",
                count(tally.errors, "error")
            ),
        )
    } else if tally.warnings > 0 {
        doubtful(format!(
            "{} to look at before the upgrade",
            count(tally.warnings, "warning")
        ))
    } else if unwritten > 0 {
        doubtful(format!(
            "{} to fix before the upgrade",
            count(unwritten, "finding")
        ))
    } else if summary.queries == 0 {
        doubtful("No queries were found".to_owned())
    } else if summary.unparsed > 0 {
        doubtful("Nothing is known to break, but not everything could be parsed".to_owned())
    } else if summary.baselined + summary.suppressed > 0 {
        (
            Tone::Good,
            "Nothing breaks beyond the findings already accepted".to_owned(),
        )
    } else {
        (
            Tone::Good,
            "No known change breaks these queries".to_owned(),
        )
    }
}

fn effort(report: &Report) -> Option<String> {
    let findings = report.files.iter().flat_map(|file| &file.findings);
    let serious = findings.filter(|finding| finding.severity > Severity::Note);
    let kinds = [
        (Safety::Safe, "has", "have", "a safe fix"),
        (Safety::Unsafe, "has", "have", "a fix to review"),
        (Safety::None, "needs", "need", "a decision"),
    ];
    let mut parts = Vec::new();
    for (safety, one, many, what) in kinds {
        let number = serious
            .clone()
            .filter(|finding| finding.remedy.safety() == safety)
            .count();
        if number > 0 {
            let subject = if parts.is_empty() {
                count(number, "finding")
            } else {
                number.to_string()
            };
            parts.push(format!(
                "{subject} {} {what}",
                if number == 1 { one } else { many }
            ));
        }
    }
    (!parts.is_empty()).then(|| format!("{}.", list(&parts)))
}
