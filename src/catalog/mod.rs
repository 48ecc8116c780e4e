//! Versions and mapping files: what happens to a name between two releases.
//!
//! `build.rs` includes some of these modules, so that one reader serves the built-in files and the
//! user's. Those may use only each other and the build dependencies.

mod builtin;
mod change;
mod consistency;
pub mod derive;
mod entry;
mod error;
mod expand;
mod format;
mod load;
mod lookup;
mod mapping;
mod names;
mod plan;
pub mod scrape;
mod version;
mod yaml;

pub use change::{Affected, Change, ChangeKind, LanguageChange, LanguageKind, Successor};
pub use error::MappingError;
pub use expand::histogram_series;
pub use lookup::Catalog;
pub use mapping::{Component, VersionMetric, is_component_name};
pub use plan::{Plan, Stage, Start};
pub use version::{BadVersion, Version};
