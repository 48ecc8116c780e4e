//! Finds and fixes the PromQL that an upgrade breaks.
//!
//! [`run`] is the `promshift` command. [`Migration`] does its main job on text in memory:
//!
//! ```
//! use promshift::{Code, Migration};
//!
//! let rules = "groups: [{name: g, rules: [{alert: A, expr: etcd_bookmark_counts > 0}]}]";
//! let migration = Migration::new().target("kubernetes", "1.36".parse()?)?;
//! assert_eq!(migration.check("rules.yaml", rules)?[0].code, Code::RenamedMetric);
//! assert!(migration.fix("rules.yaml", rules)?.contains("etcd_bookmark_total > 0"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]

mod adoption;
mod analysis;
mod catalog;
mod checks;
mod cli;
mod code;
mod document;
mod edit;
mod files;
mod finding;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod index;
mod libyaml;
mod live;
mod migration;
mod promql;
mod report;
mod rewrite;
mod sources;
mod span;
mod suggest;
mod upgrade;

pub use catalog::{BadVersion, Version};
pub use cli::main as run;
pub use code::{Code, Severity, UnknownCode};
pub use finding::Safety;
pub use migration::{Diagnostic, Error, Migration};
