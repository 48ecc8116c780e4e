//! Reads a fixed text afresh and compares each query with what the fixes intended.

use std::collections::{BTreeMap, BTreeSet};

use crate::document::Text;
use crate::finding::{Edit, Fix, Subject};
use crate::sources::{self, Extraction};
use crate::span::Span;

pub(super) fn queries(
    path: &str,
    text: &str,
    before: &Extraction,
    result: &str,
    fixes: &[&Fix],
) -> Result<(), String> {
    let after = sources::extract(path, result);
    if after.problems.len() > before.problems.len() {
        return Err("the fixed file would not parse".into());
    }
    if (after.queries.len(), after.filters.len()) != (before.queries.len(), before.filters.len()) {
        return Err("the fixed file would hold other queries than before".into());
    }
    let mut intents: BTreeMap<Subject, BTreeSet<&Edit>> = BTreeMap::new();
    for intent in fixes.iter().filter_map(|fix| fix.intent.as_ref()) {
        intents
            .entry(intent.subject)
            .or_default()
            .extend(&intent.edits);
    }
    let refuse = |old: &Text, what: &str| {
        let line = text
            .get(..old.file_span(Span::at(0)).start)
            .unwrap_or_default()
            .matches('\n')
            .count()
            + 1;
        Err(format!(
            "the text at line {line} would {what} after the fix"
        ))
    };
    for (number, (old, new)) in before.queries.iter().zip(&after.queries).enumerate() {
        let edits = intents.get(&Subject::Query(number));
        if !is_as_intended(&old.text, &new.text, edits) {
            return refuse(&old.text, "not read as intended");
        }
        if edits.is_some() && new.parse().is_err() {
            return refuse(&old.text, "not parse");
        }
    }
    for (number, (old, new)) in before.filters.iter().zip(&after.filters).enumerate() {
        if !is_as_intended(
            &old.regex,
            &new.regex,
            intents.get(&Subject::Filter(number)),
        ) {
            return refuse(&old.regex, "not read as intended");
        }
    }
    Ok(())
}

fn is_as_intended(old: &Text, new: &Text, edits: Option<&BTreeSet<&Edit>>) -> bool {
    let Some(edits) = edits else {
        return old.as_str() == new.as_str();
    };
    super::splice(old.as_str(), edits.iter().copied()).is_some_and(|intended| {
        // An edit at the edge of a line can change the space that its scalar keeps or folds.
        let refolded = || {
            if intended.contains('#') {
                filled_lines(&intended).eq(filled_lines(new.as_str()))
            } else {
                intended
                    .split_whitespace()
                    .eq(new.as_str().split_whitespace())
            }
        };
        intended == new.as_str() || refolded()
    })
}

/// Line breaks matter where there are comments.
fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}
