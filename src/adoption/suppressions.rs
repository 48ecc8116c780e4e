//! The suppression comments of one file, and the findings that they silence.

use std::ops::Range;

use super::directive::{self, Directive, PREFIX, Selector};
use super::outline::Outline;
use crate::code::{Code, Severity};
use crate::finding::Finding;
use crate::sources::Extraction;
use crate::span::Span;

pub struct Suppressions<'a> {
    text: &'a str,
    /// In rendered Helm output, each template is a file of its own.
    templates: &'a [(Span, String)],
    comments: Vec<Suppression>,
    malformed: Vec<Finding>,
}

struct Suppression {
    /// From `promshift:` to the end of the comment.
    span: Span,
    directive: Directive,
    /// What it covers, apart from the rules that start on its line.
    scope: Span,
    /// The line that it ends or stands above.
    line: Option<Span>,
    used: bool,
}

/// Which of the checks that need more than files and a target were part of the run.
#[derive(Clone, Copy)]
pub struct Reach {
    pub live: bool,
    pub from: bool,
}

impl<'a> Suppressions<'a> {
    /// `in_queries` has each PromQL comment with its query.
    pub fn find(text: &'a str, extraction: &'a Extraction, in_queries: &[(Span, Span)]) -> Self {
        let comments = &extraction.comments;
        let mut found = Self {
            text,
            templates: &extraction.templates,
            comments: Vec::new(),
            malformed: Vec::new(),
        };
        for (comment, query) in in_queries {
            if let Some((span, directive)) = found.read(*comment) {
                found.add(span, directive, *query, None);
            }
        }
        let in_file: Vec<_> = comments
            .iter()
            .filter_map(|comment| found.read(*comment))
            .collect();
        if in_file.is_empty() {
            return found;
        }
        let outline = Outline::new(text, comments);
        let mut queries: Vec<_> = extraction
            .queries
            .iter()
            .map(|query| query.text.file_span(query.text.span()))
            .collect();
        queries.sort_unstable();
        for (span, directive) in in_file {
            let Some(line) = outline.line_for(span) else {
                found.add(span, directive, span, None);
                continue;
            };
            // A quoted query over several lines leaves room for a comment only after its last.
            let above = queries.partition_point(|query| query.start < line.span.start);
            let ending = above.checked_sub(1).and_then(|index| queries.get(index));
            let ending = ending.filter(|query| query.overlaps(line.span));
            let scope = ending.map_or(line.block, |query| query.cover(line.block));
            found.add(span, directive, scope, Some(line.span));
        }
        found
    }

    fn read(&mut self, comment: Span) -> Option<(Span, Directive)> {
        let start = comment.start + directive::start_in(comment.of(self.text))?;
        let words = Span::new(start, comment.end)
            .of(self.text)
            .lines()
            .next()?
            .trim_end();
        let span = Span::new(start, start + words.len());
        match Directive::parse(words.strip_prefix(PREFIX)?) {
            Ok(directive) => Some((span, directive)),
            Err(cause) => {
                self.malformed.push(note(
                    span,
                    format!("This suppression is malformed and silences nothing: {cause}"),
                ));
                None
            }
        }
    }

    fn add(&mut self, span: Span, directive: Directive, scope: Span, line: Option<Span>) {
        let scope = if directive.whole_file {
            self.file_around(span)
        } else {
            scope
        };
        // A bare `ignore-file` speaks of whatever the file may come to hold, so it is never unused.
        let used = directive.selectors.is_empty();
        self.comments.push(Suppression {
            span,
            directive,
            scope,
            line,
            used,
        });
    }

    fn file_around(&self, comment: Span) -> Span {
        let documents = self.templates.chunk_by(|(_, a), (_, b)| a == b);
        let mut files =
            documents.filter_map(|run| run.iter().map(|(span, _)| *span).reduce(Span::cover));
        files
            .find(|file| file.contains(comment))
            .unwrap_or(Span::new(0, self.text.len()))
    }

    /// For each of the sorted `findings`, whether a comment silences it.
    pub fn silence(&mut self, findings: &[Finding]) -> Vec<bool> {
        let mut silenced = vec![false; findings.len()];
        if self.comments.is_empty() {
            return silenced;
        }
        let mut owners: Vec<Span> = findings
            .iter()
            .filter_map(|finding| Some(finding.owner.as_ref()?.span))
            .collect();
        owners.sort_unstable();
        owners.dedup();
        for comment in &mut self.comments {
            let line = comment.line.unwrap_or_default();
            let rules = owners
                .get(starting_in(&owners, line, |owner| *owner))
                .unwrap_or_default();
            let scope = rules
                .iter()
                .fold(comment.scope, |scope, rule| scope.cover(*rule));
            let range = starting_in(findings, scope, |finding| finding.span);
            for (finding, silenced) in findings
                .iter()
                .zip(&mut silenced)
                .take(range.end)
                .skip(range.start)
            {
                if comment.directive.selects(finding) {
                    comment.used = true;
                    *silenced = true;
                }
            }
        }
        silenced
    }

    /// The malformed comments, and those that no run would need.
    ///
    /// `with_all_components` gives the file's findings at the newest release of every component.
    pub fn complaints(
        &mut self,
        reach: Reach,
        with_all_components: impl FnOnce() -> Vec<Finding>,
    ) -> Vec<Finding> {
        for comment in self.comments.iter_mut().filter(|comment| !comment.used) {
            comment.used = comment.is_beyond(reach, self.text);
        }
        if self.comments.iter().any(|comment| !comment.used) {
            self.silence(&with_all_components());
        }
        let unused = self.comments.iter().filter(|comment| !comment.used);
        let unused = unused.map(|comment| {
            note(
                comment.span,
                "This suppression silences nothing.".to_owned(),
            )
        });
        let mut complaints: Vec<_> = unused.chain(self.malformed.drain(..)).collect();
        complaints.sort_by_key(|finding| finding.span);
        complaints
    }
}

impl Suppression {
    /// Whether it may be meant for a check that this run left out.
    fn is_beyond(&self, reach: Reach, text: &str) -> bool {
        self.directive
            .selectors
            .iter()
            .any(|selector| match selector {
                Selector::Code(Code::MissingMetric) => !reach.live,
                Selector::Code(Code::EarlyMetric | Code::StaleFallback | Code::PartialFallback) => {
                    !reach.from
                }
                Selector::Code(Code::UnusedSuppression) => true,
                Selector::Code(_) => false,
                Selector::Metric(metric) => {
                    !(reach.live && reach.from) && self.covers_word(metric, text)
                }
            })
    }

    fn covers_word(&self, word: &str, text: &str) -> bool {
        let in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let mut places = self
            .scope
            .of(text)
            .match_indices(word)
            .map(|(at, _)| self.scope.start + at);
        places.any(|start| {
            let place = Span::new(start, start + word.len());
            !self.span.contains(place)
                && !Span::new(0, place.start).of(text).ends_with(in_name)
                && !Span::new(place.end, text.len())
                    .of(text)
                    .starts_with(in_name)
        })
    }
}

/// The positions of the sorted `items` that start in `scope`.
fn starting_in<T>(items: &[T], scope: Span, span: impl Fn(&T) -> Span) -> Range<usize> {
    let first_from = |offset| items.partition_point(|item| span(item).start < offset);
    first_from(scope.start)..first_from(scope.end)
}

fn note(span: Span, mut message: String) -> Finding {
    if !message.ends_with(['.', '?']) {
        message.push('.');
    }
    Finding::new(Code::UnusedSuppression, Severity::Note, span, message)
}
