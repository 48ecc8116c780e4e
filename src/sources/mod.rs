//! Picks queries, label uses and name filters out of files.

mod alert_template;
mod code;
mod harvest;
mod kinds;
mod label_uses;
mod language;
mod model;
mod provenance;
mod readings;
mod scope;
#[cfg(test)]
mod tests;
mod walk;

pub use label_uses::{LabelUse, LabelUses};
pub use model::*;

use crate::document::{Format, Reading, Text};
use harvest::Harvest;

/// Everything in a file's decoded text. The path is only a hint at its syntax.
pub fn extract<'a>(path: &str, text: &'a str) -> Extraction<'a> {
    let mut harvest = Harvest::new(text);
    let file = Text::of_file(text);
    match Format::of(path) {
        Format::Data => walk::file(&Reading::of(&file), &mut harvest),
        Format::Template => walk::file(&Reading::of_template(&file), &mut harvest),
        Format::Code(language) => code::file(language, &mut harvest),
    }
    let mut found = harvest.finish();
    found.generated = provenance::is_generated(text, &found.comments);
    provenance::add_source_comments(text, &mut found);
    found
}
