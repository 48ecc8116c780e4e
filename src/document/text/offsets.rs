//! Maps offsets between a text and the one that was derived from it.

use crate::span::Span;

/// Between two jumps, both texts have the same bytes.
#[derive(Clone, Debug, Default)]
pub struct OffsetMap {
    /// Where the derived text starts in the source.
    origin: usize,
    jumps: Vec<Jump>,
}

/// An escape, a line break with its indentation, or something left out.
#[derive(Clone, Copy, Debug)]
struct Jump {
    derived: Span,
    source: Span,
}

impl OffsetMap {
    /// The span in the source, without what was left out at its edges.
    pub fn source_span(&self, span: Span) -> Span {
        let end = self.earliest(span.end);
        if span.is_empty() {
            Span::at(end)
        } else {
            Span::new(self.latest(span.start), end)
        }
    }

    /// The place in the source, before anything that was left out there.
    fn earliest(&self, offset: usize) -> usize {
        let passed = self
            .jumps
            .partition_point(|jump| jump.derived.start < offset);
        self.past(passed, offset)
    }

    /// The place in the source, after anything that was left out there.
    pub fn latest(&self, offset: usize) -> usize {
        let passed = self
            .jumps
            .partition_point(|jump| jump.derived.end <= offset);
        match self.jumps.get(passed) {
            Some(jump) if jump.derived.start < offset => jump.source.start,
            _ => self.past(passed, offset),
        }
    }

    fn past(&self, passed: usize, offset: usize) -> usize {
        match self.last_of(passed) {
            Some(jump) => jump.source.end + offset.saturating_sub(jump.derived.end),
            None => self.origin + offset,
        }
    }

    fn last_of(&self, count: usize) -> Option<&Jump> {
        self.jumps.get(count.checked_sub(1)?)
    }

    /// Where a span of the source that was carried over unchanged now stands.
    pub fn derived_span(&self, span: Span) -> Span {
        let passed = self
            .jumps
            .partition_point(|jump| jump.source.end <= span.start);
        let start = match self.last_of(passed) {
            Some(jump) => jump.derived.end + (span.start - jump.source.end),
            None => span.start.saturating_sub(self.origin),
        };
        Span::new(start, start + span.len())
    }
}

/// Derives a text from a span of a source by replacing parts of it, from left to right.
pub struct Rewriter<'s> {
    source: &'s str,
    /// What has not been carried over yet.
    pending: Span,
    output: String,
    map: OffsetMap,
}

impl<'s> Rewriter<'s> {
    pub fn new(source: &'s str, span: Span) -> Self {
        let map = OffsetMap {
            origin: span.start,
            jumps: Vec::new(),
        };
        Self {
            source,
            pending: span,
            output: String::new(),
            map,
        }
    }

    /// Ignores whatever part of `span` an earlier replacement has passed.
    pub fn replace(&mut self, span: Span, with: &str) {
        let start = span.start.max(self.pending.start);
        let source = Span::new(start, span.end.max(start));
        if source.is_empty() || source.of(self.source) == with {
            return;
        }
        if self.map.jumps.is_empty() {
            self.output.reserve(self.pending.len());
            self.map.jumps.reserve((self.pending.len() / 32).min(16));
        }
        self.output
            .push_str(Span::new(self.pending.start, start).of(self.source));
        let derived = Span::new(self.output.len(), self.output.len() + with.len());
        self.output.push_str(with);
        self.map.jumps.push(Jump { derived, source });
        self.pending.start = source.end;
    }

    /// The derived text, unless it is just the span of the source.
    pub fn finish(mut self) -> (Option<String>, OffsetMap) {
        if self.map.jumps.is_empty() {
            return (None, self.map);
        }
        self.output.push_str(self.pending.of(self.source));
        (Some(self.output), self.map)
    }
}
