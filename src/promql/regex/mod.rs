//! Regular expressions as Prometheus reads them: Go's syntax, anchored at both ends.

mod check;
mod classes;
mod literals;
mod tokens;
mod translate;

use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};

pub(super) use check::matches_empty;
use check::{MAX_GROUP_NESTING, MAX_SIZE};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RegexError {
    #[error("the regular expression has {0}")]
    Syntax(&'static str),
    #[error("the regular expression has the invalid {kind} {excerpt}")]
    Invalid { kind: &'static str, excerpt: String },
    #[error("the regular expression is larger than the limit of {MAX_SIZE} elements")]
    TooLarge,
    #[error("the regular expression is nested deeper than the limit of {MAX_GROUP_NESTING} groups")]
    TooDeep,
}

impl RegexError {
    const NOTHING_TO_REPEAT: Self = Self::Syntax("a repetition with nothing to repeat");

    /// Whether one of our limits was passed, so that Prometheus may well accept the pattern.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::TooLarge | Self::TooDeep)
    }

    fn invalid(kind: &'static str, text: &str) -> Self {
        Self::Invalid {
            kind,
            excerpt: super::error::excerpt(text),
        }
    }
}

/// As in Prometheus 3, `.` matches a line break too.
#[derive(Clone, Debug)]
pub struct GoRegex(Strategy);

#[derive(Clone, Debug)]
enum Strategy {
    /// Sorted.
    Literals(Vec<String>),
    /// Compiled on first use, which is slow.
    Automaton {
        translated: String,
        compiled: OnceLock<Option<Regex>>,
    },
}

impl GoRegex {
    pub fn new(pattern: &str) -> Result<Self, RegexError> {
        matches_empty(pattern)?;
        let tokens: Vec<_> = tokens::Tokens::new(pattern).collect::<Result<_, _>>()?;
        Ok(Self(match literals::expand(&tokens) {
            Some(literals) => Strategy::Literals(literals),
            None => Strategy::Automaton {
                translated: translate::to_rust(&tokens),
                compiled: OnceLock::new(),
            },
        }))
    }

    /// Whether the whole of `text` matches.
    pub fn is_match(&self, text: &str) -> bool {
        match &self.0 {
            Strategy::Literals(literals) => literals
                .binary_search_by(|literal| literal.as_str().cmp(text))
                .is_ok(),
            Strategy::Automaton {
                translated,
                compiled,
            } => {
                // Our own limits have bounded the pattern, and the crate's must not refuse it now.
                let compile = || {
                    RegexBuilder::new(translated)
                        .size_limit(usize::MAX)
                        .nest_limit(u32::MAX)
                        .build()
                        .ok()
                };
                compiled
                    .get_or_init(compile)
                    .as_ref()
                    .is_some_and(|regex| regex.is_match(text))
            }
        }
    }

    /// All the strings that match, sorted, if there are only a few.
    pub fn literals(&self) -> Option<&[String]> {
        match &self.0 {
            Strategy::Literals(literals) => Some(literals),
            Strategy::Automaton { .. } => None,
        }
    }
}
