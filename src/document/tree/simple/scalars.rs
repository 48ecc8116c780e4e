//! The scalars that the short cut reads. `parent` is the column of the key or dash that a scalar belongs to.

use std::borrow::Cow;

use super::Reader;
use crate::document::Quoting;
use crate::span::Span;

impl<'t> Reader<'t> {
    /// Reads the scalar at `start` and the rest of its last line.
    pub(super) fn scalar(&mut self, start: usize, parent: usize) -> Option<()> {
        let (value, quoting, span) = match self.rest(start) {
            [b'"', ..] => self.quoted(start, parent, b'"')?,
            [b'\'', ..] => self.quoted(start, parent, b'\'')?,
            [b'|' | b'>', ..] => self.block(start, parent)?,
            [b'-', b'0'..=b'9', ..] => self.plain(start, parent)?,
            [first, ..] if !b"-?:,[]{}#&*!%@`\n".contains(first) => self.plain(start, parent)?,
            _ => return None,
        };
        self.builder.scalar(value, quoting, span, None);
        Some(())
    }

    /// Where the text of the line after the break at `end` starts, if it is indented under `parent`.
    fn continuation(&self, end: usize, parent: usize) -> Option<usize> {
        let next = self.skip_spaces(end + 1);
        (next - (end + 1) > parent && !matches!(self.byte(next)?, b'\n' | b'#')).then_some(next)
    }

    fn plain(&mut self, start: usize, parent: usize) -> Option<(Cow<'t, str>, Quoting, Span)> {
        let (mut value, mut line_start) = (Cow::Borrowed(""), start);
        loop {
            let end = self.line_end(line_start);
            let line = self.source.get(line_start..end)?;
            let is_stop = |at: &usize| match line.as_bytes().get(*at) {
                Some(b':') => matches!(line.as_bytes().get(at + 1), None | Some(b' ')),
                _ => line.get(..*at).is_some_and(|before| before.ends_with(' ')),
            };
            let stop = memchr::memchr2_iter(b':', b'#', line.as_bytes()).find(is_stop);
            let text = line
                .get(..stop.unwrap_or(line.len()))?
                .trim_end_matches(' ');
            if line_start == start {
                value = Cow::Borrowed(text);
            } else {
                value.to_mut().extend([" ", text]);
            }
            match self.continuation(end, parent).filter(|_| stop.is_none()) {
                Some(next) => line_start = next,
                None => {
                    self.position = line_start + text.len();
                    let span = Span::new(start, self.position);
                    return self
                        .finish_line()
                        .map(|()| (value, Quoting::Plain { in_flow: false }, span));
                }
            }
        }
    }

    fn quoted(
        &mut self,
        start: usize,
        parent: usize,
        quote: u8,
    ) -> Option<(Cow<'t, str>, Quoting, Span)> {
        let (escape, quoting) = if quote == b'"' {
            (b'\\', Quoting::YamlDouble)
        } else {
            (quote, Quoting::YamlSingle)
        };
        let (mut value, mut from) = (Cow::Borrowed(""), start + 1);
        loop {
            let at = from + memchr::memchr3(quote, escape, b'\n', self.rest(from))?;
            let text = self.source.get(from..at)?;
            let (text, decoded, next) = match self.rest(at) {
                [b'\n', ..] => (
                    text.trim_end_matches(' '),
                    " ",
                    self.continuation(at, parent)?,
                ),
                [b'\'', b'\'', ..] => (text, "'", at + 2),
                [b'\\', b'"', ..] => (text, "\"", at + 2),
                [b'\\', b'\\', ..] => (text, "\\", at + 2),
                [b'\\', b'n', ..] => (text, "\n", at + 2),
                [b'\\', ..] => return None,
                _ => {
                    value += text;
                    self.position = at + 1;
                    return self
                        .finish_line()
                        .map(|()| (value, quoting, Span::new(start, at + 1)));
                }
            };
            if value.is_empty() {
                value.to_mut().reserve(self.line_end(at) - from);
            }
            value.to_mut().extend([text, decoded]);
            from = next;
        }
    }

    fn block(&mut self, header: usize, parent: usize) -> Option<(Cow<'t, str>, Quoting, Span)> {
        let (folds, strips, first_break) = match self.rest(header) {
            [style, b'\n', ..] => (*style == b'>', false, header + 1),
            [style, b'-', b'\n', ..] => (*style == b'>', true, header + 2),
            _ => return None,
        };
        let start = self.skip_spaces(first_break + 1);
        let indent = start - (first_break + 1);
        if indent <= parent || self.byte(start)? == b'\n' {
            return None;
        }
        let (mut value, mut last_end, mut blank_lines) = (String::new(), start, 0);
        self.position = first_break + 1;
        while self.position < self.source.len() {
            let (text, end) = (
                self.skip_spaces(self.position),
                self.line_end(self.position),
            );
            match (text == end, text - self.position) {
                (true, 0) => blank_lines += 1,
                (true, _) => return None,
                (false, column) if column < indent => break,
                (false, column)
                    if folds && (column > indent || blank_lines > 0)
                        || end == self.source.len() =>
                {
                    return None;
                }
                _ => {
                    let breaks = if value.is_empty() {
                        0
                    } else {
                        1 + std::mem::take(&mut blank_lines)
                    };
                    value.extend(std::iter::repeat_n(if folds { ' ' } else { '\n' }, breaks));
                    value.push_str(self.source.get(self.position + indent..end)?);
                    last_end = end;
                }
            }
            self.position = end + 1;
        }
        value.extend((!strips).then_some('\n'));
        let span = Span::new(
            start,
            start + self.source.get(start..last_end)?.trim_ascii_end().len(),
        );
        let quoting = if folds {
            Quoting::Folded { indent }
        } else {
            Quoting::Literal { indent }
        };
        Some((Cow::Owned(value), quoting, span))
    }
}
