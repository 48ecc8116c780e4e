//! The first thing that a reader of the upgrade report learns.

use super::{Breakage, SERIES, Section};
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
    pub fn of(report: &Report, breakage: &Breakage, sections: &[Section]) -> Self {
        let tally = Tally::of(report);
        let (tone, headline) = headline(report, tally, breakage);
        let mut scope = vec![
            summary::versions(&report.plan),
            summary::outcome(report, tally),
        ];
        scope.extend(summary::left_out(report));
        if breakage.releases.iter().any(|release| release.is_past) {
            scope.insert(
                0,
                "Some of this is broken already, on the releases that run now.".to_owned(),
            );
        }
        Self {
            tone,
            headline,
            effort: effort(sections),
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

fn effort(sections: &[Section]) -> Option<String> {
    let (mut parts, mut total) = (Vec::new(), 0);
    for section in sections.iter().rev() {
        let (one, many) = match section.fix {
            Some(Safety::Safe) => ("has a safe fix", "have a safe fix"),
            Some(Safety::Unsafe) => ("has a fix to review", "have a fix to review"),
            Some(Safety::None) => ("needs a decision", "need a decision"),
            None => continue,
        };
        let number = section.tasks.len();
        total += number;
        parts.push(format!("{number} {}", if number == 1 { one } else { many }));
    }
    (total > 0).then(|| format!("{} to look at: {}.", count(total, "place"), list(&parts)))
}
