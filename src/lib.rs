//! Finds and fixes the PromQL that an upgrade breaks.

pub mod adoption;
pub mod analysis;
pub mod catalog;
pub mod checks;
pub mod cli;
pub mod code;
pub mod document;
pub mod edit;
pub mod files;
pub mod finding;
pub mod index;
pub mod live;
pub mod promql;
mod readings;
pub mod report;
pub mod rewrite;
pub mod sources;
pub mod span;
pub mod suggest;
pub mod upgrade;
