//! Splits a pattern into tokens. Flags are resolved here, so each token stands on its own.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n, take_while1};
use nom::character::complete::{anychar, char, digit1, hex_digit1, one_of, satisfy};
use nom::combinator::{opt, recognize, verify};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::RegexError;
use super::classes::{self, Class};
use crate::promql::strings::control_character;

pub(super) type Lexed<'a, T> = IResult<&'a str, T, ()>;

pub(super) enum Token<'a> {
    Char { c: char, ignore_case: bool },
    Any { line_break: bool },
    Class { class: Class<'a>, ignore_case: bool },
    Assert(Assertion),
    Repeat { min: usize, max: Option<usize> },
    Open,
    Or,
    Close,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Assertion {
    TextStart,
    TextEnd,
    LineStart,
    LineEnd,
    WordEdge,
    NoWordEdge,
}

#[derive(Clone, Copy)]
struct Flags {
    ignore_case: bool,
    multi_line: bool,
    dot_all: bool,
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// Between `\Q` and `\E`.
    quoting: bool,
    flags: Flags,
    outer_flags: Vec<Flags>,
    /// Go refuses `a**`, but not with anything at all between the two.
    after_repeat: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Token<'a>, RegexError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let from = self.rest;
            let first = self.take(anychar)?;
            let token = if self.quoting {
                Ok(self.quoted(first))
            } else {
                self.token(first, from)
            };
            let is_repeat = matches!(token, Ok(Some(Token::Repeat { .. })));
            if std::mem::replace(&mut self.after_repeat, is_repeat) && is_repeat {
                return Some(Err(RegexError::NOTHING_TO_REPEAT));
            }
            if let Some(token) = token.transpose() {
                return Some(token);
            }
        }
    }
}

impl<'a> Tokens<'a> {
    pub fn new(pattern: &'a str) -> Self {
        let flags = Flags {
            ignore_case: false,
            multi_line: false,
            dot_all: true,
        };
        Self {
            rest: pattern,
            quoting: false,
            flags,
            outer_flags: Vec::new(),
            after_repeat: false,
        }
    }

    fn take<T>(&mut self, mut parser: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
        let (rest, output) = parser.parse(self.rest).ok()?;
        self.rest = rest;
        Some(output)
    }

    fn literal(&self, c: char) -> Token<'a> {
        Token::Char {
            c,
            ignore_case: self.flags.ignore_case,
        }
    }

    fn class(&self, class: Class<'a>) -> Token<'a> {
        Token::Class {
            class,
            ignore_case: self.flags.ignore_case,
        }
    }

    fn quoted(&mut self, first: char) -> Option<Token<'a>> {
        self.quoting = first != '\\' || self.take(char('E')).is_none();
        self.quoting.then(|| self.literal(first))
    }

    /// `None` for what only changes the state. `from` still has the `first` character.
    fn token(&mut self, first: char, from: &'a str) -> Result<Option<Token<'a>>, RegexError> {
        let Flags {
            multi_line,
            dot_all,
            ..
        } = self.flags;
        Ok(Some(match first {
            '(' => return self.group(),
            '\\' => return self.escape(from),
            ')' => {
                self.flags = self.outer_flags.pop().unwrap_or(self.flags);
                Token::Close
            }
            '|' => Token::Or,
            '.' => Token::Any {
                line_break: dot_all,
            },
            '^' if multi_line => Token::Assert(Assertion::LineStart),
            '$' if multi_line => Token::Assert(Assertion::LineEnd),
            '^' => Token::Assert(Assertion::TextStart),
            '$' => Token::Assert(Assertion::TextEnd),
            '*' => self.repeat(0, None),
            '+' => self.repeat(1, None),
            '?' => self.repeat(0, Some(1)),
            '{' => match self.take(counts) {
                Some((min, max)) => self.repeat(min, max),
                None => self.literal('{'),
            },
            '[' => {
                let (rest, class) = classes::bracketed(self.rest)?;
                self.rest = rest;
                self.class(class)
            }
            c => self.literal(c),
        }))
    }

    fn repeat(&mut self, min: usize, max: Option<usize>) -> Token<'a> {
        // Laziness cannot change whether the whole text matches.
        self.take(char('?'));
        Token::Repeat { min, max }
    }

    fn group(&mut self) -> Result<Option<Token<'a>>, RegexError> {
        let outer = self.flags;
        let name = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_');
        if self.take(char('?')).is_some()
            && self
                .take((opt(char('P')), char('<'), name, char('>')))
                .is_none()
        {
            let is_flag = |c| matches!(c, 'i' | 'm' | 's' | 'U');
            let flags = (
                take_while(is_flag),
                opt(preceded(char('-'), take_while1(is_flag))),
                one_of(":)"),
            );
            let Some((set, cleared, end)) = self.take(flags) else {
                return Err(RegexError::Syntax(
                    "a kind of `(?` group that Go does not support, such as look-around",
                ));
            };
            let resolve = |flag, was| {
                (was || set.contains(flag))
                    && !cleared.is_some_and(|cleared| cleared.contains(flag))
            };
            self.flags = Flags {
                ignore_case: resolve('i', outer.ignore_case),
                multi_line: resolve('m', outer.multi_line),
                dot_all: resolve('s', outer.dot_all),
            };
            if end == ')' {
                return Ok(None);
            }
        }
        self.outer_flags.push(outer);
        Ok(Some(Token::Open))
    }

    fn escape(&mut self, from: &'a str) -> Result<Option<Token<'a>>, RegexError> {
        if self.take(char('Q')).is_some() {
            self.quoting = true;
            return Ok(None);
        }
        let assertion = anychar.map_opt(|c| match c {
            'A' => Some(Assertion::TextStart),
            'z' => Some(Assertion::TextEnd),
            'b' => Some(Assertion::WordEdge),
            'B' => Some(Assertion::NoWordEdge),
            _ => None,
        });
        if let Some(assertion) = self.take(assertion) {
            return Ok(Some(Token::Assert(assertion)));
        }
        if let Some((rest, item)) = classes::named(from)? {
            self.rest = rest;
            return Ok(Some(self.class(Class {
                negated: false,
                items: vec![item],
            })));
        }
        let (rest, c) = character(from)?;
        self.rest = rest;
        Ok(Some(self.literal(c)))
    }
}

/// `2}`, `2,}` or `2,5}`. After anything else the brace is a literal.
fn counts(input: &str) -> Lexed<'_, (usize, Option<usize>)> {
    let count = || {
        verify(digit1, |digits: &str| {
            digits == "0" || !digits.starts_with('0')
        })
        .map(|digits: &str| digits.parse().unwrap_or(usize::MAX))
    };
    (count(), opt(preceded(char(','), opt(count()))), char('}'))
        .map(|(min, max, _)| (min, max.unwrap_or(Some(min))))
        .parse(input)
}

/// One character, escaped or not.
pub(super) fn character(input: &str) -> Result<(&str, char), RegexError> {
    alt((satisfy(|c| c != '\\'), preceded(char('\\'), escaped)))
        .parse(input)
        .map_err(|_| RegexError::invalid("escape", &input.chars().take(2).collect::<String>()))
}

fn escaped(input: &str) -> Lexed<'_, char> {
    let octal_digits = |min, max| take_while_m_n(min, max, |c: char| c.is_digit(8));
    // A single digit other than zero would be a back-reference.
    let octal = alt((
        recognize((char('0'), octal_digits(0, 2))),
        octal_digits(2, 3),
    ))
    .map_res(|digits| u32::from_str_radix(digits, 8));
    let hexadecimal = alt((
        delimited(tag("x{"), hex_digit1, char('}')),
        preceded(
            char('x'),
            take_while_m_n(2, 2, |c: char| c.is_ascii_hexdigit()),
        ),
    ))
    .map_res(|digits| u32::from_str_radix(digits, 16));
    // Go takes surrogates, which no text holds; a neighbouring character stands in for them.
    let code = alt((octal, hexadecimal)).map_opt(|code| match code {
        0xD800..=0xDFFF => Some('\u{D7FF}'),
        _ => char::from_u32(code),
    });
    alt((
        satisfy(|c| c.is_ascii() && !c.is_ascii_alphanumeric()),
        anychar.map_opt(control_character),
        code,
    ))
    .parse(input)
}
