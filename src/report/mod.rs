//! One file per output format.

mod model;

pub use model::{FileReport, Fixed, Reference, Report, Summary};
