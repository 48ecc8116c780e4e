//! YAML, JSON and string literals with byte spans, and decoded text that maps back to the file.

mod code;
mod confirm;
mod format;
mod template;
#[cfg(test)]
mod tests;
mod text;
mod tree;

pub use code::{Token, TokenKind, Tokens};
pub use confirm::confirm_edits;
pub use format::{Format, Language};
pub use template::{Variables, action_end, string_end};
use text::Quoting;
pub use text::{Piece, Splice, Text};
pub use tree::{Failure, FailureKind, Node, Reading};

/// Whether the byte can be part of a name in PromQL or in a template.
pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The run of name characters that `text` starts with.
pub fn leading_word(text: &str) -> &str {
    let length = text.bytes().take_while(|&byte| is_word_byte(byte)).count();
    text.get(..length).unwrap_or_default()
}

/// The text from `offset` on; empty if there is no such place.
pub fn after(text: &str, offset: usize) -> &str {
    text.get(offset..).unwrap_or_default()
}

/// The text up to `offset`; empty if there is no such place.
pub fn before(text: &str, offset: usize) -> &str {
    text.get(..offset).unwrap_or_default()
}

/// Where the line that holds `offset` ends, before its line break.
pub fn line_end(text: &str, offset: usize) -> usize {
    let rest = text.as_bytes().get(offset..).unwrap_or_default();
    memchr::memchr2(b'\n', b'\r', rest).map_or(text.len(), |length| offset + length)
}

/// Whether a line starts at `offset`.
pub fn starts_line(text: &str, offset: usize) -> bool {
    offset == 0 || before(text, offset).ends_with(['\n', '\r'])
}
