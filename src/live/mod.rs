//! Asks a Prometheus server, or a snapshot of one.

mod config;
mod facts;
mod lookback;
mod survey;

pub use config::ServerConfig;
pub use facts::{Facts, Presence};
pub use lookback::Lookback;
