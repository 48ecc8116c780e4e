//! Decoded text that maps back to the file through any depth of quoting.

mod decode;
mod offsets;
mod plain;
mod quoting;
mod splice;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

pub(super) use decode::decode_into;
pub(super) use offsets::{OffsetMap, Rewriter};
pub use quoting::Quoting;
pub use splice::{Piece, Splice, Unwritable};

use crate::span::{Hole, Span};

/// A file, or a part of one with its quoting taken off.
#[derive(Clone)]
pub struct Text<'a>(Arc<Layer<'a>>);

#[derive(Clone)]
struct Layer<'a> {
    content: Cow<'a, str>,
    holes: Vec<Hole>,
    file: &'a str,
    /// Absent for the file itself.
    origin: Option<Origin<'a>>,
}

/// How a text is written in the one that holds it.
#[derive(Clone)]
struct Origin<'a> {
    parent: Text<'a>,
    span: Span,
    map: OffsetMap,
    quoting: Quoting,
    /// The parts of `span` that have a quoting of their own; sorted.
    literals: Vec<(Span, Quoting)>,
}

impl<'a> Text<'a> {
    pub fn of_file(file: &'a str) -> Self {
        Self(Arc::new(Layer {
            content: Cow::Borrowed(file),
            holes: Vec::new(),
            file,
            origin: None,
        }))
    }

    pub fn as_str(&self) -> &str {
        &self.0.content
    }

    /// Sorted and disjoint. Each holds the characters that it was written with.
    pub fn holes(&self) -> &[Hole] {
        &self.0.holes
    }

    /// The span of all the text.
    pub fn span(&self) -> Span {
        Span::new(0, self.as_str().len())
    }

    /// Where a span of this text is written in the file.
    pub fn file_span(&self, span: Span) -> Span {
        self.origins()
            .fold(span, |span, origin| origin.map.source_span(span))
    }

    /// The file's bytes for a span of this text.
    pub fn raw(&self, span: Span) -> &'a str {
        self.file_span(span).of(self.0.file)
    }

    /// A part of this text, with the holes in it.
    pub fn slice(&self, span: Span) -> Self {
        self.decode(span, Quoting::Verbatim)
    }

    /// The value of the string whose content, without its quotes, is at `span`. Holes stay as they are written.
    pub fn decode(&self, span: Span, quoting: Quoting) -> Self {
        let mut rewriter = Rewriter::new(self.as_str(), span);
        decode_into(
            &mut rewriter,
            self.as_str(),
            self.between_holes(span),
            quoting,
        );
        self.derive(span, rewriter, quoting, Vec::new())
    }

    pub(super) fn derive(
        &self,
        span: Span,
        rewriter: Rewriter,
        quoting: Quoting,
        literals: Vec<(Span, Quoting)>,
    ) -> Self {
        let (rewritten, map) = rewriter.finish();
        let content = match (rewritten, &self.0.content) {
            (Some(rewritten), _) => Cow::Owned(rewritten),
            (None, Cow::Borrowed(whole)) => Cow::Borrowed(span.of(whole)),
            (None, Cow::Owned(whole)) => Cow::Owned(span.of(whole).to_owned()),
        };
        let carry = |hole: &Hole| {
            let inside = Span::new(hole.span.start.max(span.start), hole.span.end.min(span.end));
            Hole {
                span: map.derived_span(inside),
                kind: hole.kind,
            }
        };
        let holes = self.holes_in(span).iter().map(carry).collect();
        let origin = Origin {
            parent: self.clone(),
            span,
            map,
            quoting,
            literals,
        };
        Self(Arc::new(Layer {
            content,
            holes,
            file: self.0.file,
            origin: Some(origin),
        }))
    }

    /// Adds holes, which must not overlap each other or those that are there.
    pub(super) fn with_holes(mut self, holes: Vec<Hole>) -> Self {
        if !holes.is_empty() {
            let all = self.holes_mut();
            all.extend(holes);
            all.sort_by_key(|hole| hole.span);
        }
        self
    }

    pub(super) fn holes_mut(&mut self) -> &mut Vec<Hole> {
        &mut Arc::make_mut(&mut self.0).holes
    }

    /// Where a span of the parent that was carried over unchanged stands in this text.
    pub(super) fn carried(&self, span: Span) -> Span {
        self.0
            .origin
            .as_ref()
            .map_or(span, |origin| origin.map.derived_span(span))
    }

    /// The holes that overlap `span`.
    pub fn holes_in(&self, span: Span) -> &[Hole] {
        let holes = self.holes();
        let first = holes.partition_point(|hole| hole.span.end <= span.start);
        let end = holes.partition_point(|hole| hole.span.start < span.end);
        holes.get(first..end).unwrap_or_default()
    }

    /// The parts of `span` that are outside holes.
    pub fn between_holes(&self, span: Span) -> impl Iterator<Item = Span> {
        let mut start = span.start;
        let stops = self
            .holes_in(span)
            .iter()
            .map(|hole| hole.span)
            .chain([Span::at(span.end)]);
        stops
            .map(move |stop| Span::new(std::mem::replace(&mut start, stop.end), stop.start))
            .filter(|part| !part.is_empty())
    }

    /// The text with `filler`, an ASCII character, for each byte of a hole.
    pub fn masked(&self, filler: char) -> Cow<'_, str> {
        if self.holes().is_empty() {
            return Cow::Borrowed(self.as_str());
        }
        let mut masked = String::with_capacity(self.as_str().len());
        for part in self
            .between_holes(self.span())
            .chain([Span::at(self.as_str().len())])
        {
            masked.extend(std::iter::repeat_n(
                filler,
                part.start.saturating_sub(masked.len()),
            ));
            masked.push_str(part.of(self.as_str()));
        }
        Cow::Owned(masked)
    }

    /// From this text outwards.
    fn origins(&self) -> impl Iterator<Item = &Origin<'a>> {
        std::iter::successors(self.0.origin.as_ref(), |origin| {
            origin.parent.0.origin.as_ref()
        })
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Text")
            .field("content", &self.as_str())
            .field("holes", &self.holes())
            .finish()
    }
}
