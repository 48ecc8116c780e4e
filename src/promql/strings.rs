//! Go's string escapes, read and written.

use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{anychar, char};
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// What an escape stands for.
#[derive(Clone, Copy)]
pub(super) enum Escaped {
    Char(char),
    /// Several of these may spell one character.
    Byte(u8),
}

impl Escaped {
    pub(super) fn append_to(self, bytes: &mut Vec<u8>) {
        match self {
            Self::Char(c) => bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
            Self::Byte(byte) => bytes.push(byte),
        }
    }
}

/// The control character that `\` and this letter stand for, in strings and in regular expressions.
pub(super) fn control_character(letter: char) -> Option<char> {
    Some(match letter {
        'a' => '\x07',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        _ => return None,
    })
}

/// What follows a backslash between `quote`s.
pub(super) fn escape(input: &str, quote: char) -> IResult<&str, Escaped, ()> {
    let code = |length: usize, radix: u32| {
        take_while_m_n(length, length, move |c: char| c.is_digit(radix))
            .map_res(move |digits| u32::from_str_radix(digits, radix))
    };
    let single = anychar.map_opt(|c| match c {
        'b' => Some('\x08'),
        _ if c == '\\' || c == quote => Some(c),
        _ => control_character(c),
    });
    let byte = alt((code(3, 8), preceded(char('x'), code(2, 16)))).map_res(u8::try_from);
    let unicode = alt((
        preceded(char('u'), code(4, 16)),
        preceded(char('U'), code(8, 16)),
    ))
    .map_opt(char::from_u32);
    alt((
        single.map(Escaped::Char),
        byte.map(Escaped::Byte),
        unicode.map(Escaped::Char),
    ))
    .parse(input)
}

/// `text`, escaped to stand between two `quote`s. Backticks know no escapes, so there it is unchanged.
pub fn quote_content(text: &str, quote: char) -> String {
    if quote == '`' {
        return text.to_owned();
    }
    let mut content = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => content.push_str("\\n"),
            '\r' => content.push_str("\\r"),
            '\t' => content.push_str("\\t"),
            _ if c == '\\' || c == quote => content.extend(['\\', c]),
            // Prometheus takes a literal U+FFFD for broken UTF-8.
            _ if c.is_control() || c == char::REPLACEMENT_CHARACTER => {
                content.push_str(&format!("\\u{:04x}", u32::from(c)));
            }
            _ => content.push(c),
        }
    }
    content
}
