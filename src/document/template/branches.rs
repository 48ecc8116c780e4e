//! Chooses branches, for a template that is only well-formed one branch at a time.

use crate::span::{Hole, HoleKind, Span};

/// The most readings of one template.
const MAX_CHOICES: usize = 16;

struct Branch {
    span: Span,
    /// The first branch of the same block.
    block: usize,
    parent: Option<usize>,
}

/// For each reading, the sorted branches that it leaves out. Together the readings take every branch;
/// there are none if that needs too many, or if there is nothing to choose.
pub fn branch_choices(holes: &[Hole]) -> Vec<Vec<Span>> {
    let branches = branches(holes);
    let mut unread = vec![true; branches.len()];
    let mut choices = Vec::new();
    while unread.contains(&true) {
        let skipped = choose(&branches, &mut unread);
        if skipped.is_empty() || choices.len() == MAX_CHOICES {
            return Vec::new();
        }
        choices.push(skipped);
    }
    choices
}

/// In the order of the text, so each comes after its parent.
fn branches(holes: &[Hole]) -> Vec<Branch> {
    let mut branches: Vec<Branch> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    for hole in holes {
        let mut block = branches.len();
        if matches!(hole.kind, HoleKind::Else | HoleKind::Close) {
            let Some(ended) = open.pop().and_then(|index| branches.get_mut(index)) else {
                continue;
            };
            ended.span.end = hole.span.start;
            block = ended.block;
        }
        if matches!(hole.kind, HoleKind::Open | HoleKind::Else) {
            branches.push(Branch {
                span: Span::at(hole.span.end),
                block,
                parent: open.last().copied(),
            });
            open.push(branches.len() - 1);
        }
    }
    branches
}

/// Takes from each block its first branch with anything unread in it. All indices come from `branches`.
fn choose(branches: &[Branch], unread: &mut [bool]) -> Vec<Span> {
    let mut wanted = unread.to_vec();
    let mut chosen: Vec<usize> = (0..branches.len()).collect();
    for (index, branch) in branches.iter().enumerate().rev() {
        if wanted[index] {
            chosen[branch.block] = index;
            if let Some(parent) = branch.parent {
                wanted[parent] = true;
            }
        }
    }
    let mut taken = vec![false; branches.len()];
    let mut skipped = Vec::new();
    for (index, branch) in branches.iter().enumerate() {
        if branch.parent.is_some_and(|parent| !taken[parent]) {
            continue;
        }
        if chosen[branch.block] == index {
            (taken[index], unread[index]) = (true, false);
        } else {
            skipped.push(branch.span);
        }
    }
    skipped
}
