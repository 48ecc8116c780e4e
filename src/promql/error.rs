//! Why a query does not parse.

use crate::span::Span;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    /// The cause, in the text that was parsed.
    pub span: Span,
    /// A lower-case clause.
    pub message: String,
    /// The query passed one of our limits, so it may well be valid.
    pub limit: bool,
}

/// The error is boxed to keep the frames of the recursive descent small.
pub(super) type Parsed<T> = Result<T, Box<ParseError>>;

#[cold]
pub(super) fn invalid<T>(span: Span, message: impl Into<String>) -> Parsed<T> {
    Err(Box::new(ParseError {
        span,
        message: message.into(),
        limit: false,
    }))
}

#[cold]
pub(super) fn past_limit<T>(span: Span, message: String) -> Parsed<T> {
    Err(Box::new(ParseError {
        span,
        message,
        limit: true,
    }))
}

/// Text from the query as a message shows it: in backticks, on one line and short.
pub(super) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 48;
    let mut shown = String::from("`");
    for (count, c) in text.chars().enumerate() {
        if count == MAX_CHARS {
            shown.push('…');
            break;
        } else if c.is_control() || (c.is_whitespace() && c != ' ') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown + "`"
}
