//! What the formats say about the whole run.

use std::io::{self, Write};

use super::text::{Paint, count, counts, list};
use super::{Report, printable};
use crate::catalog::{Plan, Stage, Start};
use crate::code::Severity;
use crate::finding::Safety;

/// More components at `latest` than this are counted, not named.
const MOST_LATEST_NAMED: usize = 2;

/// The findings of a report, counted.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Tally {
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
    pub safe_fixes: usize,
    pub unsafe_fixes: usize,
}

impl Tally {
    pub fn of(report: &Report) -> Self {
        let mut tally = Self::default();
        for finding in report.files.iter().flat_map(|file| &file.findings) {
            match finding.severity {
                Severity::Error => tally.errors += 1,
                Severity::Warning => tally.warnings += 1,
                Severity::Note => tally.notes += 1,
            }
            match finding.remedy.safety() {
                Safety::Safe => tally.safe_fixes += 1,
                Safety::Unsafe => tally.unsafe_fixes += 1,
                Safety::None => {}
            }
        }
        tally
    }

    pub fn worst(self) -> Option<Severity> {
        [
            (self.errors, Severity::Error),
            (self.warnings, Severity::Warning),
            (self.notes, Severity::Note),
        ]
        .into_iter()
        .find_map(|(number, severity)| (number > 0).then_some(severity))
    }
}

/// The end of a report for a terminal.
pub fn write(report: &Report, color: bool, out: &mut impl Write) -> io::Result<()> {
    let tally = Tally::of(report);
    let worst = if report.failures.is_empty() {
        tally.worst()
    } else {
        Some(Severity::Error)
    };
    writeln!(
        out,
        "{}",
        worst
            .map_or(Paint::GOOD, Paint::of)
            .apply(color, outcome(report, tally))
    )?;
    let details = fixes(tally)
        .into_iter()
        .chain(left_out(report))
        .chain([versions(&report.plan)]);
    for line in details.chain(report.notices.iter().cloned()) {
        writeln!(out, "{}", printable(&line))?;
    }
    match &report.next_command {
        Some(command) => writeln!(
            out,
            "Next: {}",
            Paint::BOLD.apply(color, printable(command))
        ),
        None => Ok(()),
    }
}

/// The summary as one printable paragraph.
pub fn paragraph(report: &Report) -> String {
    let tally = Tally::of(report);
    let mut sentences = vec![outcome(report, tally)];
    sentences.extend(fixes(tally));
    sentences.extend(left_out(report));
    sentences.push(versions(&report.plan));
    printable(&sentences.join(" ")).into_owned()
}

/// What was fixed and found. A run with failures says that first.
pub fn outcome(report: &Report, tally: Tally) -> String {
    let mut sentences = Vec::new();
    if !report.failures.is_empty() {
        sentences.push(format!(
            "Incomplete: the run had {}.",
            count(report.failures.len(), "failure")
        ));
    }
    let fixed = report.summary.fixed.filter(|fixed| fixed.findings > 0);
    sentences.extend(fixed.map(|fixed| {
        let verb = if fixed.written { "Fixed" } else { "Would fix" };
        format!(
            "{verb} {} in {}.",
            count(fixed.findings, "finding"),
            count(fixed.files, "file")
        )
    }));

    let found = counts(&[
        (tally.errors, "error"),
        (tally.warnings, "warning"),
        (tally.notes, "note"),
    ]);
    let found = match (found.is_empty(), report.failures.is_empty()) {
        (true, true) => "no findings".to_owned(),
        (true, false) => "nothing found in what was read".to_owned(),
        (false, _) => found,
    };
    let left = if fixed.is_some() { " left" } else { "" };
    let (files, queries) = (
        count(report.summary.files, "file"),
        count(report.summary.queries, "query"),
    );
    sentences.push(format!("Checked {queries} in {files}: {found}{left}."));
    sentences.join(" ")
}

fn fixes(tally: Tally) -> Option<String> {
    let held_back = || {
        format!(
            "{} held back without --unsafe-fixes",
            count(tally.unsafe_fixes, "unsafe fix")
        )
    };
    let safe = || format!("{} available", count(tally.safe_fixes, "safe fix"));
    match (tally.safe_fixes, tally.unsafe_fixes) {
        (0, 0) => None,
        (_, 0) => Some(format!("{}.", safe())),
        (0, _) => Some(format!("{}.", held_back())),
        _ => Some(format!("{}; {}.", safe(), held_back())),
    }
}

/// What the findings do not show.
pub fn left_out(report: &Report) -> Vec<String> {
    let summary = report.summary;
    let mut sentences = Vec::new();
    if summary.unparsed > 0 {
        let what = if summary.unparsed == 1 {
            "file or query"
        } else {
            "files or queries"
        };
        sentences.push(format!(
            "{} unparsed {what} could only be searched word by word.",
            summary.unparsed
        ));
    }
    let quiet = counts(&[
        (summary.suppressed, "suppressed finding"),
        (summary.baselined, "baselined finding"),
    ]);
    if !quiet.is_empty() {
        sentences.push(format!("Not shown: {quiet}."));
    }
    sentences
}

/// The versions that the run assumed, in one sentence.
pub fn versions(plan: &Plan) -> String {
    if plan.stages.is_empty() {
        return "Assumed no versions: only your own mappings were applied.".to_owned();
    }
    let is_plain_latest = |stage: &Stage| stage.latest && stage.from.is_none();
    let latest = plan
        .stages
        .values()
        .filter(|stage| is_plain_latest(stage))
        .count();
    let counted = latest > MOST_LATEST_NAMED;
    let named = plan
        .stages
        .iter()
        .filter(|(_, stage)| !(counted && is_plain_latest(stage)));
    let mut parts: Vec<_> = named
        .map(|(component, stage)| stage_name(component, stage))
        .collect();
    if counted {
        let other = if parts.is_empty() { "" } else { " other" };
        parts.push(format!(
            "the latest known release of {latest}{other} components"
        ));
    }
    format!("Assumed {}.", list(&parts))
}

/// `kubernetes 1.33 (detected) to 1.36 (latest known)`.
pub fn stage_name(component: &str, stage: &Stage) -> String {
    let from = match stage.from {
        Some(Start::Given(version)) if version == stage.target => String::new(),
        Some(Start::Given(version)) => format!("{version} to "),
        Some(Start::Detected(version)) => format!("{version} (detected) to "),
        None => String::new(),
    };
    let latest = if stage.latest { " (latest known)" } else { "" };
    format!("{component} {from}{}{latest}", stage.target)
}
