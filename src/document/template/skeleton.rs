//! What is left of a template for a YAML or JSON parser to find the structure in.

use crate::document::text::{OffsetMap, Rewriter};
use crate::document::{Text, after, before, leading_word, line_end};
use crate::span::{Hole, HoleKind, Span};

/// Stands for unknown text: a plain scalar in YAML and a word in JSON.
const UNKNOWN: &str = "X";

/// Each named template is a document of its own.
const DOCUMENT_BREAK: &str = "\n---\n";

/// The text without its tags and without the branches at `skipped`, which is sorted.
pub fn skeleton(text: &Text, skipped: &[Span]) -> (String, OffsetMap) {
    let source = text.as_str();
    let mut rewriter = Rewriter::new(source, text.span());
    let mut skipped = skipped.iter().peekable();
    let mut open_blocks = Vec::new();
    let adjacent =
        |left: &Hole, right: &Hole| is_blank(Span::new(left.span.end, right.span.start).of(source));
    for run in text.holes().chunk_by(adjacent) {
        let line = whole_line(source, run);
        for hole in run {
            while let Some(&branch) = skipped.next_if(|branch| branch.start <= hole.span.start) {
                rewriter.replace(branch, "");
            }
            let tag = hole.span.of(source);
            let stand_in = match hole.kind {
                HoleKind::Open => {
                    open_blocks.push(defines_template(tag));
                    if defines_template(tag) {
                        DOCUMENT_BREAK
                    } else {
                        ""
                    }
                }
                HoleKind::Close if open_blocks.pop() == Some(true) => DOCUMENT_BREAK,
                kind if kind.yields_text() && line.is_none() && !prints_lines(tag) => UNKNOWN,
                _ => "",
            };
            rewriter.replace(
                Span::new(
                    line.map_or(hole.span.start, |line| line.start),
                    hole.span.end,
                ),
                stand_in,
            );
        }
        if let Some(line) = line {
            rewriter.replace(line, "");
        }
    }
    let (rewritten, map) = rewriter.finish();
    (rewritten.unwrap_or_else(|| source.to_owned()), map)
}

fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| byte == b' ' || byte == b'\t')
}

/// The line, if it has nothing but these holes.
fn whole_line(source: &str, run: &[Hole]) -> Option<Span> {
    let (first, last) = (run.first()?.span, run.last()?.span);
    let preceding = before(source, first.start).trim_end_matches([' ', '\t']);
    let following = after(source, last.end).trim_start_matches([' ', '\t']);
    let is_alone = (preceding.is_empty() || preceding.ends_with(['\n', '\r']))
        && (following.is_empty() || following.starts_with(['\n', '\r']));
    is_alone.then(|| Span::new(preceding.len(), line_end(source, last.end)))
}

/// Whether the tag's output starts on a new line.
pub fn prints_lines(tag: &str) -> bool {
    tag.contains("nindent")
}

fn defines_template(tag: &str) -> bool {
    matches!(
        leading_word(tag.trim_start_matches(['{', '%', '-', ' '])),
        "define" | "macro"
    )
}
