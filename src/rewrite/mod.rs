//! Works out the edits that carry a query across a change, and whether they are safe.

pub mod alternatives;
pub mod bridge;
pub mod cleanup;
mod draft;
pub mod fallback;
mod form;
mod place;
pub mod replace;
pub mod risk;
mod site;
mod syntax;

pub use draft::{Attempt, Draft};
pub use form::{Form, rename_label};
pub use site::{NAME_LABEL, Site, Use, names_in};
