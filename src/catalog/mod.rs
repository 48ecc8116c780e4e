//! Versions and mapping files: what happens to a name between two releases.

mod change;
mod plan;
mod version;

pub use change::{Affected, Change, ChangeKind, LanguageChange, LanguageKind, Successor};
pub use plan::{Plan, Stage, Start};
pub use version::Version;
