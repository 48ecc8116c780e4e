//! Picks the fixes that can be applied in one pass.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::finding::{Edit, Fix};
use crate::span::Span;

pub(super) struct Selection<'a> {
    /// Each chosen fix once, however many findings carry it.
    pub fixes: Vec<&'a Fix>,
    /// Sorted. An edit that several fixes make, such as adding quotes, is here once.
    pub edits: Vec<Edit>,
    pub applied: Vec<bool>,
}

pub(super) fn compatible<'a>(offered: &[&'a Fix]) -> Selection<'a> {
    let mut claimed = Claims::default();
    let mut verdicts: FxHashMap<*const Fix, bool> = FxHashMap::default();
    let mut fixes = Vec::new();
    let mut edits = BTreeSet::new();
    let mut decide = |fix: &'a Fix| {
        let free = fix.claims.iter().all(|claim| !claimed.overlaps(*claim));
        if free {
            fix.claims.iter().for_each(|claim| claimed.insert(*claim));
            edits.extend(&fix.edits);
            fixes.push(fix);
        }
        free
    };
    let applied = offered
        .iter()
        .map(|fix| *verdicts.entry(*fix).or_insert_with(|| decide(fix)))
        .collect();
    Selection {
        fixes,
        edits: edits.into_iter().cloned().collect(),
        applied,
    }
}

/// Disjoint spans, as ends by start.
#[derive(Default)]
struct Claims(BTreeMap<usize, usize>);

impl Claims {
    fn overlaps(&self, span: Span) -> bool {
        self.0
            .range(..span.end)
            .next_back()
            .is_some_and(|(_, end)| *end > span.start)
    }

    fn insert(&mut self, mut span: Span) {
        while let Some((&start, &end)) = self
            .0
            .range(..span.end)
            .next_back()
            .filter(|(_, end)| **end > span.start)
        {
            self.0.remove(&start);
            span = span.cover(Span::new(start, end));
        }
        self.0.insert(span.start, span.end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fix(start: usize, end: usize) -> Fix {
        let span = Span::new(start, end);
        Fix {
            edits: vec![Edit {
                span,
                text: "x".into(),
            }],
            claims: vec![span],
            ..Fix::default()
        }
    }

    #[test]
    fn a_fix_that_overlaps_an_earlier_one_waits() {
        let [first, inner, next] = [fix(0, 10), fix(4, 6), fix(10, 12)];
        let selection = compatible(&[&first, &inner, &next, &first]);
        assert_eq!(selection.applied, [true, false, true, true]);
        assert_eq!(selection.edits.len(), 2);
    }
}
