//! Writes a checked pattern in the syntax of the `regex` crate.

use super::classes::{Class, Item};
use super::tokens::{Assertion, Token};

pub(super) fn to_rust(tokens: &[Token]) -> String {
    let mut out = String::from(r"\A(?:");
    for token in tokens {
        let ignore_case = matches!(
            token,
            Token::Char {
                ignore_case: true,
                ..
            } | Token::Class {
                ignore_case: true,
                ..
            }
        );
        if ignore_case {
            out.push_str("(?i:");
        }
        match token {
            Token::Char { c, .. } => write_char(*c, &mut out),
            Token::Class { class, .. } => write_class(class, &mut out),
            Token::Any { line_break: true } => out.push_str("(?s:.)"),
            Token::Any { line_break: false } => out.push('.'),
            Token::Assert(assertion) => out.push_str(assertion_text(*assertion)),
            Token::Repeat {
                min,
                max: Some(max),
            } => out.push_str(&format!("{{{min},{max}}}")),
            Token::Repeat { min, max: None } => out.push_str(&format!("{{{min},}}")),
            Token::Open => out.push_str("(?:"),
            Token::Or => out.push('|'),
            Token::Close => out.push(')'),
        }
        if ignore_case {
            out.push(')');
        }
    }
    out + r")\z"
}

fn assertion_text(assertion: Assertion) -> &'static str {
    match assertion {
        Assertion::TextStart => r"(?:\A)",
        Assertion::TextEnd => r"(?:\z)",
        Assertion::LineStart => "(?m:^)",
        Assertion::LineEnd => "(?m:$)",
        Assertion::WordEdge => r"(?-u:\b)",
        Assertion::NoWordEdge => r"(?-u:\B)",
    }
}

fn write_char(c: char, out: &mut String) {
    if c.is_ascii_alphanumeric() || c == '_' {
        out.push(c);
    } else {
        out.extend(c.escape_unicode());
    }
}

fn write_class(class: &Class, out: &mut String) {
    out.push_str(if class.negated { "[^" } else { "[" });
    for item in &class.items {
        match item {
            Item::Range(first, last) => {
                write_char(*first, out);
                out.push('-');
                write_char(*last, out);
            }
            // In Go these are ASCII only, and `\s` has no vertical tab.
            Item::Perl(letter) => {
                out.push_str(if letter.is_ascii_uppercase() {
                    "[^"
                } else {
                    "["
                });
                out.push_str(match letter.to_ascii_lowercase() {
                    'd' => "0-9]",
                    's' => r"\t\n\f\r ]",
                    _ => "0-9A-Za-z_]",
                });
            }
            Item::Posix(written) => out.push_str(written),
            Item::Unicode { name, negated } => {
                out.extend([if *negated { r"\P{" } else { r"\p{" }, name, "}"])
            }
        }
    }
    out.push(']');
}
