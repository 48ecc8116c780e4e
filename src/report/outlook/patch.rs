//! Fixes as the lines before and after, cut down to what changes.

use crate::finding::{Edit, Fix};
use crate::report::Lines;
use crate::report::excerpt::{head, source_text, tail};
use crate::span::Span;

/// The unchanged characters that are kept on each side of an edit.
const CONTEXT: usize = 120;
/// The most characters shown of one edit.
const EDIT_ROOM: usize = 2000;

/// Edits that share a line.
pub struct Hunk {
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

pub struct Row {
    pub side: Side,
    /// Printable pieces of the line, each with whether an edit covers it.
    pub pieces: Vec<(String, bool)>,
}

/// The hunks of several fixes to one file. Fixes that conflict get hunks of their own.
pub fn hunks<'f>(lines: &Lines, fixes: impl Iterator<Item = &'f Fix>) -> Vec<Hunk> {
    let mut fixes: Vec<_> = fixes
        .filter_map(|fix| Some((reach(fix)?, &fix.edits)))
        .collect();
    fixes.sort();
    fixes.dedup();

    let mut runs: Vec<Vec<&Edit>> = Vec::new();
    let mut taken = 0;
    for (reach, edits) in fixes {
        let mut conflicts = reach.start < taken;
        taken = taken.max(reach.end);
        for edit in edits {
            let near = |last: &&Edit| {
                let gap = Span::new(last.span.end, edit.span.start);
                gap.len() <= 2 * CONTEXT && !gap.of(lines.text()).contains(['\n', '\r'])
            };
            match runs.last_mut() {
                Some(run) if !conflicts && run.last().is_some_and(near) => run.push(edit),
                _ => runs.push(vec![edit]),
            }
            conflicts = false;
        }
    }
    runs.iter().map(|edits| Hunk::new(lines, edits)).collect()
}

/// All that a fix rewrites or copies.
fn reach(fix: &Fix) -> Option<Span> {
    fix.edits
        .iter()
        .map(|edit| edit.span)
        .chain(fix.claims.iter().copied())
        .reduce(Span::cover)
}

impl Hunk {
    fn new(lines: &Lines, edits: &[&Edit]) -> Self {
        let text = lines.text();
        let whole = edits
            .iter()
            .map(|edit| edit.span)
            .reduce(Span::cover)
            .unwrap_or_default();
        let lead = Span::new(lines.around(whole.start).start, whole.start).of(text);
        let rest = Span::new(whole.end, lines.around(whole.end).end).of(text);

        let mut rows = Vec::new();
        for side in [Side::Before, Side::After] {
            rows.push(Row {
                side,
                pieces: Vec::new(),
            });
            append(&mut rows, &tail(lead, CONTEXT), false);
            let mut done = whole.start;
            for edit in edits {
                append(&mut rows, Span::new(done, edit.span.start).of(text), false);
                let changed = if side == Side::Before {
                    edit.span.of(text)
                } else {
                    &edit.text
                };
                append(&mut rows, &head(changed, EDIT_ROOM), true);
                done = edit.span.end;
            }
            append(&mut rows, &head(rest, CONTEXT), false);
        }
        dedent(&mut rows);
        Self { rows }
    }
}

/// Adds text to the last row, and a row for each line end in it.
fn append(rows: &mut Vec<Row>, text: &str, changed: bool) {
    for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        if let Some(&Row { side, .. }) = rows.last().filter(|_| index > 0) {
            rows.push(Row {
                side,
                pieces: Vec::new(),
            });
        }
        if let Some(row) = rows.last_mut().filter(|_| !line.is_empty()) {
            row.pieces.push((source_text(line), changed));
        }
    }
}

/// Drops the indentation that all rows share.
fn dedent(rows: &mut [Row]) {
    let firsts = rows.iter().filter_map(|row| row.pieces.first());
    let shared = firsts
        .map(|(text, _)| text.len() - text.trim_start_matches(' ').len())
        .min();
    for (text, _) in rows.iter_mut().filter_map(|row| row.pieces.first_mut()) {
        text.drain(..shared.unwrap_or(0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fix(edits: &[(usize, usize, &str)]) -> Fix {
        let edit = |&(start, end, text): &(_, _, &str)| Edit {
            span: Span::new(start, end),
            text: text.to_owned(),
        };
        Fix {
            edits: edits.iter().map(edit).collect(),
            ..Fix::default()
        }
    }

    fn shown(text: &str, fixes: &[Fix]) -> Vec<String> {
        let row = |row: &Row| {
            row.pieces
                .iter()
                .map(|(piece, _)| piece.as_str())
                .collect::<String>()
        };
        let hunk = |hunk: &Hunk| hunk.rows.iter().map(row).collect::<Vec<_>>().join("|");
        hunks(&Lines::new(text), fixes.iter())
            .iter()
            .map(hunk)
            .collect()
    }

    #[test]
    fn edits_on_one_line_share_a_hunk_and_a_shared_fix_counts_once() {
        let fixes = [
            fix(&[(2, 3, "x")]),
            fix(&[(2, 3, "x")]),
            fix(&[(6, 7, "y"), (9, 10, "z")]),
        ];
        assert_eq!(shown("  a + b\r\nc", &fixes), ["a + b|x + y", "c|z"]);
    }

    #[test]
    fn fixes_that_overlap_are_shown_apart() {
        assert_eq!(
            shown("f(a)", &[fix(&[(0, 4, "g")]), fix(&[(2, 3, "b")])]),
            ["f(a)|g", "f(a)|f(b)"]
        );
    }

    #[test]
    fn an_edit_may_span_and_add_lines() {
        assert_eq!(
            shown("k: a\r\n b;", &[fix(&[(3, 8, "c\n d\n e")])]),
            ["k: a| b;|k: c| d| e;"]
        );
    }
}
