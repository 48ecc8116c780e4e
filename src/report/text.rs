//! Text that is safe to show, and small pieces of English.

use std::borrow::Cow;
use std::fmt::Display;

use crate::code::Severity;

/// The text with its control characters written out, so that it can neither steer a terminal
/// nor reorder or break a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    Cow::Owned(shown)
}

/// C0 and C1 controls, bidirectional controls, Unicode's line breaks, and what XML forbids.
pub(super) fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}'
        )
}

/// Printable text for an element or a double-quoted attribute of XML or HTML.
pub(super) fn markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in printable(text).chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// `1 query`, `2 queries`.
pub(super) fn count(number: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None if noun.ends_with('x') => format!("{number} {noun}es"),
        None => format!("{number} {noun}s"),
    }
}

/// `2 errors and 1 note`: the counts that are not zero.
pub(super) fn counts(numbers: &[(usize, &str)]) -> String {
    let present = numbers.iter().filter(|(number, _)| *number > 0);
    list(
        &present
            .map(|&(number, noun)| count(number, noun))
            .collect::<Vec<_>>(),
    )
}

/// `a, b and c`.
pub(super) fn list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// `a, b and 7 more`.
pub(super) fn short_list(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let hidden = items.len().saturating_sub(most);
    let mut shown: Vec<_> = items.take(most).collect();
    shown.extend((hidden > 0).then(|| format!("{hidden} more")));
    list(&shown)
}

/// An ANSI text style.
#[derive(Clone, Copy)]
pub(super) struct Paint(&'static str);

impl Paint {
    pub const BOLD: Self = Self("1");
    pub const DIM: Self = Self("2");
    pub const GOOD: Self = Self("1;32");

    pub const fn of(severity: Severity) -> Self {
        Self(match severity {
            Severity::Error => "1;31",
            Severity::Warning => "1;33",
            Severity::Note => "1;36",
        })
    }

    pub fn apply(self, color: bool, text: impl Display) -> String {
        if color {
            format!("\x1b[{}m{text}\x1b[0m", self.0)
        } else {
            text.to_string()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_become_visible_and_other_text_stays() {
        assert_eq!(
            printable("a\x1b[2J\n\u{9b}\u{202e}"),
            r"a\u{1b}[2J\n\u{9b}\u{202e}"
        );
        assert!(matches!(printable("größe 🔥 \\ \""), Cow::Borrowed(_)));
    }
}
