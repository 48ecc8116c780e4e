//! The one analysis that `check`, `diff` and `fix` share.

mod examiner;
mod fixer;
mod rewind;
mod survey;
mod workers;

pub use examiner::{Examiner, Policy, Verdict};
pub use fixer::{Fixer, Repair};
pub use survey::{Examined, Survey};
pub use workers::Workers;
