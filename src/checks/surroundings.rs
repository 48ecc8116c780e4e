//! Guesses from the bytes around a name whether it is used or only talked about.

use crate::promql::is_name_byte;
use crate::span::Span;

/// How far back a call or a key is looked for.
const LOOK_BACK: usize = 400;
const AGGREGATIONS: [&str; 8] = [
    "sum", "min", "max", "avg", "count", "group", "topk", "bottomk",
];
/// Keys whose values are queries or lists of names, in any language.
const KEYS: [&str; 5] = ["expr", "expression", "promql", "regex", "__name__"];

pub(super) fn looks_like_query(text: &str, name: Span) -> bool {
    let before = text
        .as_bytes()
        .get(name.start.saturating_sub(LOOK_BACK)..name.start)
        .unwrap_or_default();
    let after = text.get(name.end..).unwrap_or_default();
    let is_alternative = before.ends_with(b"|") || after.starts_with('|');
    has_suffix(after)
        || is_compared(after)
        || is_alternative
        || is_in_call(before)
        || follows_key(before)
}

/// Matchers or a range; after a space, double braces are a template tag.
fn has_suffix(after: &str) -> bool {
    let trimmed = after.trim_start_matches(' ');
    trimmed.starts_with(['{', '[']) && !(after.starts_with(' ') && trimmed.starts_with("{{"))
}

fn is_compared(after: &str) -> bool {
    let after = after.trim_start_matches(' ');
    let rest = [">=", "<=", "==", "!=", ">", "<"]
        .iter()
        .find_map(|operator| after.strip_prefix(operator));
    rest.is_some_and(|rest| {
        rest.trim_start_matches(' ')
            .starts_with(|it: char| it.is_ascii_digit() || "{$%-(".contains(it))
    })
}

fn is_in_call(before: &[u8]) -> bool {
    let mut depth = 0_usize;
    for (offset, byte) in before.iter().enumerate().rev() {
        match byte {
            b')' => depth += 1,
            b'(' if depth > 0 => depth -= 1,
            b'(' if opens_call(&before[..offset]) => return true,
            _ => {}
        }
    }
    false
}

/// Whether a parenthesis after this text starts the arguments of a call rather than an aside in prose.
fn opens_call(before: &[u8]) -> bool {
    let trimmed = before.trim_ascii_end();
    let word = trimmed
        .rsplit(|byte| !is_name_byte(*byte))
        .next()
        .unwrap_or_default();
    let touches = trimmed.len() == before.len() && !word.is_empty();
    touches || trimmed.ends_with(b")") || AGGREGATIONS.iter().any(|name| name.as_bytes() == word)
}

/// Whether one of [`KEYS`] is set earlier on the line, or opens a block on the line above.
fn follows_key(before: &[u8]) -> bool {
    let text = String::from_utf8_lossy(before).to_ascii_lowercase();
    let mut lines = text.rsplit('\n');
    let own = lines.next().unwrap_or_default();
    let opens_block =
        |line: &&str| line.contains("<<") || line.trim_end().ends_with([':', '|', '>', '-']);
    let sets = |line: &str, key: &str| {
        line.split(key).skip(1).any(|rest| {
            rest.trim_start_matches(['"', '\'', '\\', '+', ' '])
                .starts_with([':', '=', '!'])
        })
    };
    [own]
        .into_iter()
        .chain(lines.next().filter(opens_block))
        .any(|line| KEYS.iter().any(|key| sets(line, key)))
}
