//! Steps through the tokens of one reading. Token parsers only ever see the text up to the next gap.

mod words;

use nom::IResult;

use super::Dialect;
use super::error::{Parsed, excerpt, invalid};
use super::names::Alphabet;
use super::template::{Gap, GapKind};
use crate::span::Span;

/// Always rests on the start of a token, a value hole or the end.
pub(super) struct Scanner<'a, 'g> {
    text: &'a str,
    dialect: Dialect,
    gaps: &'g [Gap],
    place: Place<'a>,
    comments: Vec<Span>,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    /// The unread text before the next gap.
    rest: &'a str,
    /// Where `rest` ends.
    stop: usize,
    next_gap: usize,
    token_end: usize,
    /// The last token ended in a value hole.
    after_hole: bool,
    /// How many gaps were passed outside strings and comments.
    bare_gaps: usize,
}

impl<'a, 'g> Scanner<'a, 'g> {
    pub fn new(text: &'a str, gaps: &'g [Gap], dialect: Dialect) -> Self {
        let stop = gaps.first().map_or(text.len(), |gap| gap.span.start);
        let rest = Span::new(0, stop).of(text);
        let place = Place {
            rest,
            stop,
            next_gap: 0,
            token_end: 0,
            after_hole: false,
            bare_gaps: 0,
        };
        let mut scanner = Self {
            text,
            dialect,
            gaps,
            place,
            comments: Vec::new(),
        };
        scanner.skip_space();
        scanner
    }

    pub fn into_comments(self) -> Vec<Span> {
        self.comments
    }

    pub fn is_metricsql(&self) -> bool {
        self.dialect == Dialect::MetricsQl
    }

    pub fn offset(&self) -> usize {
        self.place.stop - self.place.rest.len()
    }

    /// From `start` to the end of the last token.
    pub fn since(&self, start: usize) -> Span {
        Span::new(start, self.place.token_end.max(start))
    }

    pub fn after_hole(&self) -> bool {
        self.place.after_hole
    }

    /// Grows whenever a template may have added or removed tokens.
    pub fn bare_gaps(&self) -> usize {
        self.place.bare_gaps
    }

    /// Whether a gap lies between `start` and the end of the last token.
    pub fn holes_since(&self, start: usize) -> bool {
        let passed = self.gaps.iter().take(self.place.next_gap).rev();
        passed
            .take_while(|gap| gap.span.start >= start)
            .any(|gap| gap.span.start < self.place.token_end)
    }

    pub fn peek(&self) -> Option<u8> {
        self.place.rest.bytes().next()
    }

    pub fn at(&self, symbol: u8) -> bool {
        self.peek() == Some(symbol)
    }

    pub fn at_hole(&self) -> bool {
        self.touching_gap().is_some()
    }

    pub fn at_end(&self) -> bool {
        self.place.rest.is_empty() && !self.at_hole()
    }

    pub fn at_string(&self) -> bool {
        matches!(self.peek(), Some(b'"' | b'\'' | b'`'))
    }

    pub fn at_number(&self) -> bool {
        matches!(
            self.place.rest.as_bytes(),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] | [b'.']
        )
    }

    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.place
            .rest
            .split_at_checked(keyword.len())
            .is_some_and(|(word, after)| {
                word.eq_ignore_ascii_case(keyword)
                    && !after.starts_with(|c| self.is_name_char(c, Alphabet::Metric))
            })
    }

    pub fn at_any_keyword(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.at_keyword(keyword))
    }

    pub fn eat(&mut self, symbol: u8) -> bool {
        self.at(symbol) && self.advance(1)
    }

    pub fn keyword(&mut self, keyword: &str) -> bool {
        self.at_keyword(keyword) && self.advance(keyword.len())
    }

    /// Takes a keyword only if a parenthesis follows, as it is a name otherwise.
    pub fn keyword_before_paren(&mut self, keyword: &str) -> bool {
        self.at_keyword(keyword)
            && self
                .attempt(|scanner| (scanner.keyword(keyword) && scanner.at(b'(')).then_some(()))
                .is_some()
    }

    pub fn expect(&mut self, symbol: u8, expected: &str) -> Parsed<()> {
        if self.eat(symbol) {
            Ok(())
        } else {
            self.unexpected(expected)
        }
    }

    /// Takes the partner of the bracket at `open`, which is to blame if the query ends first.
    pub fn close(&mut self, symbol: u8, open: usize, expected: &str) -> Parsed<()> {
        if self.at_end() {
            let span = Span::new(open, open + 1);
            return invalid(
                span,
                format!("this `{}` is never closed", span.of(self.text)),
            );
        }
        self.expect(symbol, expected)
    }

    pub fn token<T>(
        &mut self,
        parser: impl FnOnce(&'a str) -> IResult<&'a str, T, ()>,
    ) -> Option<T> {
        let (rest, output) = parser(self.place.rest).ok()?;
        self.place.rest = rest;
        self.end_token(false);
        Some(output)
    }

    /// Takes one value hole, whatever touches it.
    pub fn hole(&mut self) -> Option<Span> {
        let span = self.touching_gap()?.span;
        self.cross_bare_gap();
        self.end_token(true);
        Some(span)
    }

    /// Runs `scan`, and goes back if it finds nothing.
    pub fn attempt<T>(&mut self, scan: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (place, comments) = (self.place, self.comments.len());
        let found = scan(self);
        if found.is_none() {
            self.place = place;
            self.comments.truncate(comments);
        }
        found
    }

    /// Runs `test`, and goes back.
    pub fn ahead(&mut self, test: impl FnOnce(&mut Self) -> bool) -> bool {
        let mut passed = false;
        self.attempt(|scanner| {
            passed = test(scanner);
            None::<()>
        });
        passed
    }

    #[cold]
    pub fn unexpected<T>(&self, expected: &str) -> Parsed<T> {
        let (span, found) = match self.touching_gap() {
            Some(gap) => (gap.span, "a template value".to_owned()),
            None if self.at_end() => (
                Span::at(self.place.token_end),
                "the end of the query".to_owned(),
            ),
            None => (self.next_token(), excerpt(self.next_token().of(self.text))),
        };
        invalid(span, format!("expected {expected}, found {found}"))
    }

    /// A word or one character, for an error to point at.
    fn next_token(&self) -> Span {
        let rest = self.place.rest;
        let word = rest
            .find(|c| c != '.' && !Alphabet::Label.has(c))
            .unwrap_or(rest.len());
        let length = word.max(rest.chars().next().map_or(0, char::len_utf8));
        Span::new(self.offset(), self.offset() + length)
    }

    fn is_name_char(&self, c: char, alphabet: Alphabet) -> bool {
        alphabet.has(c) || (self.is_metricsql() && (c == '.' || c.is_alphabetic()))
    }

    fn touching_gap(&self) -> Option<&'g Gap> {
        self.gaps
            .get(self.place.next_gap)
            .filter(|_| self.place.rest.is_empty())
    }

    /// Moves behind the gap that the scanner touches, if there is one.
    fn cross_gap(&mut self) -> bool {
        let Some(gap) = self.touching_gap() else {
            return false;
        };
        self.place.next_gap += 1;
        self.place.stop = self
            .gaps
            .get(self.place.next_gap)
            .map_or(self.text.len(), |next| next.span.start);
        self.place.rest = Span::new(gap.span.end, self.place.stop).of(self.text);
        true
    }

    fn cross_bare_gap(&mut self) {
        self.place.bare_gaps += usize::from(self.cross_gap());
    }

    fn skip(&mut self, bytes: usize) {
        self.place.rest = self.place.rest.get(bytes..).unwrap_or_default();
    }

    fn skip_until(&mut self, stop: impl Fn(char) -> bool) -> &'a str {
        let text = self.place.rest;
        // Decoding characters is slow, and few queries have any outside ASCII.
        let is_last = |byte: u8| !byte.is_ascii() || stop(char::from(byte));
        let mut length = text.bytes().position(is_last).unwrap_or(text.len());
        if let Some(rest) = text
            .get(length..)
            .filter(|rest| rest.bytes().next() > Some(0x7F))
        {
            length += rest.find(&stop).unwrap_or(rest.len());
        }
        let (taken, rest) = text.split_at_checked(length).unwrap_or((text, ""));
        self.place.rest = rest;
        taken
    }

    /// Takes a token of known length. Always true, to chain with the test for it.
    fn advance(&mut self, bytes: usize) -> bool {
        self.skip(bytes);
        self.end_token(false);
        true
    }

    fn end_token(&mut self, in_hole: bool) {
        self.place.token_end = self.offset();
        self.place.after_hole = in_hole;
        self.skip_space();
    }

    fn skip_space(&mut self) {
        loop {
            match self.peek() {
                Some(b' ' | b'\t' | b'\n' | b'\r') => {
                    self.skip_until(|c| !matches!(c, ' ' | '\t' | '\n' | '\r'));
                }
                Some(b'#') => self.skip_comment(),
                None if self
                    .touching_gap()
                    .is_some_and(|gap| gap.kind != GapKind::Value) =>
                {
                    self.cross_bare_gap()
                }
                _ => return,
            }
        }
    }

    fn skip_comment(&mut self) {
        let start = self.offset();
        loop {
            self.skip_until(|c| c == '\n' || c == '\r');
            if !self.cross_gap() {
                break;
            }
        }
        self.comments.push(Span::new(start, self.offset()));
    }
}
