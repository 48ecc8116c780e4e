//! The templates in an alert's annotations and labels: the labels that they name and the queries that they run.

use super::harvest::{Harvest, label_use};
use super::scope::Scope;
use super::{LabelUse, Role};
use crate::document::{
    Node, Text, action_end, after, before, is_word_byte, leading_word, string_end,
};
use crate::span::Span;

/// Reads every value of a mapping, and adds the labels that they name to `labels`.
pub fn read_values<'a>(
    mapping: Node<'_, 'a>,
    scope: &Scope,
    harvest: &mut Harvest<'a>,
    labels: &mut Vec<LabelUse>,
) {
    for (_, value) in mapping.merged_pairs() {
        let is_template = value.as_str().is_some_and(may_name_something) || value.has_holes();
        if let Some(text) = is_template.then(|| value.text()).flatten() {
            read(&text, scope, harvest, labels);
        }
    }
}

fn may_name_something(text: &str) -> bool {
    text.contains("{{") && (text.contains("abels") || text.contains("query"))
}

pub fn read<'a>(
    text: &Text<'a>,
    scope: &Scope,
    harvest: &mut Harvest<'a>,
    labels: &mut Vec<LabelUse>,
) {
    let runs_query = text.as_str().contains("query");
    if runs_query {
        // A chart's values keep the alert's own tags from Helm in the same way as its templates.
        let is_escaped = ["{{`", "{{ `", "{{\"", "{{ \"{"]
            .iter()
            .any(|escape| text.as_str().contains(escape));
        queries(
            &if is_escaped {
                text.as_template(&mut Vec::new())
            } else {
                text.clone()
            },
            scope,
            harvest,
        );
    }
    label_names(text, "$labels", labels);
    // Beside a query, `.Labels` are those of its results.
    if !runs_query {
        label_names(text, ".Labels", labels);
    }
}

/// Finds `$labels.x` and `index $labels "x"`, also inside the tags of an outer template.
fn label_names(text: &Text, variable: &str, labels: &mut Vec<LabelUse>) {
    let source = text.as_str();
    let first = variable.bytes().next().unwrap_or_default();
    // A search for the whole word takes longer to set up than a short text takes to read.
    for start in memchr::memchr_iter(first, source.as_bytes()) {
        let Some(rest) = after(source, start).strip_prefix(variable) else {
            continue;
        };
        let is_indexed = || before(source, start).trim_end().ends_with("index");
        let key = || {
            rest.trim_start()
                .strip_prefix(['"', '`'])
                .filter(|key| after(key, leading_word(key).len()).starts_with(['"', '`']))
        };
        if let Some(name) = rest
            .strip_prefix('.')
            .or_else(|| key().filter(|_| is_indexed()))
        {
            let start = source.len() - name.len();
            labels.extend(label_use(
                text,
                Span::new(start, start + leading_word(name).len()),
            ));
        }
    }
}

/// Finds `query "…"`, `"…" | query`, and both with `printf`.
fn queries<'a>(text: &Text<'a>, scope: &Scope, harvest: &mut Harvest<'a>) {
    // The holes of an outer template are inside the strings. Where there is none, the alert's tags are the holes.
    let is_own = |tag: &str| tag.contains("query");
    let masked = if text
        .holes()
        .iter()
        .any(|hole| is_own(hole.span.of(text.as_str())))
    {
        text.as_str().into()
    } else {
        text.masked('x')
    };
    let mut position = 0;
    while let Some(skipped) = after(&masked, position).find("{{") {
        let start = position + skipped;
        match action_end(&masked, start) {
            Ok(end) => {
                for (literal, is_format) in query_literals(before(&masked, end), start) {
                    let query = text.go_literal(literal);
                    harvest.query_text(
                        if is_format { query.as_format() } else { query },
                        Role::Expression,
                        scope,
                    );
                }
                position = end;
            }
            Err(reached) => position = reached.max(start + 2),
        }
    }
}

/// The string literals of the action from `start` on that are run as queries, and whether each is a format.
fn query_literals(action: &str, start: usize) -> Vec<(Span, bool)> {
    let mut literals = Vec::new();
    // The literal that the pipeline's current command starts with.
    let mut piped = None;
    let mut position = start;
    loop {
        let rest = after(action, position);
        let quote = rest.find(['"', '`']);
        let words = before(rest, quote.unwrap_or(rest.len()));
        if let Some((_, command)) = words.split_once('|') {
            literals.extend(
                piped
                    .take()
                    .filter(|_| leading_word(command.trim_start()) == "query"),
            );
        }
        let Some(start) = quote.map(|quote| position + quote) else {
            return literals;
        };
        let Ok(end) = string_end(action, start) else {
            return literals;
        };
        let formatted = without_last_word(words, "printf");
        let literal = (Span::new(start, end), formatted.is_some());
        if without_last_word(formatted.unwrap_or(words), "query").is_some() {
            literals.push(literal);
        } else if formatted.is_some()
            || (piped.is_none()
                && after(action, end).trim_start().starts_with('|')
                && !words.contains("print"))
        {
            piped = Some(literal);
        }
        position = end;
    }
}

fn without_last_word<'t>(words: &'t str, last: &str) -> Option<&'t str> {
    let rest = words
        .trim_end_matches(|character: char| character.is_whitespace() || character == '(')
        .strip_suffix(last)?;
    (!rest
        .bytes()
        .next_back()
        .is_some_and(|byte| is_word_byte(byte) || byte == b'.' || byte == b'$'))
    .then_some(rest)
}
