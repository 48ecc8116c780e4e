//! Finds the holes through which two parts of a name can meet, whichever branches are taken.

use super::{Block, Gap, GapKind};
use crate::promql::names::Alphabet;
use crate::span::{Hole, HoleKind};

/// One gap for each hole.
pub(super) fn gaps(text: &str, holes: &[Hole], blocks: &[Block]) -> Vec<Gap> {
    let mut gaps: Vec<Gap> = holes.iter().map(gap).collect();
    if blocks.is_empty() {
        return gaps;
    }
    let mut marks_of: Vec<&[usize]> = vec![&[]; holes.len()];
    for block in blocks {
        for &mark in &block.marks {
            marks_of[mark] = &block.marks;
        }
    }
    for (index, marks) in marks_of.iter().enumerate().rev() {
        let follows = |mark: &usize| name_follows(text, &gaps, *mark);
        gaps[index].extends_previous = match (holes[index].kind, *marks) {
            // Without an else the whole block may vanish.
            (HoleKind::Open, [_, _]) => marks.iter().any(follows),
            (HoleKind::Open, [starts @ .., _]) => starts.iter().any(follows),
            (_, [.., close]) => follows(close),
            (_, []) => continue,
        };
    }
    for (index, marks) in marks_of.iter().enumerate() {
        let precedes = |mark: &usize| name_precedes(text, &gaps, *mark);
        gaps[index].extends_next = match (holes[index].kind, *marks) {
            (HoleKind::Close, [_, _]) => marks.iter().any(precedes),
            (HoleKind::Close, [_, ends @ ..]) => ends.iter().any(precedes),
            (_, [open, ..]) => precedes(open),
            (_, []) => continue,
        };
    }
    gaps
}

fn gap(hole: &Hole) -> Gap {
    let kind = match hole.kind {
        HoleKind::Value | HoleKind::Positional => GapKind::Value,
        HoleKind::Open | HoleKind::Else | HoleKind::Close => GapKind::Control,
        HoleKind::Silent => GapKind::Silent,
    };
    let extends = kind == GapKind::Value;
    Gap {
        span: hole.span,
        kind,
        extends_previous: extends,
        extends_next: extends,
    }
}

fn name_follows(text: &str, gaps: &[Gap], index: usize) -> bool {
    let end = gaps[index].span.end;
    match gaps.get(index + 1) {
        Some(next) if next.span.start == end => next.extends_previous,
        _ => text
            .get(end..)
            .is_some_and(|after| after.starts_with(|c| Alphabet::Metric.has(c))),
    }
}

fn name_precedes(text: &str, gaps: &[Gap], index: usize) -> bool {
    let start = gaps[index].span.start;
    match gaps[..index].last() {
        Some(previous) if previous.span.end == start => previous.extends_next,
        _ => text
            .get(..start)
            .is_some_and(|before| before.ends_with(|c| Alphabet::Metric.has(c))),
    }
}
