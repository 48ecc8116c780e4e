//! YAML and JSON as a tree with byte spans.

mod builder;
mod extent;
mod json;
mod node;
mod reading;
mod simple;
mod yaml;

use std::borrow::Cow;

pub use node::Node;
pub use reading::Reading;

use super::{Quoting, Text};
use crate::span::Span;

/// The full YAML parser gets this far in about a second, and a check stays within a gibibyte of memory.
const MAX_NODES: usize = 1_000_000;

/// The documents of a text. Spans are in that text.
pub struct Tree<'t, 'a> {
    text: Text<'a>,
    /// In document order: a collection is followed by its descendants, a key by its value.
    entries: Vec<Entry<'t>>,
}

#[derive(Debug, PartialEq)]
struct Entry<'t> {
    shape: Shape<'t>,
    /// With the quotes of a scalar, and without the header of a block.
    span: Span,
    /// The first entry that is no descendant.
    next: usize,
}

#[derive(Debug, PartialEq)]
enum Shape<'t> {
    Scalar(Cow<'t, str>, Quoting),
    Sequence,
    Mapping,
    Alias(usize),
}

/// A document that could not be read.
#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: FailureKind,
    /// Where the cause is.
    pub span: Span,
    pub document: Span,
    /// A lower-case clause.
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    Syntax,
    Limit,
}

impl Failure {
    pub(super) fn syntax(offset: usize, cause: impl Into<String>) -> Self {
        Self {
            kind: FailureKind::Syntax,
            span: Span::at(offset),
            document: Span::default(),
            cause: cause.into(),
        }
    }

    /// `count` nodes or tokens reach up to `offset`.
    pub(super) fn unless_room(count: usize, offset: usize) -> Result<(), Self> {
        if count <= MAX_NODES {
            return Ok(());
        }
        let cause = format!("the text has more than the limit of {MAX_NODES} nodes or tokens");
        Err(Self::limit(offset, cause))
    }

    fn limit(offset: usize, cause: String) -> Self {
        Self {
            kind: FailureKind::Limit,
            ..Self::syntax(offset, cause)
        }
    }
}

/// What a parser makes of a text.
#[derive(Default)]
struct Parsed<'t> {
    entries: Vec<Entry<'t>>,
    comments: Vec<Span>,
    failures: Vec<Failure>,
    /// The documents with a collection for a key, which is what YAML makes of `{{ x }}`.
    suspects: Vec<Span>,
}

impl Parsed<'_> {
    /// Nothing of `source` could be read.
    fn refused(source: &str, failure: Failure) -> Self {
        let document = Span::new(0, source.len());
        Self {
            failures: vec![Failure {
                document,
                ..failure
            }],
            ..Self::default()
        }
    }

    /// Frees the result from the text that was parsed, and moves every span.
    fn relocate(self, moved: impl Fn(Span) -> Span) -> Parsed<'static> {
        let entry = |entry: Entry| {
            let shape = match entry.shape {
                Shape::Scalar(value, quoting) => {
                    Shape::Scalar(Cow::Owned(value.into_owned()), quoting)
                }
                Shape::Sequence => Shape::Sequence,
                Shape::Mapping => Shape::Mapping,
                Shape::Alias(target) => Shape::Alias(target),
            };
            Entry {
                shape,
                span: moved(entry.span),
                next: entry.next,
            }
        };
        let failure = |failure: Failure| Failure {
            span: moved(failure.span),
            document: moved(failure.document),
            ..failure
        };
        Parsed {
            entries: self.entries.into_iter().map(entry).collect(),
            comments: self.comments.into_iter().map(&moved).collect(),
            failures: self.failures.into_iter().map(failure).collect(),
            suspects: self.suspects.into_iter().map(&moved).collect(),
        }
    }
}
