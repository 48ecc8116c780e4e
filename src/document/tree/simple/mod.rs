//! A short cut through the plain block YAML that nearly all rule files are: several times as fast as the full parser.
//!
//! It reports no syntax error. At anything unusual it gives up, and the full parser reads the text from the start.
//! Tests and the fuzzers hold it to that parser's result.

mod scalars;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use super::builder::Builder;
use super::{Failure, Shape};
use crate::document::Quoting;
use crate::span::Span;

/// Far below the length at which YAML stops looking for a key's colon.
const LONGEST_KEY: usize = 256;

/// None if the text needs the full parser. The error is the limit on nodes, which that would only meet again.
pub fn parse(source: &str) -> Option<Result<Builder<'_>, Failure>> {
    let mut reader = Reader {
        source,
        position: 0,
        builder: Builder::default(),
    };
    reader.builder.entries.reserve(source.len() / 24);
    let is_read = has_only_plain_characters(source) && reader.documents().is_some();
    match reader.builder.check_room() {
        Ok(()) => is_read.then_some(Ok(reader.builder)),
        Err(failure) => Some(Err(failure)),
    }
}

/// No tabs, carriage returns, control characters or Unicode line breaks.
fn has_only_plain_characters(source: &str) -> bool {
    // Without an early exit, this is vectorised.
    let has_control = source.bytes().fold(false, |found, byte| {
        found | (byte < b' ' && byte != b'\n') | (byte == 0x7f)
    });
    let is_special = |it| {
        matches!(
            it,
            '\u{80}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
    };
    !has_control && (source.is_ascii() || !source.contains(is_special))
}

/// Where the content of a line, or of a sequence item, starts.
#[derive(Clone, Copy)]
struct Line {
    start: usize,
    column: usize,
}

impl Line {
    fn rest(self, source: &str) -> &[u8] {
        source.as_bytes().get(self.start..).unwrap_or_default()
    }

    fn is_marker(self, source: &str) -> bool {
        self.column == 0
            && matches!(
                self.rest(source),
                [b'-', b'-', b'-'] | [b'-', b'-', b'-', b' ' | b'\n', ..]
            )
    }

    fn is_item(self, source: &str) -> bool {
        matches!(self.rest(source), [b'-', b' ' | b'\n', ..])
    }
}

struct Reader<'t> {
    source: &'t str,
    /// Between nodes, the start of a line.
    position: usize,
    builder: Builder<'t>,
}

impl<'t> Reader<'t> {
    fn byte(&self, offset: usize) -> Option<u8> {
        self.source.as_bytes().get(offset).copied()
    }

    fn rest(&self, offset: usize) -> &'t [u8] {
        self.source.as_bytes().get(offset..).unwrap_or_default()
    }

    fn skip_spaces(&self, offset: usize) -> usize {
        offset
            + self
                .rest(offset)
                .iter()
                .take_while(|byte| **byte == b' ')
                .count()
    }

    fn line_end(&self, offset: usize) -> usize {
        memchr::memchr(b'\n', self.rest(offset)).map_or(self.source.len(), |length| offset + length)
    }

    /// Moves to the start of the next line that is neither blank nor a comment.
    fn next_line(&mut self) -> Option<Line> {
        loop {
            let start = self.skip_spaces(self.position);
            match self.byte(start)? {
                b'\n' | b'#' => self.position = self.line_end(start) + 1,
                _ => {
                    return Some(Line {
                        start,
                        column: start - self.position,
                    });
                }
            }
        }
    }

    /// Moves to the next line if this one has at most a comment left.
    fn finish_line(&mut self) -> Option<()> {
        let next = self.skip_spaces(self.position);
        let is_done = matches!(self.byte(next), None | Some(b'\n'))
            || (self.byte(next) == Some(b'#') && next > self.position);
        is_done.then(|| self.position = self.line_end(next) + 1)
    }

    fn documents(&mut self) -> Option<()> {
        let mut line = self.next_line()?;
        loop {
            if line.is_marker(self.source) {
                self.position = line.start + "---".len();
                self.finish_line()?;
                line = self
                    .next_line()
                    .filter(|line| !line.is_marker(self.source))?;
            }
            self.collection(line)?;
            match self.next_line() {
                Some(next) if next.is_marker(self.source) => line = next,
                Some(_) => return None,
                None => return Some(()),
            }
        }
    }

    /// The builder's limit on depth bounds the recursion.
    fn collection(&mut self, first: Line) -> Option<()> {
        let is_sequence = first.is_item(self.source);
        let shape = if is_sequence {
            Shape::Sequence
        } else {
            Shape::Mapping
        };
        self.builder.open(shape, first.start, false, None).ok()?;
        let mut line = Some(first);
        while let Some(entry) = line {
            if is_sequence {
                self.item(entry)
            } else {
                self.pair(entry)
            }?;
            self.builder.check_room().ok()?;
            line = match self.next_line() {
                Some(next) if next.column > first.column => return None,
                next => next.filter(|next| {
                    next.column == first.column
                        && !next.is_marker(self.source)
                        && (!is_sequence || next.is_item(self.source))
                }),
            };
        }
        self.builder.close(self.position);
        Some(())
    }

    fn item(&mut self, dash: Line) -> Option<()> {
        let start = self.skip_spaces(dash.start + 1);
        let content = Line {
            start,
            column: dash.column + start - dash.start,
        };
        if self.key(start).is_some() {
            self.collection(content)
        } else {
            self.scalar(start, dash.column)
        }
    }

    fn pair(&mut self, line: Line) -> Option<()> {
        let (name, quoting, span) = self.key(line.start)?;
        self.builder
            .scalar(Cow::Borrowed(name), quoting, span, None);
        self.position = span.end + 1;
        if self.finish_line().is_none() {
            return self.scalar(self.skip_spaces(self.position), line.column);
        }
        let below = self.next_line().filter(|next| {
            next.column > line.column || next.column == line.column && next.is_item(self.source)
        })?;
        if below.is_item(self.source) || self.key(below.start).is_some() {
            self.collection(below)
        } else {
            self.scalar(below.start, line.column)
        }
    }

    /// A word, perhaps in double quotes, with its colon right after it.
    fn key(&self, start: usize) -> Option<(&'t str, Quoting, Span)> {
        let quote = usize::from(self.byte(start)? == b'"');
        let first = start + quote;
        let is_word =
            |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.' | b'/');
        let last = first
            + self
                .rest(first)
                .iter()
                .take(LONGEST_KEY)
                .take_while(is_word)
                .count();
        let name = self
            .source
            .get(first..last)
            .filter(|name| !name.is_empty() && !name.starts_with(['-', '.']))?;
        let quoting = match (quote, self.rest(last)) {
            (0, [b':'] | [b':', b' ' | b'\n', ..]) => Quoting::Plain { in_flow: false },
            (1, [b'"', b':'] | [b'"', b':', b' ' | b'\n', ..]) => Quoting::YamlDouble,
            _ => return None,
        };
        Some((name, quoting, Span::new(start, last + quote)))
    }
}
