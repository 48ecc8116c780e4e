//! Terraform's strings and heredocs, with their interpolations as holes.

use super::{Block, Literal, unclosed_string};
use crate::document::template::directive_kind;
use crate::document::{Quoting, Text, after, before};
use crate::span::{Hole, Span};

/// The string at `start`, if one starts there.
pub fn string<'a>(file: &Text<'a>, start: usize) -> Option<Literal<'a>> {
    let literal = match after(file.as_str(), start).as_bytes() {
        [b'"', ..] => quoted(file, start + 1),
        [b'<', b'<', ..] => heredoc(file, start + 2),
        _ => return None,
    };
    Some(literal.ok_or_else(|| unclosed_string(start)))
}

fn quoted<'a>(file: &Text<'a>, start: usize) -> Option<(Text<'a>, usize)> {
    let (length, holes) = scan(after(file.as_str(), start), true)?;
    Some((
        decode(
            file,
            Span::new(start, start + length),
            holes,
            Quoting::Backslashed('"'),
        ),
        start + length + 1,
    ))
}

fn heredoc<'a>(file: &Text<'a>, header: usize) -> Option<(Text<'a>, usize)> {
    let source = file.as_str();
    let mark = after(
        before(source, crate::document::line_end(source, header)),
        header,
    )
    .trim_start_matches('-')
    .trim_end();
    let block = Block::below(source, header, |line, _| line == mark)?;
    let (_, holes) = scan(block.content.of(source), false)?;
    Some((
        decode(
            file,
            block.content,
            holes,
            Quoting::Literal {
                indent: block.indent,
            },
        ),
        block.closer + mark.len(),
    ))
}

/// `holes` count from the start of `content`.
fn decode<'a>(file: &Text<'a>, content: Span, holes: Vec<Hole>, quoting: Quoting) -> Text<'a> {
    let written = file.slice(content).with_holes(holes);
    let unescaped = written.decode(written.span(), Quoting::Interpolated);
    unescaped.decode(unescaped.span(), quoting)
}

/// The length of the string that `text` starts inside, and its interpolations.
fn scan(text: &str, is_quoted: bool) -> Option<(usize, Vec<Hole>)> {
    let mut holes = Vec::new();
    let mut position = 0;
    loop {
        position += match text.as_bytes().get(position..)? {
            [] => return (!is_quoted).then_some((position, holes)),
            [b'"', ..] if is_quoted => return Some((position, holes)),
            [b'\n', ..] if is_quoted => return None,
            [b'\\', ..] if is_quoted => 2,
            [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => 3,
            [b'$' | b'%', b'{', ..] => {
                let span = Span::new(position, interpolation_end(text, position + 2)?);
                holes.push(Hole {
                    span,
                    kind: directive_kind(span.of(text)),
                });
                span.len()
            }
            _ => 1,
        };
    }
}

/// An interpolation holds strings, which hold interpolations.
fn interpolation_end(text: &str, mut position: usize) -> Option<usize> {
    let mut closers = vec![b'}'];
    while let Some(&closer) = closers.last() {
        let in_string = closer == b'"';
        let (length, opened) = match *text.as_bytes().get(position..)? {
            [] => return None,
            [byte, ..] if byte == closer => {
                closers.pop();
                (1, None)
            }
            [b'\\', ..] if in_string => (2, None),
            [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] if in_string => (3, None),
            [b'$' | b'%', b'{', ..] if in_string => (2, Some(b'}')),
            [b'{', ..] if !in_string => (1, Some(b'}')),
            [b'"', ..] => (1, Some(b'"')),
            _ => (1, None),
        };
        closers.extend(opened);
        position += length;
    }
    Some(position)
}
