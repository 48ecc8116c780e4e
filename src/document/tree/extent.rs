//! The parser does not see the tags at the edges of an unquoted scalar. This finds those that belong to it.

use crate::document::{Quoting, Text, after, before, leading_word, starts_line};
use crate::span::{Hole, HoleKind, Span};

pub fn with_own_holes(text: &Text, scalar: Span, quoting: Quoting) -> Span {
    if text.holes().is_empty() || scalar.is_empty() {
        return scalar;
    }
    let mut span = scalar;
    if let Quoting::Literal { indent } | Quoting::Folded { indent } = quoting {
        let is_inside = |hole: &Hole| {
            output_column(text.as_str(), hole.span).is_none_or(|column| column >= indent)
        };
        let below = following(text, scalar.end)
            .take_while(|hole| !hole.kind.yields_text() || is_inside(hole));
        let printing = preceding(text, scalar.start)
            .chain(below)
            .filter(|hole| hole.kind.yields_text());
        span = printing.fold(span, |span, hole| span.cover(hole.span));
    }
    with_whole_blocks(text, span)
        .or_else(|| with_whole_blocks(text, scalar))
        .unwrap_or(scalar)
}

/// The span with the tags next to it that open and close its blocks, if they are all there.
fn with_whole_blocks(text: &Text, span: Span) -> Option<Span> {
    let (unopened, unclosed) = imbalance(text.holes_in(span));
    let span = match_up(
        span,
        preceding(text, span.start),
        unopened,
        HoleKind::Open,
        HoleKind::Close,
    )?;
    match_up(
        span,
        following(text, span.end),
        unclosed,
        HoleKind::Close,
        HoleKind::Open,
    )
}

/// Whether a tag next to the scalar prints something.
pub fn may_continue(text: &Text, scalar: Span) -> bool {
    // An omitted value is placed at the end of its key.
    let rest = after(text.as_str(), scalar.end);
    let end = if scalar.is_empty() {
        text.as_str().len()
            - rest
                .trim_start_matches([':', ' ', '|', '>', '-', '+'])
                .len()
    } else {
        scalar.end
    };
    let counts = |hole: Hole| hole.kind.yields_text() || scalar.is_empty();
    preceding(text, scalar.start).any(counts) || following(text, end).any(counts)
}

/// The column in which a tag starts to print, if it starts a line.
fn output_column(source: &str, tag: Span) -> Option<usize> {
    let line_start = before(source, tag.start).trim_end_matches(' ').len();
    let column = starts_line(source, line_start).then_some(tag.start - line_start);
    let Some((call, width)) = tag.of(source).rsplit_once("indent ") else {
        return column;
    };
    let width: usize = leading_word(width).parse().ok()?;
    if call.ends_with('n') {
        Some(width)
    } else {
        column?.checked_add(width)
    }
}

/// The holes after `offset`, as long as only space separates them.
fn following(text: &Text, mut offset: usize) -> impl Iterator<Item = Hole> {
    text.holes_in(Span::new(offset, usize::MAX))
        .iter()
        .copied()
        .take_while(move |hole| {
            let gap = Span::new(
                std::mem::replace(&mut offset, hole.span.end),
                hole.span.start,
            );
            gap.of(text.as_str()).trim_start().is_empty()
        })
}

/// The holes before `offset`, nearest first, as long as only space separates them.
fn preceding(text: &Text, mut offset: usize) -> impl Iterator<Item = Hole> {
    text.holes_in(Span::new(0, offset))
        .iter()
        .rev()
        .copied()
        .take_while(move |hole| {
            let gap = Span::new(
                hole.span.end,
                std::mem::replace(&mut offset, hole.span.start),
            );
            gap.of(text.as_str()).trim_end().is_empty()
        })
}

/// How many blocks start before these holes, and how many end after them.
fn imbalance(holes: &[Hole]) -> (usize, usize) {
    holes
        .iter()
        .fold((0, 0), |(unopened, depth), hole| match (hole.kind, depth) {
            (HoleKind::Open, _) => (unopened, depth + 1),
            (HoleKind::Else, 0) => (unopened + 1, 1),
            (HoleKind::Close, 0) => (unopened + 1, 0),
            (HoleKind::Close, _) => (unopened, depth - 1),
            _ => (unopened, depth),
        })
}

/// Grows `span` over `holes` until `missing` holes of the `wanted` kind have been made up.
fn match_up(
    mut span: Span,
    mut holes: impl Iterator<Item = Hole>,
    mut missing: usize,
    wanted: HoleKind,
    opposite: HoleKind,
) -> Option<Span> {
    while missing > 0 {
        let hole = holes.next()?;
        missing = missing + usize::from(hole.kind == opposite) - usize::from(hole.kind == wanted);
        span = span.cover(hole.span);
    }
    Some(span)
}
