//! The blocks and branches of a templated query.

mod glue;
mod readings;

use crate::span::{Hole, HoleKind, Span};

/// A part of the text that one reading does not look into: a hole, or a branch that is not taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub span: Span,
    pub kind: GapKind,
    /// In some reading, a name that ends where the gap starts goes on behind it.
    pub extends_previous: bool,
    /// In some reading, a name that starts where the gap ends has begun before it.
    pub extends_next: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GapKind {
    Value,
    Control,
    Silent,
}

/// Holes in order, with every block balanced.
pub(super) struct Template<'a> {
    text: &'a str,
    holes: Vec<Hole>,
    /// One for each hole.
    gaps: Vec<Gap>,
    /// In the order in which they open.
    blocks: Vec<Block>,
}

struct Block {
    /// The indices of its holes: the opening, each else, and the closing.
    /// Branch `n` lies between marks `n` and `n + 1`.
    marks: Vec<usize>,
    parent: Option<Branch>,
}

impl Block {
    fn branches(&self) -> usize {
        self.marks.len() - 1
    }
}

#[derive(Clone, Copy)]
struct Branch {
    block: usize,
    number: usize,
}

impl<'a> Template<'a> {
    pub(super) fn new(text: &'a str, holes: &[Hole]) -> Self {
        let holes = balanced(text, holes);
        let blocks = blocks(&holes);
        let gaps = glue::gaps(text, &holes, &blocks);
        Self {
            text,
            holes,
            gaps,
            blocks,
        }
    }

    /// The reading that leaves nothing out.
    pub(super) fn all_branches_at_once(self) -> Vec<Gap> {
        self.gaps
    }
}

/// The holes that fit the text. A block that opens before it or closes after it gets an empty hole there.
fn balanced(text: &str, holes: &[Hole]) -> Vec<Hole> {
    let mut holes = holes.to_vec();
    holes.sort_by_key(|hole| hole.span);
    let mut end = 0;
    holes.retain(|hole| {
        let fits = hole.span.start >= end && text.get(hole.span.range()).is_some();
        if fits {
            end = hole.span.end;
        }
        fits
    });
    let (mut unopened, mut depth) = (0, 0);
    for hole in &holes {
        match hole.kind {
            HoleKind::Open => depth += 1,
            HoleKind::Else if depth == 0 => (unopened, depth) = (unopened + 1, 1),
            HoleKind::Close if depth == 0 => unopened += 1,
            HoleKind::Close => depth -= 1,
            _ => {}
        }
    }
    let missing = |kind, offset, count| {
        std::iter::repeat_n(
            Hole {
                span: Span::at(offset),
                kind,
            },
            count,
        )
    };
    holes.splice(..0, missing(HoleKind::Open, 0, unopened));
    holes.extend(missing(HoleKind::Close, text.len(), depth));
    holes
}

fn blocks(holes: &[Hole]) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut current = None;
    for (index, hole) in holes.iter().enumerate() {
        match (hole.kind, current) {
            (HoleKind::Open, parent) => {
                current = Some(Branch {
                    block: blocks.len(),
                    number: 0,
                });
                blocks.push(Block {
                    marks: vec![index],
                    parent,
                });
            }
            (HoleKind::Else, Some(Branch { block, number })) => {
                blocks[block].marks.push(index);
                current = Some(Branch {
                    block,
                    number: number + 1,
                });
            }
            (HoleKind::Close, Some(Branch { block, .. })) => {
                blocks[block].marks.push(index);
                current = blocks[block].parent;
            }
            _ => {}
        }
    }
    blocks
}
