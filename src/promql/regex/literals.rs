//! Lists the strings that a checked pattern matches, where they are few.

use std::iter::Peekable;
use std::slice::Iter;

use super::classes::{Class, Item};
use super::tokens::{Assertion, Token};

const MAX_LITERALS: usize = 2_000;
/// How many bytes may be written on the way before an automaton is the cheaper choice.
const MAX_WORK: usize = 4 << 20;

/// A string that a part of the pattern matches.
#[derive(Clone, Default)]
struct Piece {
    text: String,
    /// Nothing may come before it.
    starts: bool,
    /// Nothing may come after it.
    ends: bool,
}

impl Piece {
    fn of(c: char) -> Self {
        Self {
            text: c.into(),
            ..Self::default()
        }
    }

    /// False if an anchor forbids it.
    fn append(&mut self, next: &Self) -> bool {
        let possible =
            (!self.ends || next.text.is_empty()) && (!next.starts || self.text.is_empty());
        self.text.push_str(&next.text);
        self.starts |= next.starts;
        self.ends |= next.ends;
        possible
    }
}

/// Sorted, and each string once.
pub(super) fn expand(tokens: &[Token]) -> Option<Vec<String>> {
    let mut expansion = Expansion {
        tokens: tokens.iter().peekable(),
        work_left: MAX_WORK,
    };
    let mut literals: Vec<_> = expansion
        .group()?
        .into_iter()
        .map(|piece| piece.text)
        .collect();
    literals.sort_unstable();
    literals.dedup();
    Some(literals)
}

struct Expansion<'t, 'a> {
    tokens: Peekable<Iter<'t, Token<'a>>>,
    work_left: usize,
}

impl Expansion<'_, '_> {
    /// Recurses once for each group, whose nesting has been checked.
    fn group(&mut self) -> Option<Vec<Piece>> {
        let mut finished = Vec::new();
        let mut current = vec![Piece::default()];
        while finished.len() + current.len() <= MAX_LITERALS {
            let mut next = match self.tokens.next() {
                None | Some(Token::Close) => {
                    finished.append(&mut current);
                    return Some(finished);
                }
                Some(Token::Or) => {
                    finished.append(&mut current);
                    current.push(Piece::default());
                    continue;
                }
                Some(Token::Open) => self.group()?,
                Some(token) => atom(token)?,
            };
            while let Some(Token::Repeat { min, max }) = self
                .tokens
                .next_if(|token| matches!(token, Token::Repeat { .. }))
            {
                next = self.repeat(&next, *min, (*max)?)?;
            }
            current = self.concatenate(current, &next)?;
        }
        None
    }

    fn repeat(&mut self, pieces: &[Piece], min: usize, max: usize) -> Option<Vec<Piece>> {
        let mut all = Vec::new();
        let mut power = vec![Piece::default()];
        for count in 0..max {
            if count >= min {
                self.spend(&power, 1)?;
                all.extend_from_slice(&power);
            }
            power = self.concatenate(power, pieces)?;
        }
        all.append(&mut power);
        Some(all)
    }

    fn concatenate(&mut self, mut heads: Vec<Piece>, tails: &[Piece]) -> Option<Vec<Piece>> {
        if heads.len().saturating_mul(tails.len()) > MAX_LITERALS {
            return None;
        }
        self.spend(tails, heads.len())?;
        if let [tail] = tails {
            heads.retain_mut(|head| head.append(tail));
            return Some(heads);
        }
        self.spend(&heads, tails.len())?;
        let pairs = heads
            .iter()
            .flat_map(|head| tails.iter().map(move |tail| (head.clone(), tail)));
        Some(
            pairs
                .filter_map(|(mut head, tail)| head.append(tail).then_some(head))
                .collect(),
        )
    }

    fn spend(&mut self, pieces: &[Piece], copies: usize) -> Option<()> {
        let bytes: usize = pieces.iter().map(|piece| piece.text.len() + 1).sum();
        self.work_left = self
            .work_left
            .checked_sub(bytes.saturating_mul(copies.max(1)))?;
        Some(())
    }
}

fn atom(token: &Token) -> Option<Vec<Piece>> {
    match token {
        Token::Char {
            c,
            ignore_case: false,
        } => Some(vec![Piece::of(*c)]),
        Token::Class {
            class,
            ignore_case: false,
        } => members(class),
        Token::Assert(Assertion::TextStart) => Some(vec![Piece {
            starts: true,
            ..Piece::default()
        }]),
        Token::Assert(Assertion::TextEnd) => Some(vec![Piece {
            ends: true,
            ..Piece::default()
        }]),
        _ => None,
    }
}

fn members(class: &Class) -> Option<Vec<Piece>> {
    let mut members = Vec::new();
    for item in &class.items {
        let range = match item {
            _ if class.negated => return None,
            Item::Range(first, last) => *first..=*last,
            Item::Perl('d') => '0'..='9',
            _ => return None,
        };
        if members.len() + range.size_hint().0 > MAX_LITERALS {
            return None;
        }
        members.extend(range.map(Piece::of));
    }
    Some(members)
}
