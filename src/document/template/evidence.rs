//! Tells a template from a plain rule file, whose annotations have tags too.

use super::tags::{TagKind, body, scan};
use crate::document::{after, leading_word};
use crate::span::{HoleKind, Span};

/// Whether `part` has a tag that the annotations of a plain rule file would not have.
pub fn shows_template(source: &str, part: Span) -> bool {
    scan(source, part).iter().any(|tag| {
        let written = tag.span.of(source);
        match tag.kind {
            TagKind::Hole(HoleKind::Else | HoleKind::Close) => false,
            TagKind::Hole(_) if written.starts_with("{{") => {
                !suits_alert(body(source, tag.span).of(source))
            }
            // Links to dashboards have `${name}`; the environment has `${NAME}`.
            TagKind::Hole(_) if written.starts_with("${") => {
                !after(written, 2).starts_with(char::is_lowercase)
            }
            _ => true,
        }
    })
}

/// Whether an action reads only what Prometheus gives to the templates of an alert.
fn suits_alert(body: &str) -> bool {
    const ALERT_FIELDS: [&str; 5] = ["", "Labels", "Value", "ExternalLabels", "ExternalURL"];
    const CHART_FUNCTIONS: [&str; 6] =
        ["include", "template", "tpl", "define", "toYaml", "nindent"];
    let mut reads_data = false;
    for word in body.split(|character: char| {
        !character.is_ascii_alphanumeric() && !matches!(character, '$' | '.' | '_')
    }) {
        let field = word
            .strip_prefix('.')
            .or_else(|| word.strip_prefix("$."))
            .map(leading_word);
        // A digit after the dot is the precision in a format.
        let is_outside =
            |field: &str| !ALERT_FIELDS.contains(&field) && !field.starts_with(char::is_numeric);
        if field.is_some_and(is_outside) || CHART_FUNCTIONS.contains(&word) {
            return false;
        }
        reads_data |= field.is_some() || word.starts_with('$') || word == "query";
    }
    reads_data
}
