//! Confirms that edits changed the strings that they touch, and nothing else.

use super::{Format, Language, Node, Reading, Text, Token, TokenKind, Tokens};
use crate::finding::Edit;
use crate::libyaml::{self, Value};
use crate::span::Span;

const RESHAPED: &str = "the result would have a different structure";
const OTHER_VALUE: &str = "a value that was not to be changed would change";

/// `after` is `before` with the sorted `edits` applied. The error is a lower-case clause.
pub fn confirm_edits(path: &str, before: &str, after: &str, edits: &[Edit]) -> Result<(), String> {
    let (old_text, new_text) = (Text::of_file(before), Text::of_file(after));
    let as_templates = || {
        (
            Reading::of_template(&old_text),
            Reading::of_template(&new_text),
        )
    };
    let (old, new) = match Format::of(path) {
        Format::Code(language) => return confirm_tokens(before, after, language, edits),
        Format::Template => as_templates(),
        Format::Data => match (Reading::of(&old_text), Reading::of(&new_text)) {
            // `({{ x }})` happens to be YAML, and `{{ x }}` is not.
            (old, new) if old.is_template != new.is_template => as_templates(),
            both => both,
        },
    };
    if let Some(failure) = new
        .failures
        .last()
        .filter(|_| new.failures.len() > old.failures.len())
    {
        return Err(format!("the result would not parse: {}", failure.cause));
    }
    if old.roots().count() != new.roots().count() {
        return Err(RESHAPED.to_owned());
    }
    old.roots()
        .zip(new.roots())
        .try_for_each(|(old, new)| compare(old, new, edits))?;
    // Nothing that passed a limit is handed on, so aliases cannot exhaust memory.
    if !old.is_template
        && old.failures.is_empty()
        && libyaml_agrees(after, &new) < libyaml_agrees(before, &old)
    {
        return Err("Prometheus' YAML parser would read the result differently".to_owned());
    }
    Ok(())
}

fn is_touched(span: Span, edits: &[Edit]) -> bool {
    let next = edits.partition_point(|edit| edit.span.end < span.start);
    edits
        .get(next)
        .is_some_and(|edit| edit.span.start <= span.end)
}

/// Recurses no deeper than the limit on nesting.
fn compare(old: Node, new: Node, edits: &[Edit]) -> Result<(), &'static str> {
    let shape = |node: Node| {
        (
            node.is_mapping(),
            node.is_sequence(),
            node.as_str().is_some(),
            node.children().count(),
        )
    };
    if shape(old) != shape(new) {
        return Err(RESHAPED);
    }
    if old.as_str() != new.as_str() && !is_touched(old.file_span(), edits) {
        return Err(OTHER_VALUE);
    }
    old.children()
        .zip(new.children())
        .try_for_each(|(old, new)| compare(old, new, edits))
}

/// How many documents libyaml reads as we do.
fn libyaml_agrees(source: &str, reading: &Reading) -> usize {
    reading
        .roots()
        .zip(libyaml::documents(source))
        .filter(|(root, value)| is_same(*root, value))
        .count()
}

fn is_same(node: Node, value: &Value) -> bool {
    let node = node.resolved();
    match value {
        Value::Tagged(tagged) => is_same(node, &tagged.value),
        Value::String(text) => node.as_str() == Some(text),
        Value::Null | Value::Bool(_) | Value::Number(_) => node.as_str().is_some(),
        Value::Sequence(items) => {
            node.is_sequence()
                && node.items().count() == items.len()
                && node
                    .items()
                    .zip(items)
                    .all(|(node, item)| is_same(node, item))
        }
        Value::Mapping(pairs) => {
            let same_pair = |((key, value), (other_key, other_value))| {
                is_same(key, other_key) && is_same(value, other_value)
            };
            node.is_mapping()
                && node.pairs().count() == pairs.len()
                && node.pairs().zip(pairs).all(same_pair)
        }
    }
}

fn confirm_tokens(
    before: &str,
    after: &str,
    language: Language,
    edits: &[Edit],
) -> Result<(), String> {
    let (old, new) = (Tokens::of(before, language), Tokens::of(after, language));
    if let (None, Some(failure)) = (&old.failure, &new.failure) {
        return Err(format!("the result would not parse: {}", failure.cause));
    }
    if old.tokens.len() != new.tokens.len() {
        return Err(RESHAPED.to_owned());
    }
    let is_kept = |(old, new): (&Token, &Token)| {
        let are_strings = matches!(
            (&old.kind, &new.kind),
            (TokenKind::String(_), TokenKind::String(_))
        );
        old.span.of(before) == new.span.of(after) || (are_strings && is_touched(old.span, edits))
    };
    if old.tokens.iter().zip(&new.tokens).all(is_kept) {
        Ok(())
    } else {
        Err(OTHER_VALUE.to_owned())
    }
}
