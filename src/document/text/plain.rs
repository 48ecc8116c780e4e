//! Puts a plain YAML scalar in quotes when it cannot hold a change.

use super::{Piece, Quoting, Splice, Text, Unwritable};
use crate::span::Span;

/// `splices` change the plain scalar at `scalar` in `parent`.
pub fn quote_if_needed(
    parent: &Text,
    scalar: Span,
    in_flow: bool,
    splices: Vec<Splice>,
) -> Result<Vec<Splice>, Unwritable> {
    if splices
        .iter()
        .all(|splice| stays_plain(parent, scalar, in_flow, splice))
    {
        return Ok(splices);
    }
    // What is there is copied as it is, so it must need no escaping; nobody knows that of a hole.
    let written = scalar.of(parent.as_str());
    let (quote, quoting) =
        if scalar.is_empty() || !parent.holes_in(scalar).is_empty() || written.contains("{{") {
            return Err(Unwritable::NeedsQuotes);
        } else if !written.contains('\'') {
            ("'", Quoting::YamlSingle)
        } else if !written.contains(['"', '\\']) {
            ("\"", Quoting::YamlDouble)
        } else {
            return Err(Unwritable::NeedsQuotes);
        };
    // One edit of the whole scalar, so that two fixes cannot each add quotes.
    let mut pieces = vec![Piece::New(quote.to_owned())];
    let mut position = scalar.start;
    for splice in splices {
        pieces.push(Piece::Copy(Span::new(position, splice.span.start)));
        for piece in splice.pieces {
            pieces.push(match piece {
                Piece::New(text) => Piece::New(quoting.escape(&text)?),
                copy @ Piece::Copy(_) => copy,
            });
        }
        position = splice.span.end;
    }
    pieces.extend([
        Piece::Copy(Span::new(position, scalar.end)),
        Piece::New(quote.to_owned()),
    ]);
    Ok(vec![Splice {
        span: scalar,
        pieces,
    }])
}

/// Looks only at the new text and its seams: the rest has been read as plain before.
fn stays_plain(parent: &Text, scalar: Span, in_flow: bool, splice: &Splice) -> bool {
    let mut seams = String::new();
    push_edges(
        &mut seams,
        parent,
        Span::new(scalar.start, splice.span.start),
    );
    for piece in &splice.pieces {
        match piece {
            Piece::New(text) => seams.push_str(text),
            Piece::Copy(span) => push_edges(&mut seams, parent, *span),
        }
    }
    push_edges(&mut seams, parent, Span::new(splice.span.end, scalar.end));
    let starts_well = match seams.as_bytes() {
        _ if splice.span.start > scalar.start => true,
        [] | [b'-' | b'?' | b':', b' ' | b'\t', ..] => false,
        [first, ..] => !b",[]{}#&*!|>'\"%@` \t".contains(first),
    };
    let ends_well = splice.span.end < scalar.end || !seams.ends_with([':', ' ', '\t']);
    let breaks =
        |pair: &[u8]| matches!(pair, [b':', space] | [space, b'#'] if space.is_ascii_whitespace());
    starts_well
        && ends_well
        && !seams.as_bytes().windows(2).any(breaks)
        && !(in_flow && seams.contains([',', '[', ']', '{', '}']))
}

/// Writes the first and last character of `span`, with a letter for its inside and for holes.
fn push_edges(seams: &mut String, parent: &Text, span: Span) {
    let shown = |(offset, character): (usize, char)| {
        let at = span.start + offset;
        if parent.holes_in(Span::new(at, at + 1)).is_empty() {
            character
        } else {
            'x'
        }
    };
    let mut characters = span.of(parent.as_str()).char_indices();
    seams.extend(characters.next().map(shown));
    if let Some(last) = characters.next_back() {
        seams.extend(['x', shown(last)]);
    }
}
