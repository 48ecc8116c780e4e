//! Leads from places in a fixed text back to the file as it still is, for `diff`.

use rustc_hash::FxHashMap;

use crate::finding::{Edit, Finding, Remedy};
use crate::span::Span;

#[derive(Default)]
pub struct Rewind {
    /// The edits of each pass, sorted.
    passes: Vec<Vec<Moved>>,
}

struct Moved {
    before: Span,
    after: Span,
}

impl Rewind {
    pub(super) fn add_pass(&mut self, mut edits: Vec<&Edit>) {
        edits.sort_by_key(|edit| edit.span);
        edits.dedup();
        let mut moves: Vec<Moved> = Vec::with_capacity(edits.len());
        for edit in edits {
            let start = moves.last().map_or(edit.span.start, |last| {
                last.after.end + edit.span.start.saturating_sub(last.before.end)
            });
            moves.push(Moved {
                before: edit.span,
                after: Span::new(start, start + edit.text.len()),
            });
        }
        self.passes.push(moves);
    }

    /// `left` as it stands in the unchanged text, where `original` was found.
    pub fn restore(&self, left: Vec<Finding>, original: &[Finding]) -> Vec<Finding> {
        let identity = |finding: &Finding| {
            (
                finding.span,
                finding.code,
                finding.label.clone(),
                std::mem::discriminant(&finding.remedy),
            )
        };
        let by_identity: FxHashMap<_, _> = original
            .iter()
            .map(|finding| (identity(finding), finding))
            .collect();
        let restore = |mut finding: Finding| {
            finding.span = self.span_before(finding.span);
            if let Some(same) = by_identity.get(&identity(&finding)) {
                return (*same).clone();
            }
            if let Some(owner) = &mut finding.owner {
                owner.span = self.span_before(owner.span);
            }
            if finding.remedy.fix().is_some() {
                finding.remedy = Remedy::None(Some(
                    "its fix needs this diff to be applied first".to_owned(),
                ));
            }
            finding
        };
        let mut restored: Vec<_> = left.into_iter().map(restore).collect();
        restored.sort_by_key(|finding| finding.span.start);
        // A bridge copies text, and the findings in it.
        restored.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        restored
    }

    fn span_before(&self, span: Span) -> Span {
        self.passes.iter().rev().fold(span, |span, moves| {
            let last_byte = span.end.saturating_sub(1).max(span.start);
            let covered = byte_before(moves, span.start).cover(byte_before(moves, last_byte));
            if span.is_empty() {
                Span::at(covered.start)
            } else {
                covered
            }
        })
    }
}

/// Where a byte was; for one that an edit wrote, what the edit replaced.
fn byte_before(moves: &[Moved], offset: usize) -> Span {
    let earlier = moves.partition_point(|moved| moved.after.start <= offset);
    let start = match earlier.checked_sub(1).and_then(|index| moves.get(index)) {
        Some(moved) if offset < moved.after.end => return moved.before,
        Some(moved) => moved.before.end + (offset - moved.after.end),
        None => offset,
    };
    Span::new(start, start + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_lead_back_through_every_pass() {
        let edit = |start, end, text: &str| Edit {
            span: Span::new(start, end),
            text: text.to_owned(),
        };
        let mut rewind = Rewind::default();
        // `old + x` becomes `newer + x`, then `(newer) + x`.
        rewind.add_pass(vec![&edit(0, 3, "newer")]);
        rewind.add_pass(vec![&edit(5, 5, ")"), &edit(0, 0, "(")]);
        assert_eq!(rewind.span_before(Span::new(10, 11)), Span::new(6, 7));
        assert_eq!(rewind.span_before(Span::new(1, 6)), Span::new(0, 3));
    }
}
