//! Asks a Prometheus server, or a snapshot of one.
//!
//! From the wire up: `transport` moves bytes, `api` opens the envelope, `questions` and `rules`
//! ask, and each server or snapshot yields a `survey`. [`Facts`] merges the surveys.

mod access;
mod api;
mod config;
mod detect;
mod error;
mod facts;
mod lookback;
mod questions;
mod rules;
mod scrape;
mod secrets;
pub mod snapshot;
mod survey;
mod transport;

pub use access::{Access, Credentials};
pub use api::Server;
pub use config::{ServerConfig, secret_from_file};
pub use detect::{detect, version_labels};
pub use facts::{Facts, Presence};
pub use lookback::Lookback;
pub use questions::{Names, survey};
pub use rules::loaded_rules;
pub use survey::Survey;
