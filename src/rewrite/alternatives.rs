//! The plain names among the alternatives of a regex, as written.

use std::borrow::Cow;

use crate::promql::is_name_byte;
use crate::span::Span;

/// More levels of grouping than anybody writes.
const DEEPEST: usize = 16;

/// The alternatives of `span` in `text`, looking through anchors and through groups that hold a whole alternative.
pub fn of(text: &str, span: Span) -> Vec<Span> {
    let mut found = Vec::new();
    collect(text, span, DEEPEST, &mut found);
    found
}

fn collect(text: &str, span: Span, depth: usize, found: &mut Vec<Span>) {
    for part in split(text, span, "|") {
        let written = part.of(text);
        let start = part.start + usize::from(written.starts_with('^'));
        let bare = Span::new(
            start,
            part.end - usize::from(written.ends_with('$') && !written.ends_with("\\$")),
        );
        match inside_group(text, bare).filter(|_| depth > 0) {
            Some(inner) => collect(text, inner, depth - 1, found),
            None => found.push(bare),
        }
    }
}

fn inside_group(text: &str, span: Span) -> Option<Span> {
    let written = span.of(text);
    let inner = written
        .strip_prefix("(?:")
        .or_else(|| written.strip_prefix('('))?;
    let closes_early = top_level(written).nth(1).is_some();
    (!closes_early && !inner.starts_with('?') && inner.ends_with(')'))
        .then(|| Span::new(span.end - inner.len(), span.end - 1))
}

/// Splits at each `separator` that stands outside groups and classes.
pub fn split(text: &str, span: Span, separator: &str) -> Vec<Span> {
    let written = span.of(text);
    let mut parts = Vec::new();
    let mut start = 0;
    for offset in top_level(written) {
        if offset >= start
            && !separator.is_empty()
            && written
                .get(offset..)
                .is_some_and(|rest| rest.starts_with(separator))
        {
            parts.push(Span::new(span.start + start, span.start + offset));
            start = offset + separator.len();
        }
    }
    parts.push(Span::new(span.start + start, span.end));
    parts
}

/// The offsets at which an element outside all groups starts.
fn top_level(pattern: &str) -> impl Iterator<Item = usize> {
    let (mut depth, mut in_class, mut escaped) = (0_usize, false, false);
    pattern
        .char_indices()
        .filter_map(move |(offset, character)| {
            let outside = depth == 0 && !in_class && !escaped;
            match character {
                // In a quoted string the backslash is itself doubled.
                '\\' => escaped = true,
                _ if escaped => escaped = false,
                '[' => in_class = true,
                ']' => in_class = false,
                '(' if !in_class => depth += 1,
                ')' if !in_class => depth = depth.saturating_sub(1),
                _ => {}
            }
            outside.then_some(offset)
        })
}

/// `pattern` with the alternatives of its innermost groups in alphabetical order, for comparing patterns.
pub fn sorted(pattern: &str) -> String {
    let sort = |list: &str| {
        let mut parts: Vec<_> = split(list, Span::new(0, list.len()), "|")
            .into_iter()
            .map(|part| part.of(list))
            .collect();
        parts.sort_unstable();
        parts.join("|")
    };
    let group = |piece: &str| {
        piece.split_once(')').map_or_else(
            || piece.to_owned(),
            |(inside, rest)| format!("{}){rest}", sort(inside)),
        )
    };
    sort(&pattern.split('(').map(group).collect::<Vec<_>>().join("("))
}

/// The alternative with one of the bars next to it, for deleting it.
pub fn with_bar(text: &str, alternative: Span) -> Option<Span> {
    let before = Span::new(alternative.start.saturating_sub(1), alternative.end);
    let after = Span::new(alternative.start, alternative.end + 1);
    let found = Some(after).filter(|span| span.of(text).ends_with('|'));
    found.or(Some(before).filter(|span| span.of(text).starts_with('|')))
}

/// The name that an alternative spells, or `prefix*` if it stands for all names with a prefix.
pub fn name_in(alternative: &str) -> Option<Cow<'_, str>> {
    let prefix = alternative
        .strip_suffix(".*")
        .or(alternative.strip_suffix(".+"));
    let is_plain = prefix.unwrap_or(alternative).bytes().all(is_name_byte);
    is_plain.then(|| prefix.map_or(alternative.into(), |prefix| format!("{prefix}*").into()))
}

/// The other way round.
pub fn pattern_for(name: &str) -> String {
    name.strip_suffix('*').map_or_else(
        || regex::escape(name),
        |prefix| regex::escape(prefix) + ".*",
    )
}

/// `name` as an alternative to put next to `old`, which may stand between anchors.
pub fn beside(text: &str, old: Span, name: &str) -> (usize, String) {
    let anchored = Span::new(old.end, old.end + 1).of(text) == "$";
    (
        old.end + usize::from(anchored),
        format!("|{}", pattern_for(name)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(pattern: &str) -> Vec<&str> {
        of(pattern, Span::new(0, pattern.len()))
            .into_iter()
            .map(|span| span.of(pattern))
            .collect()
    }

    #[test]
    fn whole_groups_and_anchors_are_looked_through() {
        assert_eq!(listed("^(a|(?:b|c))$|d"), ["a", "b", "c", "d"]);
    }

    #[test]
    fn a_group_with_more_beside_it_is_one_alternative() {
        assert_eq!(
            listed("x_(a|b)|(c)(d)|(e|f)?"),
            ["x_(a|b)", "(c)(d)", "(e|f)?"]
        );
    }

    #[test]
    fn escaped_bars_and_classes_do_not_split() {
        assert_eq!(listed(r"a\|b|[|(]c|d"), [r"a\|b", "[|(]c", "d"]);
    }
}
