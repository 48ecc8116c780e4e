//! Text that stays text in Markdown.

use crate::report::excerpt::head;
use crate::report::{outlook, printable};

/// The most characters of one name or sentence.
pub const TEXT_ROOM: usize = 1_000;

/// A sentence whose only markup is code spans.
pub fn prose(sentence: &str) -> String {
    let sentence = head(sentence, TEXT_ROOM);
    let mut pieces: Vec<(String, bool)> = Vec::new();
    for (piece, is_code) in outlook::code_spans(&sentence) {
        match pieces.last_mut() {
            // The fences of two spans that touch would run together.
            Some((last, true)) if is_code => last.push_str(piece),
            _ => pieces.push((piece.to_owned(), is_code)),
        }
    }
    pieces
        .iter()
        .map(|(piece, is_code)| {
            if *is_code {
                code(piece)
            } else {
                escaped(piece)
            }
        })
        .collect()
}

pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(&head(text, TEXT_ROOM)).chars() {
        if "\\`*_[]<>&|~$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
        if "@#".contains(character) {
            // No escape stops a mention or a cross-reference; a word joiner does.
            escaped.push_str("&#8288;");
        }
    }
    escaped
}

pub fn code(text: &str) -> String {
    let text = head(text, TEXT_ROOM);
    let fence = "`".repeat(longest_backtick_run(&text) + 1);
    let padding = if text.is_empty() || text.contains('`') {
        " "
    } else {
        ""
    };
    format!("{fence}{padding}{}{padding}{fence}", printable(&text))
}

pub fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_backtick_run(text).max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|character| character != '`')
        .map(str::len)
        .max()
        .unwrap_or(0)
}
