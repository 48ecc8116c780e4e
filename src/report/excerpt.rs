//! The part of a source line that is worth showing. The work is bounded by the room, not by the line.

use super::{Lines, printable};
use crate::span::Span;

/// Printable text around a marked span, with `…` where the line was cut.
pub struct Excerpt {
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl Excerpt {
    /// About `room` characters of the line on which `span` starts.
    pub fn new(lines: &Lines, span: Span, room: usize) -> Self {
        let (text, line) = (lines.text(), lines.around(span.start));
        let start = span.start.min(line.end);
        let end = span.end.clamp(start, line.end);
        let marked = head(Span::new(start, end).of(text), room);
        let before = Span::new(line.start, start).of(text);
        let after = Span::new(end, line.end).of(text);

        let spare = room.saturating_sub(marked.chars().count()).max(2);
        let after_needs = after.chars().take(spare / 2).count();
        // Indentation is the first thing to go.
        let fits = line.of(text).chars().nth(room).is_none();
        let before = tail(before, spare - after_needs);
        let before = if fits { &before } else { before.trim_start() };
        let after = head(after, spare.saturating_sub(before.chars().count()));
        Self {
            before: source_text(before),
            marked: source_text(&marked),
            after: source_text(&after),
        }
    }
}

/// The start of `text`, in at most `room` characters.
pub fn head(text: &str, room: usize) -> String {
    if text.chars().nth(room).is_none() {
        return text.to_owned();
    }
    text.chars()
        .take(room.saturating_sub(1))
        .chain(['…'])
        .collect()
}

/// The end of `text`, in at most `room` characters.
pub fn tail(text: &str, room: usize) -> String {
    if text.chars().nth(room).is_none() {
        return text.to_owned();
    }
    let kept = text
        .char_indices()
        .rev()
        .take(room.saturating_sub(1))
        .last();
    format!(
        "…{}",
        kept.and_then(|(start, _)| text.get(start..))
            .unwrap_or_default()
    )
}

/// In source text a tab is layout, not a control character to point out.
pub fn source_text(text: &str) -> String {
    printable(&text.replace('\t', " ")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, span: Span, room: usize) -> String {
        let Excerpt {
            before,
            marked,
            after,
        } = Excerpt::new(&Lines::new(text), span, room);
        format!("{before}<{marked}>{after}")
    }

    #[test]
    fn a_line_that_fits_is_whole() {
        assert_eq!(
            shown("a\r\nx name 12345\r\nb", Span::new(5, 9), 12),
            "x <name> 12345"
        );
    }

    #[test]
    fn a_long_line_is_cut_on_both_sides() {
        let text = format!("{0}name{0}", "é".repeat(50));
        assert_eq!(shown(&text, Span::new(100, 104), 12), "…ééé<name>ééé…");
    }

    #[test]
    fn indentation_gives_way_to_the_query() {
        assert_eq!(
            shown("   name{job=1}", Span::new(3, 7), 12),
            "<name>{job=1}"
        );
    }

    #[test]
    fn a_span_is_cut_to_its_first_line_and_to_the_text() {
        assert_eq!(shown("a bc\nde", Span::new(2, 7), 20), "a <bc>");
        assert_eq!(shown("ab", Span::new(7, 9), 20), "ab<>");
    }
}
