//! A value that is one tag, which prints a string literal: `{{ printf "…" .x | quote }}`.

use super::tags::{body, string_end};
use crate::document::{Quoting, Text, after, before, leading_word};
use crate::span::Span;

/// Commands that pass a string on as it is, as far as YAML is concerned.
const QUOTERS: [&str; 4] = ["quote", "squote", "toJson", "toYaml"];

impl Text<'_> {
    /// The literal that the text stands for, if the text is a single tag that prints it or falls back to it.
    pub fn printed_literal(&self) -> Option<Self> {
        let source = self.as_str();
        if !matches!(self.holes(), [hole] if hole.span == self.span()) || !source.starts_with("{{")
        {
            return None;
        }
        let body = body(source, self.span());
        let source = before(source, body.end);
        let start = source.find(['"', '`'])?;
        let end = string_end(source, start).ok()?;
        let command = Span::new(body.start, start)
            .of(source)
            .rsplit('|')
            .next()?
            .trim();
        let is_plain_output = after(source, end)
            .split('|')
            .skip(1)
            .all(|next| QUOTERS.contains(&leading_word(next.trim_start())));
        if !is_plain_output || !matches!(command, "" | "printf" | "default") {
            return None;
        }
        let literal = self.go_literal(Span::new(start, end));
        Some(if command == "printf" {
            literal.as_format()
        } else {
            literal
        })
    }

    /// The value of the Go string at `span`, quotes included, which may be written inside a hole.
    pub fn go_literal(&self, span: Span) -> Self {
        let is_raw = span.of(self.as_str()).starts_with('`');
        let mut written = self.slice(Span::new(span.start + 1, span.end.saturating_sub(1)));
        if self
            .holes_in(span)
            .iter()
            .any(|hole| hole.span.contains(span))
        {
            written.holes_mut().clear();
        }
        written.decode(
            written.span(),
            if is_raw {
                Quoting::Backticks
            } else {
                Quoting::Backslashed('"')
            },
        )
    }
}
