//! Tells PromQL from its neighbours at a glance. Holes are given as spaces.

use super::Role;
use crate::document::{after, before, is_word_byte, leading_word, line_end, string_end};
use crate::promql::Dialect;

/// What can follow `|` in a LogQL pipeline, besides a label filter.
const LOG_STAGES: [&str; 12] = [
    "json",
    "logfmt",
    "regexp",
    "pattern",
    "unpack",
    "unwrap",
    "line_format",
    "label_format",
    "decolorize",
    "drop",
    "keep",
    "stats",
];

/// Whether the text is plainly LogQL, SQL or Flux. A typing error in PromQL is none of these.
pub fn is_foreign(text: &str) -> bool {
    let text = text.trim_start();
    let first = leading_word(text);
    let is_sql = first.eq_ignore_ascii_case("select")
        && text
            .split_whitespace()
            .any(|word| word.eq_ignore_ascii_case("from"));
    is_sql || text.starts_with("from(bucket") || has_nameless_selector(text) && is_logql(text)
}

/// Only VictoriaMetrics has histograms with this label, so a query on it is written for VictoriaMetrics.
pub fn dialect(text: &str, of_place: Dialect) -> Dialect {
    if text.contains("vmrange") {
        Dialect::MetricsQl
    } else {
        of_place
    }
}

fn has_nameless_selector(text: &str) -> bool {
    let is_nameless = |brace| {
        !before(text, brace)
            .bytes()
            .next_back()
            .is_some_and(is_word_byte)
    };
    memchr::memchr_iter(b'{', text.as_bytes()).any(is_nameless)
}

/// A stream selector, which has no metric name, with a pipeline or inside a function for logs.
fn is_logql(text: &str) -> bool {
    let mut position = 0;
    let mut selector = None;
    while let Some(skipped) = after(text, position)
        .bytes()
        .position(|byte| matches!(byte, b'{' | b'}' | b'"' | b'\'' | b'`' | b'#'))
    {
        let at = position + skipped;
        position = at + 1;
        match text.as_bytes().get(at) {
            Some(b'{') => selector = Some(at),
            Some(b'}') => {
                if selector.take().is_some_and(|start| {
                    selects_logs(
                        before(text, start),
                        after(before(text, at), start),
                        after(text, position),
                    )
                }) {
                    return true;
                }
            }
            Some(b'#') => position = line_end(text, at),
            _ => position = string_end(text, at).unwrap_or(text.len()),
        }
    }
    false
}

fn selects_logs(preceding: &str, matchers: &str, following: &str) -> bool {
    let preceding = preceding.trim_end();
    if preceding.bytes().next_back().is_some_and(is_word_byte) || matchers.contains("__name__") {
        return false;
    }
    let function = preceding.strip_suffix('(').map(str::trim_end);
    if function
        .is_some_and(|name| name.ends_with("bytes_rate") || name.ends_with("bytes_over_time"))
    {
        return true;
    }
    let following = following.trim_start();
    let range = following
        .strip_prefix('[')
        .and_then(|range| Some(after(range, range.find([']', '{'])? + 1)));
    let pipeline = range.unwrap_or(following).trim_start();
    match pipeline.as_bytes() {
        [b'|', b'=' | b'~' | b'>', ..] | [b'!', b'~' | b'>', ..] => true,
        [b'!', b'=', ..] => after(pipeline, 2).trim_start().starts_with(['"', '`']),
        [b'|', ..] => {
            let stage = after(pipeline, 1).trim_start();
            let word = leading_word(stage);
            LOG_STAGES.contains(&word)
                || (!word.is_empty()
                    && after(stage, word.len())
                        .trim_start()
                        .starts_with(['=', '!', '<', '>']))
        }
        _ => false,
    }
}

/// Whether a string that could be anything has a name of several words in the syntax of a query.
pub fn looks_like_query(text: &str) -> bool {
    text.contains(['_', ':'])
        && (text.contains(['(', '{', '['])
            || [" > ", " < ", " == ", " != ", " >= ", " <= ", " / "]
                .iter()
                .any(|operator| text.contains(operator)))
}

/// Whether the text is a name of several words, matchers, or both, and no more.
pub fn is_lone_selector(text: &str) -> bool {
    let matchers = text.trim().trim_start_matches(|character: char| {
        character.is_ascii_alphanumeric() || matches!(character, '_' | ':')
    });
    match matchers.strip_prefix('{') {
        Some(inside) => inside.contains('=') && inside.ends_with('}') && !inside.contains('{'),
        None => matchers.is_empty() && text.contains('_'),
    }
}

/// The role of a string that could be anything, if it looks like a query.
pub fn guessed_role(text: &str) -> Option<Role> {
    // Whatever reads a lone selector may put a range after it, so it must stay one.
    let is_selector =
        is_lone_selector(text) && text.contains(['"', '\'']) && !text.trim_start().starts_with('{');
    looks_like_query(text).then_some(if is_selector {
        Role::Selector
    } else {
        Role::Guess
    })
}
