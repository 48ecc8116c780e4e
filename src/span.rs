//! Byte ranges, and the template holes that stand in them.

use std::ops::Range;

/// A range of bytes in some text. The type that holds a span says which text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The empty span before the byte at `offset`.
    pub const fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub const fn len(self) -> usize {
        self.end.saturating_sub(self.start)
    }

    pub const fn is_empty(self) -> bool {
        self.end <= self.start
    }

    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub const fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// The smallest span that holds both.
    pub fn cover(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// The covered text; empty if the span does not fit `text`.
    pub fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// A part of a text that a template engine replaces before Prometheus sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hole {
    pub span: Span,
    pub kind: HoleKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HoleKind {
    /// Becomes unknown text: `{{ .Values.x }}`, `$x`, `%(x)s`.
    Value,
    /// Becomes the next argument of a format call (`%s`), so it cannot be copied.
    Positional,
    /// Opens a block: `{{ if }}`, `{{ range }}`, `{% for %}`.
    Open,
    /// Starts the next branch of a block.
    Else,
    /// Closes a block.
    Close,
    /// Becomes nothing: a template comment or an assignment.
    Silent,
}

impl HoleKind {
    /// Whether the hole puts text of its own into the result.
    pub const fn yields_text(self) -> bool {
        matches!(self, Self::Value | Self::Positional)
    }
}
