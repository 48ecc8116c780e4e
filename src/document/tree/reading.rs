//! Decides how a text is to be read: as JSON, as YAML, or as a template of either.

use super::{Failure, FailureKind, Node, Parsed, Tree, json, yaml};
use crate::document::Text;
use crate::document::template::{branch_choices, shows_template, skeleton};
use crate::span::Span;

/// The documents in a text. Spans are in the file.
#[derive(Default)]
pub struct Reading<'t, 'a> {
    /// Several if a template had to be read branch by branch; they then overlap.
    trees: Vec<Tree<'t, 'a>>,
    pub comments: Vec<Span>,
    pub failures: Vec<Failure>,
    /// What was parsed is not the text itself, but what its holes leave of it.
    pub is_template: bool,
}

impl<'t, 'a> Reading<'t, 'a> {
    /// Reads the text as it is, and as a template if that fails where it has tags.
    pub fn of(text: &'t Text<'a>) -> Self {
        let (reading, doubtful) = Self::with_known_holes(text);
        let hit_limit = reading
            .failures
            .iter()
            .any(|failure| failure.kind == FailureKind::Limit);
        let has_tags = |&document: &Span| {
            text.between_holes(document)
                .any(|part| shows_template(text.as_str(), part))
        };
        if !hit_limit && doubtful.iter().any(has_tags) {
            Self::of_template(text)
        } else {
            reading
        }
    }

    pub fn of_template(text: &'t Text<'a>) -> Self {
        let mut comments = Vec::new();
        let (mut reading, _) = Self::of_skeleton(&text.as_template(&mut comments));
        reading.comments.extend(comments);
        reading
    }

    /// The top node of each document.
    pub fn roots(&self) -> impl Iterator<Item = Node<'_, 'a>> {
        self.trees.iter().flat_map(Node::roots)
    }

    /// The spans of the documents in a YAML stream, each from its `---`.
    pub fn document_spans(source: &str) -> impl Iterator<Item = Span> {
        yaml::documents(source)
    }

    /// Also gives the documents that did not read well, as spans of `text`.
    fn with_known_holes(text: &'t Text<'a>) -> (Self, Vec<Span>) {
        if !text.holes().is_empty() {
            return Self::of_skeleton(text);
        }
        let mut reading = Self::default();
        let doubtful = reading.add(text, parse(text.as_str(), false));
        (reading, doubtful)
    }

    /// Reads all branches at once, and one at a time if that fails.
    fn of_skeleton(text: &Text<'a>) -> (Self, Vec<Span>) {
        let parse_without = |skipped: &[Span]| {
            let (skeleton, map) = skeleton(text, skipped);
            parse(&skeleton, true).relocate(|span| map.source_span(span))
        };
        let mut reading = Self {
            is_template: true,
            ..Self::default()
        };
        let mut doubtful = reading.add(text, parse_without(&[]));
        if reading.failures.is_empty()
            || reading
                .failures
                .iter()
                .any(|failure| failure.kind == FailureKind::Limit)
        {
            return (reading, doubtful);
        }
        for (index, skipped) in branch_choices(text.holes()).iter().enumerate() {
            if index == 0 {
                reading.failures.clear();
                doubtful.clear();
            }
            doubtful.extend(reading.add(text, parse_without(skipped)));
        }
        reading
            .failures
            .sort_by_key(|failure| failure.document.start);
        reading
            .failures
            .dedup_by(|later, earlier| later.document.overlaps(earlier.document));
        (reading, doubtful)
    }

    fn add(&mut self, text: &Text<'a>, parsed: Parsed<'t>) -> Vec<Span> {
        let mut doubtful = parsed.suspects;
        for failure in parsed.failures {
            doubtful.push(failure.document);
            self.failures.push(Failure {
                span: text.file_span(failure.span),
                document: text.file_span(failure.document),
                ..failure
            });
        }
        self.comments.extend(
            parsed
                .comments
                .iter()
                .map(|&comment| text.file_span(comment)),
        );
        self.trees.push(Tree {
            text: text.clone(),
            entries: parsed.entries,
        });
        doubtful
    }
}

fn parse(source: &str, is_skeleton: bool) -> Parsed<'_> {
    if !source.trim_start().starts_with(['{', '[']) {
        return yaml::parse(source);
    }
    let failure = match json::parse(source, is_skeleton) {
        Ok(parsed) => return parsed,
        Err(failure) => failure,
    };
    // It may be YAML in flow style. If it is neither, the parser that got further knows the cause.
    if failure.kind == FailureKind::Syntax {
        let parsed = yaml::parse(source);
        let got_further = parsed
            .failures
            .first()
            .is_none_or(|other| other.span > failure.span);
        if got_further || !parsed.entries.is_empty() {
            return parsed;
        }
    }
    Parsed::refused(source, failure)
}
