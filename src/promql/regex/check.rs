//! Validates a pattern in one pass, without compiling it.

use super::RegexError;
use super::classes::Item;
use super::tokens::{Assertion, Token, Tokens};

/// Characters and classes, with counted repetitions written out.
pub(super) const MAX_SIZE: usize = 250_000;
pub(super) const MAX_GROUP_NESTING: usize = 64;
/// Go's own limit, which also holds for the product of nested counts.
const MAX_COPIES: usize = 1_000;

/// What a wildcard or a range, and a Unicode class, cost an automaton compared with one character.
const RANGE_SIZE: usize = 8;
const UNICODE_CLASS_SIZE: usize = 500;

#[derive(Clone, Copy)]
struct Part {
    matches_empty: bool,
    size: usize,
    copies: usize,
    /// How many repetitions stand inside each other, which `a*(?i)*` does without a group.
    repeats: usize,
}

impl Part {
    const EMPTY: Self = Self {
        matches_empty: true,
        size: 0,
        copies: 1,
        repeats: 0,
    };

    fn consuming(size: usize) -> Self {
        Self {
            matches_empty: false,
            size,
            copies: 1,
            repeats: 0,
        }
    }

    fn repeated(self, min: usize, max: Option<usize>) -> Result<Self, RegexError> {
        let count = max.unwrap_or(min).max(1);
        let copies = self.copies.saturating_mul(count);
        if max.is_some_and(|max| max < min) {
            return Err(RegexError::Syntax(
                "a repetition whose maximum is below its minimum",
            ));
        }
        if copies > MAX_COPIES {
            return Err(RegexError::Syntax(
                "a repetition count above Go's maximum of 1000",
            ));
        }
        if self.repeats > MAX_GROUP_NESTING {
            return Err(RegexError::TooDeep);
        }
        Ok(Self {
            repeats: self.repeats + 1,
            matches_empty: self.matches_empty || min == 0,
            size: self.size.saturating_mul(count),
            copies,
        })
    }
}

/// A group, as far as it has been read.
struct Group {
    /// One of the finished alternatives matches the empty string.
    had_empty: bool,
    /// All before `last`; its `matches_empty` is about the current alternative only.
    settled: Part,
    /// What a repetition would apply to.
    last: Option<Part>,
}

impl Group {
    const NEW: Self = Self {
        had_empty: false,
        settled: Part::EMPTY,
        last: None,
    };

    fn append(&mut self, next: Option<Part>) {
        if let Some(last) = std::mem::replace(&mut self.last, next) {
            self.settle(last);
        }
    }

    fn settle(&mut self, part: Part) {
        self.settled.matches_empty &= part.matches_empty;
        self.settled.size = self.settled.size.saturating_add(part.size);
        self.settled.copies = self.settled.copies.max(part.copies);
        self.settled.repeats = self.settled.repeats.max(part.repeats);
    }

    fn end_alternative(&mut self) {
        self.append(None);
        self.had_empty |= std::mem::replace(&mut self.settled.matches_empty, true);
        self.settled.size = self.settled.size.saturating_add(1);
    }

    fn finish(mut self) -> Part {
        self.end_alternative();
        Part {
            matches_empty: self.had_empty,
            ..self.settled
        }
    }
}

/// Whether the pattern matches the empty string, or why it is refused.
pub(in crate::promql) fn matches_empty(pattern: &str) -> Result<bool, RegexError> {
    let mut group = Group::NEW;
    let mut outer = Vec::new();
    let mut written = 0;
    for token in Tokens::new(pattern) {
        let token = token?;
        // Refuses a huge pattern before the end of it is read.
        written += size(&token);
        if written > MAX_SIZE {
            return Err(RegexError::TooLarge);
        }
        match token {
            Token::Char { .. } | Token::Any { .. } | Token::Class { .. } => {
                group.append(Some(Part::consuming(size(&token))))
            }
            Token::Assert(assertion) => {
                group.append(Some(Part {
                    matches_empty: assertion != Assertion::WordEdge,
                    ..Part::consuming(1)
                }));
            }
            Token::Repeat { min, max } => {
                let last = group.last.ok_or(RegexError::NOTHING_TO_REPEAT)?;
                group.last = Some(last.repeated(min, max)?);
            }
            Token::Or => group.end_alternative(),
            Token::Open if outer.len() == MAX_GROUP_NESTING => return Err(RegexError::TooDeep),
            Token::Open => outer.push(std::mem::replace(&mut group, Group::NEW)),
            Token::Close => {
                let enclosing = outer
                    .pop()
                    .ok_or(RegexError::Syntax("a `)` that closes nothing"))?;
                let inner = std::mem::replace(&mut group, enclosing);
                group.append(Some(inner.finish()));
            }
        }
    }
    if !outer.is_empty() {
        return Err(RegexError::Syntax("a `(` that is never closed"));
    }
    let whole = group.finish();
    if whole.size > MAX_SIZE {
        return Err(RegexError::TooLarge);
    }
    Ok(whole.matches_empty)
}

fn size(token: &Token) -> usize {
    let item_size = |item: &Item| match item {
        Item::Unicode { .. } => UNICODE_CLASS_SIZE,
        _ => 1,
    };
    match token {
        Token::Any { .. } => RANGE_SIZE,
        Token::Class { class, .. } => RANGE_SIZE + class.items.iter().map(item_size).sum::<usize>(),
        _ => 1,
    }
}
