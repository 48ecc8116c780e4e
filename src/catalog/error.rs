//! What is wrong with a mapping, and where.

use std::fmt;

/// A mapping file or `--rename` that cannot be used.
#[derive(Debug, thiserror::Error)]
pub struct MappingError {
    /// The file, or the flag.
    pub(super) origin: String,
    pub(super) line: Option<usize>,
    pub(super) cause: String,
}

impl MappingError {
    pub(super) fn new(origin: &str, line: Option<usize>, cause: impl fmt::Display) -> Self {
        Self {
            origin: origin.to_owned(),
            line,
            cause: cause.to_string(),
        }
    }
}

impl fmt::Display for MappingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.origin, self.cause),
            None => write!(f, "{}: {}", self.origin, self.cause),
        }
    }
}

/// A fault in one entry, before its line is known.
pub struct Fault {
    /// The key, name or value to point at.
    pub word: String,
    pub cause: String,
}

impl Fault {
    pub fn at(word: &str, cause: impl Into<String>) -> Self {
        Self {
            word: word.to_owned(),
            cause: cause.into(),
        }
    }
}
