//! Pure functions from queries, the catalog and live facts to findings.

mod anchors;
mod course;
mod early;
mod fallbacks;
mod filters;
mod fixer;
mod fixtures;
mod label_bridge;
mod label_use;
mod labels;
mod language;
mod lookup;
mod merge;
mod missing;
mod patterns;
mod query;
mod reading;
mod recorded_labels;
mod renames;
mod surroundings;
mod wording;
mod words;

use crate::code::{Code, Severity};
use crate::finding::Finding;
use crate::index::{Entries, Index, Questions};
use crate::live::Facts;
use crate::sources::{Extraction, ProblemKind};
use crate::span::Span;
use crate::upgrade::Upgrade;
use lookup::Lookup;

/// What the checks know beyond the file.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub upgrade: &'a Upgrade<'a>,
    pub index: &'a Index,
    pub live: Option<&'a Facts>,
    pub list_references: bool,
}

/// What the checks learned from one file. Spans are in its text.
#[derive(Debug, Default)]
pub struct Examination {
    /// Sorted by position.
    pub findings: Vec<Finding>,
    pub queries: usize,
    pub unparsed: usize,
    /// Where a stated limit was passed, and which.
    pub limit: Option<(Span, String)>,
    pub references: Vec<Reference>,
    /// Each PromQL comment, and the query that holds it.
    pub query_comments: Vec<(Span, Span)>,
    pub entries: Entries,
    pub questions: Questions,
}

#[derive(Debug)]
pub struct Reference {
    pub metric: String,
    pub span: Span,
    pub rule: Option<String>,
}

pub fn examine(text: &str, extraction: &Extraction, context: &Context) -> Examination {
    let lookup = Lookup::new(context);
    let mut examination = Examination::default();
    let mut coverage = words::Coverage::default();
    let suite = fixtures::Suite::of(extraction, context.upgrade);
    for (number, query) in extraction.queries.iter().enumerate() {
        query::check(
            number,
            query,
            &lookup,
            &suite,
            &mut coverage,
            &mut examination,
        );
    }
    filters::check(
        &extraction.filters,
        &lookup,
        &mut coverage,
        &mut examination,
    );
    anchors::protect(extraction, &mut examination.findings);
    let hidden = words::search(
        text,
        extraction,
        &coverage,
        &lookup,
        &mut examination.findings,
    );
    report_problems(extraction, hidden, &mut examination);
    examination
        .findings
        .sort_by_key(|finding| (finding.span, finding.code));
    annotate(extraction, &mut examination.findings);
    examination
        .references
        .sort_by_key(|reference| reference.span);
    examination
        .references
        .dedup_by_key(|reference| reference.span);
    examination.questions = lookup.into_questions();
    examination
}

/// `hidden` is a changed name that the word search could only call a mention.
fn report_problems(extraction: &Extraction, hidden: Option<String>, examination: &mut Examination) {
    for problem in &extraction.problems {
        examination.unparsed += 1;
        let cause = &problem.cause;
        let (severity, message) = match (problem.kind, &hidden) {
            (ProblemKind::BrokenRules, _) => (
                Severity::Error,
                format!("This rule file does not parse: {cause}."),
            ),
            (_, Some(name)) => (
                Severity::Warning,
                format!("This file has `{name}` and does not parse: {cause}."),
            ),
            (_, None) => (
                Severity::Note,
                format!("This file could only be searched word by word: {cause}."),
            ),
        };
        if problem.kind == ProblemKind::Limit {
            examination
                .limit
                .get_or_insert((problem.span, cause.clone()));
        }
        examination.findings.push(Finding::new(
            Code::Unparsed,
            severity,
            problem.span,
            message,
        ));
    }
}

fn annotate(extraction: &Extraction, findings: &mut [Finding]) {
    let templates = &extraction.templates;
    for finding in findings {
        let candidate =
            templates.get(templates.partition_point(|(span, _)| span.end <= finding.span.start));
        finding.template = candidate
            .filter(|(span, _)| span.start <= finding.span.start)
            .map(|(_, name)| name.clone());
        if extraction.generated {
            finding.notes.push(
                "This file is generated: fix its source, or the change will be overwritten.".into(),
            );
        }
    }
}
