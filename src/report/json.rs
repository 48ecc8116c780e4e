//! The JSON report: a public contract, whose fields may be added to but never changed.

use std::io::{self, Write};

use serde::Serialize;

use super::entry::{Entry, entries};
use super::json_stream::{self, Stream};
use super::summary::Tally;
use super::{Report, sentences};
use crate::catalog::{Plan, Start};
use crate::code::{Code, Severity};
use crate::finding::{OwnerKind, Safety};

pub const FORMAT_VERSION: u32 = 1;

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let summary = report.summary;
    let document = Document {
        format: FORMAT_VERSION,
        findings: Stream(|| entries(report).map(Item::from)),
        summary: Counts {
            files: summary.files,
            queries: summary.queries,
            unparsed: summary.unparsed,
            tally: Tally::of(report),
            suppressed: summary.suppressed,
            baselined: summary.baselined,
            fixed: summary.fixed.map(|fixed| FixCounts {
                findings: fixed.findings,
                files: fixed.files,
                written: fixed.written,
            }),
        },
        versions: versions(&report.plan),
        notices: &report.notices,
        failures: &report.failures,
        next_command: report.next_command.as_deref(),
    };
    json_stream::write(&document, out)
}

#[derive(Serialize)]
struct Document<'a, Findings> {
    format: u32,
    findings: Findings,
    summary: Counts,
    versions: Vec<Assumed<'a>>,
    notices: &'a [String],
    failures: &'a [String],
    next_command: Option<&'a str>,
}

#[derive(Serialize)]
struct Counts {
    files: usize,
    queries: usize,
    unparsed: usize,
    #[serde(flatten)]
    tally: Tally,
    suppressed: usize,
    baselined: usize,
    fixed: Option<FixCounts>,
}

#[derive(Serialize)]
struct FixCounts {
    findings: usize,
    files: usize,
    written: bool,
}

/// The versions that a run assumed for one component.
#[derive(Serialize)]
pub struct Assumed<'a> {
    component: &'a str,
    target: String,
    latest: bool,
    from: Option<String>,
    from_detected: bool,
}

pub fn versions(plan: &Plan) -> Vec<Assumed<'_>> {
    let stages = plan.stages.iter().map(|(component, stage)| Assumed {
        component,
        target: stage.target.to_string(),
        latest: stage.latest,
        from: stage.from.map(|start| start.version().to_string()),
        from_detected: matches!(stage.from, Some(Start::Detected(_))),
    });
    stages.collect()
}

#[derive(Serialize)]
struct Item<'a> {
    code: Code,
    severity: Severity,
    path: &'a str,
    line: usize,
    column: usize,
    metric: Option<&'a str>,
    successor: Option<&'a str>,
    component: Option<&'a str>,
    rule: Option<&'a str>,
    fix: Safety,
    message: String,
    end_line: usize,
    end_column: usize,
    rule_kind: Option<&'static str>,
    label: Option<&'a str>,
    release: Option<String>,
    source: Option<&'a str>,
    fix_reason: Option<&'a str>,
    dependent_alerts: &'a [String],
    template: Option<&'a str>,
    fingerprint: String,
}

impl<'a> From<Entry<'a>> for Item<'a> {
    fn from(entry: Entry<'a>) -> Self {
        let finding = entry.finding;
        let (end_line, end_column) = entry.end();
        Self {
            code: finding.code,
            severity: finding.severity,
            path: entry.path,
            line: entry.line,
            column: entry.column,
            metric: finding.metric.as_deref(),
            successor: finding.successor.as_deref(),
            component: finding.component.as_deref(),
            rule: finding.owner.as_ref().map(|owner| owner.name.as_str()),
            fix: finding.remedy.safety(),
            message: sentences::full_message(finding),
            end_line,
            end_column,
            rule_kind: finding.owner.as_ref().map(|owner| match owner.kind {
                OwnerKind::Alert => "alert",
                OwnerKind::Record => "record",
                OwnerKind::Panel => "panel",
                OwnerKind::Other => "other",
            }),
            label: finding.label.as_deref(),
            release: sentences::release(finding).map(|release| release.to_string()),
            source: finding.source.as_deref(),
            fix_reason: sentences::fix_reason(&finding.remedy),
            dependent_alerts: &finding.dependent_alerts,
            template: finding.template.as_deref(),
            fingerprint: entry.fingerprint,
        }
    }
}
