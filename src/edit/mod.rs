//! Applies fixes to a text and checks the result.

mod select;
mod verify;

use crate::finding::{Edit, Fix};
use crate::sources::Extraction;

pub struct Applied {
    pub text: String,
    /// For each fix that was offered; one that conflicts with an earlier one waits for the next pass.
    pub applied: Vec<bool>,
}

/// Applies the fixes that do not conflict. The error says why the result was refused.
pub fn apply(
    path: &str,
    text: &str,
    extraction: &Extraction,
    fixes: &[&Fix],
) -> Result<Applied, String> {
    let selection = select::compatible(fixes);
    let result = splice(text, &selection.edits).ok_or("an edit does not fit the text")?;
    crate::document::confirm_edits(path, text, &result, &selection.edits)?;
    verify::queries(path, text, extraction, &result, &selection.fixes)?;
    Ok(Applied {
        text: result,
        applied: selection.applied,
    })
}

/// None unless the edits are sorted, disjoint and on character boundaries.
fn splice<'a>(text: &str, edits: impl IntoIterator<Item = &'a Edit>) -> Option<String> {
    let mut result = String::with_capacity(text.len());
    let mut done = 0;
    for edit in edits {
        result.push_str(text.get(done..edit.span.start)?);
        result.push_str(&edit.text);
        done = edit.span.end;
    }
    result.push_str(text.get(done..)?);
    Some(result)
}
