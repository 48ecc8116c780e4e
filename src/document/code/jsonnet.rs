//! Jsonnet's string literals.

use super::{Block, Literal, unclosed_string};
use crate::document::{Quoting, Text, after};
use crate::span::Span;

const BLOCK_MARK: &str = "|||";

/// The string at `start`, if one starts there.
pub fn string<'a>(file: &Text<'a>, start: usize) -> Option<Literal<'a>> {
    let literal = match *after(file.as_str(), start).as_bytes() {
        [quote @ (b'"' | b'\''), ..] => quoted(
            file,
            start + 1,
            quote,
            Quoting::Backslashed(char::from(quote)),
        ),
        [b'@', quote @ (b'"' | b'\''), ..] => {
            quoted(file, start + 2, quote, Quoting::Doubled(char::from(quote)))
        }
        [b'|', b'|', b'|', ..] => text_block(file, start),
        _ => return None,
    };
    Some(literal.ok_or_else(|| unclosed_string(start)))
}

fn quoted<'a>(
    file: &Text<'a>,
    start: usize,
    quote: u8,
    quoting: Quoting,
) -> Option<(Text<'a>, usize)> {
    let bytes = file.as_str().as_bytes();
    let is_verbatim = matches!(quoting, Quoting::Doubled(_));
    let mut position = start;
    loop {
        position += match *bytes.get(position)? {
            b'\\' if !is_verbatim => 2,
            byte if byte != quote => 1,
            _ if is_verbatim && bytes.get(position + 1) == Some(&quote) => 2,
            _ => {
                return Some((
                    file.decode(Span::new(start, position), quoting),
                    position + 1,
                ));
            }
        };
    }
}

fn text_block<'a>(file: &Text<'a>, start: usize) -> Option<(Text<'a>, usize)> {
    let block = Block::below(file.as_str(), start, |line, is_outdented| {
        is_outdented && line.starts_with(BLOCK_MARK)
    })?;
    Some((
        file.decode(
            block.content,
            Quoting::Literal {
                indent: block.indent,
            },
        ),
        block.closer + BLOCK_MARK.len(),
    ))
}
