//! Takes the quoting off a string, noting where each escape and line break was.

use super::{Quoting, Rewriter};
use crate::document::{after, before};
use crate::span::Span;

const BLANKS: [char; 2] = [' ', '\t'];

/// Decodes `parts` of `source`. What lies between them is carried over as it is.
pub fn decode_into(
    rewriter: &mut Rewriter,
    source: &str,
    parts: impl Iterator<Item = Span>,
    quoting: Quoting,
) {
    let Some([first, second, third]) = special_bytes(quoting) else {
        return;
    };
    let mut decoder = Decoder {
        rewriter,
        quoting,
        line_is_indented: None,
    };
    for part in parts {
        let source = before(source, part.end);
        decoder
            .line_is_indented
            .get_or_insert(after(source, part.start).starts_with(BLANKS));
        let mut position = part.start;
        while let Some(skipped) = memchr::memchr3(
            first,
            second,
            third,
            source.as_bytes().get(position..).unwrap_or_default(),
        ) {
            let at = position + skipped;
            position = decoder
                .special(source, Span::new(position, at))
                .unwrap_or(at + 1);
        }
    }
}

fn special_bytes(quoting: Quoting) -> Option<[u8; 3]> {
    match quoting {
        Quoting::Verbatim | Quoting::Backticks | Quoting::Template => None,
        Quoting::Plain { .. } | Quoting::Literal { .. } | Quoting::Folded { .. } => {
            Some(*b"\n\r\r")
        }
        Quoting::YamlSingle => Some(*b"\n\r'"),
        Quoting::YamlDouble => Some(*b"\n\r\\"),
        Quoting::Backslashed(_) => Some([b'\\'; 3]),
        Quoting::Doubled(mark) => u8::try_from(mark).ok().map(|mark| [mark; 3]),
        Quoting::Interpolated => Some(*b"$%%"),
    }
}

struct Decoder<'r, 's> {
    rewriter: &'r mut Rewriter<'s>,
    quoting: Quoting,
    /// A folded scalar keeps the breaks around lines that are indented further.
    line_is_indented: Option<bool>,
}

impl Decoder<'_, '_> {
    /// Decodes what follows the ordinary characters at `run`, and says where it ends.
    fn special(&mut self, source: &str, run: Span) -> Option<usize> {
        let at = run.end;
        let rest = after(source, at);
        let (span, decoded) = match rest.as_bytes() {
            [b'\n' | b'\r', ..] => return Some(self.line_breaks(source, run)),
            [b'\\', b'\n' | b'\r', ..] if self.quoting == Quoting::YamlDouble => {
                let (end, count) = skip_breaks(source, at + 1, None);
                self.rewriter
                    .replace(Span::new(at, end), &"\n".repeat(count - 1));
                return Some(end);
            }
            [b'\\', ..] => {
                let (length, character) = unescape(rest)?;
                (Span::new(at, at + length), character)
            }
            [first, second, rest @ ..]
                if first == second
                    && (self.quoting != Quoting::Interpolated || rest.starts_with(b"{")) =>
            {
                (Span::new(at, at + 2), char::from(*first))
            }
            _ => return None,
        };
        self.rewriter
            .replace(span, decoded.encode_utf8(&mut [0; 4]));
        Some(span.end)
    }

    fn line_breaks(&mut self, source: &str, run: Span) -> usize {
        let (start, indent) = match self.quoting {
            Quoting::Literal { indent } | Quoting::Folded { indent } => (run.end, Some(indent)),
            _ => (
                run.start + run.of(source).trim_end_matches(BLANKS).len(),
                None,
            ),
        };
        let (end, count) = skip_breaks(source, run.end, indent);
        let is_indented = after(source, end).starts_with(BLANKS);
        let was_indented = self.line_is_indented.replace(is_indented) == Some(true);
        let folds = match self.quoting {
            Quoting::Literal { .. } => false,
            Quoting::Folded { .. } => !was_indented && !is_indented,
            _ => true,
        };
        let span = Span::new(start, end);
        match (folds, count) {
            (true, 1) => self.rewriter.replace(span, " "),
            (false, 1) => self.rewriter.replace(span, "\n"),
            _ => self
                .rewriter
                .replace(span, &"\n".repeat(count - usize::from(folds))),
        }
        end
    }
}

/// Passes line breaks, each with up to `indent` spaces after it or else all blanks. Gives the end and their number.
fn skip_breaks(source: &str, start: usize, indent: Option<usize>) -> (usize, usize) {
    let mut rest = after(source, start);
    let mut count = 0;
    while let Some(line) = rest
        .strip_prefix("\r\n")
        .or_else(|| rest.strip_prefix(['\n', '\r']))
    {
        count += 1;
        rest = match indent {
            Some(indent) => after(
                line,
                line.bytes()
                    .take(indent)
                    .take_while(|&byte| byte == b' ' || byte == b'\t')
                    .count(),
            ),
            None => line.trim_start_matches(BLANKS),
        };
    }
    (source.len() - rest.len(), count)
}

/// The length and meaning of the backslash escape that `text` starts with, in any of the languages.
fn unescape(text: &str) -> Option<(usize, char)> {
    let hex = |start: usize, digits: usize| {
        u32::from_str_radix(text.get(start..start + digits)?, 16).ok()
    };
    let code = |digits: usize| Some((2 + digits, char::from_u32(hex(2, digits)?)?));
    let character = match *text.as_bytes().get(1)? {
        b'x' => return code(2),
        b'U' => return code(8),
        b'u' => {
            return code(4).or_else(|| {
                let units = [
                    hex(2, 4)?,
                    hex(8, 4).filter(|_| after(text, 6).starts_with("\\u"))?,
                ];
                Some((
                    12,
                    char::decode_utf16(units.map(|unit| unit as u16))
                        .next()?
                        .ok()?,
                ))
            });
        }
        b'0' => '\0',
        b'a' => '\x07',
        b'b' => '\x08',
        b't' => '\t',
        b'n' => '\n',
        b'v' => '\x0b',
        b'f' => '\x0c',
        b'r' => '\r',
        b'e' => '\x1b',
        b'N' => '\u{85}',
        b'_' => '\u{a0}',
        b'L' => '\u{2028}',
        b'P' => '\u{2029}',
        byte @ (b' ' | b'\t' | b'"' | b'\'' | b'/' | b'\\') => char::from(byte),
        _ => return None,
    };
    Some((2, character))
}
