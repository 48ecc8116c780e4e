//! Finds, reads and writes files.

mod encoding;
mod folder;
mod globs;
mod patch;
mod paths;
mod read;
mod walk;
mod write;

use std::io;
use std::path::PathBuf;

pub use encoding::{Content, Flaw, FlawKind};
pub use globs::Globs;
pub use patch::{Patch, PatchStyle};
pub use paths::{absolute, display, real, relative, resolved};
pub use read::{read_stream, read_text};
pub use walk::{Found, Search};
pub use write::{replace, save};

/// The name of the configuration file, which is never searched for queries.
pub const CONFIG_NAME: &str = ".promshift.yaml";

/// One text that a run reads.
#[derive(Debug)]
pub struct Input {
    /// Relative to the working directory, with `/`.
    pub path: String,
    /// The same as an absolute path, with its links kept.
    pub location: PathBuf,
    pub origin: Origin,
    pub part: Part,
}

#[derive(Debug)]
pub enum Origin {
    Disk {
        /// The path with its links resolved.
        real: PathBuf,
        /// Only a link leads to the file, and it lies outside the paths that were given.
        outside: bool,
    },
    Stdin(Vec<u8>),
    /// A pipe or a server's answer, which can be neither read again nor written.
    Stream(Vec<u8>),
}

/// What an input is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Reported,
    /// Among the given paths, but the same as at `--changed-since`.
    Unchanged,
    Context,
}

impl Input {
    /// The error is the cause, without the path.
    pub fn read(&self) -> Result<Content, String> {
        match &self.origin {
            Origin::Disk { real, .. } => Content::decode(read::read_file(real)?),
            Origin::Stdin(bytes) | Origin::Stream(bytes) => Content::decode(bytes.clone()),
        }
    }
}

/// The system's message as a lower-case clause, without its error number.
pub fn cause(error: &io::Error) -> String {
    let message = error.to_string();
    let words = message.split(" (os error").next().unwrap_or_default();
    let mut letters = words.chars();
    let first = letters.next().map(|letter| letter.to_ascii_lowercase());
    first.into_iter().chain(letters).collect()
}
