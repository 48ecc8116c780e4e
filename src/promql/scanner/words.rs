//! The tokens that can run through holes: names, numbers and strings.

use std::borrow::Cow;

use super::Scanner;
use crate::promql::error::{Parsed, excerpt, invalid};
use crate::promql::names::Alphabet;
use crate::promql::strings::{self, Escaped};
use crate::promql::template::GapKind;
use crate::promql::{Word, numbers};
use crate::span::Span;

impl<'a> Scanner<'a, '_> {
    pub fn at_name(&self, alphabet: Alphabet) -> bool {
        self.at_hole()
            || self.place.rest.starts_with(|c: char| {
                (self.is_name_char(c, alphabet) && !c.is_ascii_digit() && c != '.')
                    || self.at_name_escape()
            })
    }

    fn at_name_escape(&self) -> bool {
        self.is_metricsql() && matches!(self.place.rest.as_bytes(), [b'\\', _, ..])
    }

    /// A bare name, with all the value holes that touch it. It may be nothing but holes.
    pub fn name(&mut self, alphabet: Alphabet) -> Option<Word<'a>> {
        self.at_name(alphabet)
            .then(|| self.glued_word(alphabet, false))
    }

    /// Whether a word that was just taken is value holes and nothing else.
    pub fn is_only_holes(&self, word: &Word) -> bool {
        let passed = self.gaps.iter().take(self.place.next_gap).rev();
        let inside = passed
            .take_while(|gap| gap.span.start >= word.span.start)
            .filter(|gap| word.span.contains(gap.span));
        word.templated && inside.map(|gap| gap.span.len()).sum::<usize>() == word.span.len()
    }

    /// A number or a duration in seconds; `None` if a hole or the server decides it.
    pub fn number(&mut self) -> Parsed<Option<f64>> {
        let near_gap = self.place.next_gap < self.gaps.len() || self.continues_a_word();
        if near_gap
            && self
                .attempt(|scanner| {
                    scanner
                        .glued_word(Alphabet::Label, true)
                        .templated
                        .then_some(())
                })
                .is_some()
        {
            return Ok(None);
        }
        let dialect = self.dialect;
        match self.token(|input| numbers::literal(input, dialect)) {
            Some(number) => Ok(number),
            None => {
                let span = self.next_token();
                invalid(
                    span,
                    format!(
                        "{} is not a valid number or duration",
                        excerpt(span.of(self.text))
                    ),
                )
            }
        }
    }

    fn continues_a_word(&self) -> bool {
        let previous = self
            .place
            .next_gap
            .checked_sub(1)
            .and_then(|index| self.gaps.get(index));
        previous.is_some_and(|gap| gap.extends_next && gap.span.end == self.offset())
    }

    fn glued_word(&mut self, alphabet: Alphabet, numeric: bool) -> Word<'a> {
        let start = self.offset();
        let lenient = self.is_metricsql();
        let mut templated = self.continues_a_word();
        let (mut escaped, mut in_hole, mut end) = (false, false, self.place);
        loop {
            // A dot beside a hole is part of a number: `$whole.5`.
            let dots = lenient || numeric || templated;
            let plain = alphabet.leading(self.place.rest);
            self.skip(plain);
            let rest = if dots {
                self.skip_until(|c| {
                    !(alphabet.has(c) || c == '.' || (lenient && c.is_alphabetic()))
                })
            } else {
                ""
            };
            if plain + rest.len() > 0 {
                (end, in_hole) = (self.place, false);
            }
            match self.touching_gap() {
                Some(gap) if gap.extends_previous => {
                    templated = true;
                    self.cross_bare_gap();
                    if gap.kind == GapKind::Value {
                        (end, in_hole) = (self.place, true);
                    }
                }
                None if self.at_name_escape() => {
                    self.skip(self.place.rest.chars().take(2).map(char::len_utf8).sum());
                    (end, in_hole, escaped) = (self.place, false, true);
                }
                _ => break,
            }
        }
        self.place = end;
        let span = Span::new(start, self.offset());
        self.end_token(in_hole);
        let written = span.of(self.text);
        let text = if escaped && !templated {
            Cow::Owned(unescape_name(written))
        } else {
            Cow::Borrowed(written)
        };
        Word {
            text,
            span,
            quote: None,
            templated,
        }
    }

    /// The string whose opening quote is next.
    pub fn string(&mut self) -> Parsed<Word<'a>> {
        let quote = self.peek().map_or('"', char::from);
        let raw = quote == '`';
        self.skip(1);
        let start = self.offset();
        let mut decoded: Option<Vec<u8>> = None;
        let mut templated = false;
        loop {
            let part = self.skip_until(|c| c == quote || (!raw && (c == '\\' || c == '\n')));
            if let Some(bytes) = &mut decoded {
                bytes.extend_from_slice(part.as_bytes());
            }
            match self.peek() {
                Some(b'\\') => {
                    let before = Span::new(start, self.offset()).of(self.text);
                    let bytes = decoded.get_or_insert_with(|| before.into());
                    self.escape(quote)?.append_to(bytes);
                }
                // A template tag may trim the line break beside it.
                Some(b'\n')
                    if (templated && part.trim().is_empty()) || self.only_space_before_gap() =>
                {
                    self.skip_until(|c| !c.is_whitespace());
                }
                None if self.cross_gap() => templated = true,
                None | Some(b'\n') => {
                    return invalid(
                        Span::new(start - 1, self.offset()),
                        "this string is never closed",
                    );
                }
                Some(_) => break,
            }
        }
        let span = Span::new(start, self.offset());
        self.advance(1);
        let text = match decoded {
            Some(bytes) if !templated => Cow::Owned(String::from_utf8_lossy(&bytes).into_owned()),
            _ => Cow::Borrowed(span.of(self.text)),
        };
        Ok(Word {
            text,
            span,
            quote: Some(quote),
            templated,
        })
    }

    fn only_space_before_gap(&self) -> bool {
        self.place.next_gap < self.gaps.len() && self.place.rest.trim_start().is_empty()
    }

    fn escape(&mut self, quote: char) -> Parsed<Escaped> {
        let start = self.offset();
        self.skip(1);
        if let Ok((rest, escaped)) = strings::escape(self.place.rest, quote) {
            self.place.rest = rest;
            return Ok(escaped);
        }
        match self.place.rest.chars().next() {
            Some(c) if !self.is_metricsql() => {
                let span = Span::new(start, self.offset() + c.len_utf8());
                let escape = excerpt(span.of(self.text));
                invalid(
                    span,
                    format!("invalid escape {escape} in a string; a backslash is written `\\\\`"),
                )
            }
            _ => Ok(Escaped::Char('\\')),
        }
    }
}

/// MetricsQL's `a\-b` and `a\x2db`.
fn unescape_name(written: &str) -> String {
    let mut name = String::new();
    let mut chars = written.chars();
    while let Some(c) = chars.next() {
        let after = chars.as_str();
        if c != '\\' {
            name.push(c);
        } else if after.starts_with(['x', 'u'])
            && let Ok((rest, escaped)) = strings::escape(after, '\\')
        {
            name.push(match escaped {
                Escaped::Char(c) => c,
                Escaped::Byte(byte) => char::from(byte),
            });
            chars = rest.chars();
        } else {
            name.extend(chars.next());
        }
    }
    name
}
