//! The merge gates, each run by the real tool.
//!
//! The ignored tests build the whole package: `cargo test --test gates -- --ignored`.
#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod action;
mod gitlab;
mod helm;
mod install;
mod pre_commit;
mod scratch;
