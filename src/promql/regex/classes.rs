//! Character classes.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{alpha1, anychar, char, one_of};
use nom::combinator::{opt, recognize};
use nom::sequence::{delimited, preceded};

use super::RegexError;
use super::tokens::{Lexed, character};

const POSIX_CLASSES: [&str; 14] = [
    "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct",
    "space", "upper", "word", "xdigit",
];

pub(super) struct Class<'a> {
    pub negated: bool,
    pub items: Vec<Item<'a>>,
}

pub(super) enum Item<'a> {
    Range(char, char),
    /// `\d`, `\s` or `\w` by its letter, which is a capital if negated.
    Perl(char),
    /// `[:alpha:]`, as written.
    Posix(&'a str),
    Unicode {
        name: &'a str,
        negated: bool,
    },
}

/// The class whose `[` has been taken.
pub(super) fn bracketed(input: &str) -> Result<(&str, Class<'_>), RegexError> {
    let negated = input.starts_with('^');
    let mut rest = input.strip_prefix('^').unwrap_or(input);
    let mut items = Vec::new();
    loop {
        // In first place, `]` is a literal.
        if !items.is_empty()
            && let Some(rest) = rest.strip_prefix(']')
        {
            return Ok((rest, Class { negated, items }));
        }
        if rest.is_empty() {
            return Err(RegexError::Syntax("a `[` that is never closed"));
        }
        let (after, item) = item(rest)?;
        items.push(item);
        rest = after;
    }
}

fn item(input: &str) -> Result<(&str, Item<'_>), RegexError> {
    let posix: Lexed<_> = delimited((tag("[:"), opt(char('^'))), alpha1, tag(":]")).parse(input);
    if let Ok((rest, name)) = posix {
        let written = before(input, rest);
        if !POSIX_CLASSES.contains(&name) {
            return Err(RegexError::invalid("class", written));
        }
        return Ok((rest, Item::Posix(written)));
    }
    if let Some(named) = named(input)? {
        return Ok(named);
    }
    let (rest, first) = character(input)?;
    let (rest, last) = match rest.strip_prefix('-') {
        Some(end) if !end.is_empty() && !end.starts_with(']') => character(end)?,
        _ => (rest, first),
    };
    if last < first {
        return Err(RegexError::invalid("range", before(input, rest)));
    }
    Ok((rest, Item::Range(first, last)))
}

/// `\d`, `\pL`, `\p{Greek}` and their like.
pub(super) fn named(input: &str) -> Result<Option<(&str, Item<'_>)>, RegexError> {
    let perl: Lexed<_> = preceded(char('\\'), one_of("dswDSW")).parse(input);
    if let Ok((rest, letter)) = perl {
        return Ok(Some((rest, Item::Perl(letter))));
    }
    let braced = delimited(
        char('{'),
        (opt(char('^')), take_till(|c| c == '}')),
        char('}'),
    );
    let single = recognize(anychar).map(|name| (None, name));
    let unicode: Lexed<_> = (char('\\'), one_of("pP"), alt((braced, single))).parse(input);
    let Ok((rest, (_, letter, (caret, name)))) = unicode else {
        return Ok(None);
    };
    let is_word = name
        .chars()
        .all(|c| c.is_ascii_alphabetic() || matches!(c, '_' | '-' | ' '));
    if !is_word || regex_syntax::parse(&format!(r"\p{{{name}}}")).is_err() {
        return Err(RegexError::invalid("class", before(input, rest)));
    }
    Ok(Some((
        rest,
        Item::Unicode {
            name,
            negated: (letter == 'P') != caret.is_some(),
        },
    )))
}

fn before<'a>(input: &'a str, rest: &str) -> &'a str {
    input.strip_suffix(rest).unwrap_or(input)
}
