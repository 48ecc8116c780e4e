//! Whether, and where, a query relies on a label or on one of its values. Results are spans in the file.

use super::reading::Reading;
use crate::catalog::Affected;
use crate::promql::{BinaryOp, Kind, MatchOp, Matcher, Mention, MentionKind};
use crate::rewrite::{Use, alternatives};
use crate::span::Span;

/// The first place that needs the label to be there.
pub(super) fn of_removed(reading: &Reading, used: &Use, label: &str) -> Option<Span> {
    first(
        reading,
        used,
        label,
        |matcher| !is_indifferent(matcher) && !wants_absence(matcher),
        |it| it.kind.needs_label(),
        true,
    )
}

/// The first place that names `label` without allowing for its other spelling.
pub(super) fn of_renamed(reading: &Reading, used: &Use, label: &str, other: &str) -> Option<Span> {
    let site = reading.site;
    let in_bridge = !reading.fallbacks.older_twins(used.node).is_empty();
    let matcher_counts = |matcher: &Matcher| {
        let twice = used
            .matchers_on(other)
            .any(|it| (it.op, &it.value.text) == (matcher.op, &matcher.value.text));
        let excludes_both = twice
            && matches!(matcher.op, MatchOp::NotEqual | MatchOp::NotMatches)
            && !matcher.value.text.is_empty();
        !(is_indifferent(matcher) || excludes_both || in_bridge && wants_absence(matcher))
    };
    let is_text =
        |node, text: &str| matches!(&site.ast[node].kind, Kind::String(word) if word.text == text);
    let mention_counts = |mention: &Mention| match &site.ast[mention.node].kind {
        _ if mention.kind == MentionKind::Creates => false,
        Kind::Aggregate {
            grouping: Some(grouping),
            ..
        } => grouping.labels.names.iter().all(|it| it.text != other),
        Kind::Binary(binary) if mention.kind == MentionKind::Excludes => binary
            .matching
            .iter()
            .flat_map(|it| &it.labels.names)
            .all(|it| it.text != other),
        // Copying the label to its other spelling where it is set works on both sides of the upgrade.
        Kind::Call { args, .. } => {
            !matches!(args[..], [_, to, _, _, regex] if is_text(to, other) && is_text(regex, "(.+)"))
        }
        _ => true,
    };
    first(
        reading,
        used,
        label,
        matcher_counts,
        mention_counts,
        site.template_uses(other).next().is_none(),
    )
}

fn first(
    reading: &Reading,
    used: &Use,
    label: &str,
    matcher_counts: impl Fn(&Matcher) -> bool,
    mention_counts: impl Fn(&Mention) -> bool,
    templates_count: bool,
) -> Option<Span> {
    let site = reading.site;
    if let Some(matcher) = used
        .matchers_on(label)
        .find(|matcher| matcher_counts(matcher))
    {
        return Some(reading.in_file(matcher.label.span));
    }
    let template = site.template_uses(label).next().filter(|_| templates_count);
    if template.is_none() && !site.contains(label) {
        return None;
    }
    let flow = site.flow(label);
    let strand = flow.at(used.node)?;
    let mention = strand
        .mentions
        .iter()
        .find(|mention| mention_counts(mention));
    mention
        .map(|mention| reading.in_file(mention.word.span))
        .or(template.filter(|_| strand.in_result))
}

fn is_indifferent(matcher: &Matcher) -> bool {
    matcher.op == MatchOp::Matches && matcher.value.literal() == Some(".*")
}

fn wants_absence(matcher: &Matcher) -> bool {
    matcher.op == MatchOp::Equal && matcher.value.literal() == Some("")
}

/// The matcher that selects or excludes an affected value, and that value.
pub(super) fn of_value<'a>(
    reading: &Reading,
    used: &Use<'a>,
    label: &str,
    affected: &Affected,
) -> Option<(&'a Matcher<'a>, String)> {
    used.matchers_on(label).find_map(|matcher| {
        let spelled = spelled_values(reading, matcher);
        let is_regex = matches!(matcher.op, MatchOp::Matches | MatchOp::NotMatches);
        let pattern = matcher
            .value
            .literal()
            .filter(|text| is_regex && !matches!(*text, ".*" | ".+"));
        let regex = pattern.and_then(|text| reading.lookup.upgrade.regex(text));
        let is_spelled = |value: &str| {
            spelled
                .iter()
                .any(|it| it == value || label == "le" && same_number(it, value))
                || regex.as_ref().is_some_and(|regex| regex.is_match(value))
        };
        let value = match affected {
            Affected::Values(values) => {
                let lost = |(old, new): &&(String, Option<String>)| {
                    is_spelled(old) && !new.as_deref().is_some_and(is_spelled)
                };
                values.iter().find(lost).map(|(old, _)| old.clone())
            }
            Affected::Pattern(pattern) => {
                let pattern = reading.lookup.upgrade.regex(pattern)?;
                spelled
                    .iter()
                    .find(|value| pattern.is_match(value))
                    .cloned()
            }
            Affected::Unknown => (!is_indifferent(matcher)).then(|| matcher.value.text.to_string()),
            Affected::ZeroSeries => None,
        };
        value.map(|value| (matcher, value))
    })
}

fn same_number(a: &str, b: &str) -> bool {
    matches!((a.parse::<f64>(), b.parse::<f64>()), (Ok(a), Ok(b)) if a == b)
}

/// The values that a matcher names; for an open pattern, one typical value for each alternative.
fn spelled_values(reading: &Reading, matcher: &Matcher) -> Vec<String> {
    let Some(text) = matcher.value.literal() else {
        return Vec::new();
    };
    if matches!(matcher.op, MatchOp::Equal | MatchOp::NotEqual) {
        return vec![text.to_owned()];
    }
    let Some(regex) = reading.lookup.upgrade.regex(text) else {
        return Vec::new();
    };
    regex.literals().map_or_else(
        || {
            let typical = |span: Span| {
                span.of(text)
                    .replace(".*", "x")
                    .replace(".+", "x")
                    .replace('\\', "")
            };
            let values = alternatives::of(text, Span::new(0, text.len()))
                .into_iter()
                .map(typical);
            values
                .filter(|value| value != "x" && regex.is_match(value))
                .collect()
        },
        <[String]>::to_vec,
    )
}

/// Whether the selector's values go into a comparison that 0 passes and 1 does not.
/// Counting its series only tells for the upgrade that takes the zeros away: later, that is how one uses it.
pub(super) fn relies_on_zero(reading: &Reading, used: &Use, is_news: bool) -> bool {
    let site = reading.site;
    let number = |node| {
        if let Kind::Number(number) = site.ast[node].kind {
            Some(number)
        } else {
            None
        }
    };
    for (_, kind) in
        std::iter::successors(site.parent(used.node), |(parent, _)| site.parent(*parent))
    {
        match kind {
            Kind::Binary(binary) if matches!(binary.op, BinaryOp::Multiply) => {}
            Kind::Binary(binary) => {
                let passes = |value: f64| match (number(binary.lhs), number(binary.rhs)) {
                    (None, Some(limit)) => compares(binary.op, value, limit),
                    (Some(limit), None) => compares(binary.op, limit, value),
                    _ => false,
                };
                return passes(0.0) && !passes(1.0);
            }
            Kind::Aggregate { operator, .. } if operator.text.eq_ignore_ascii_case("count") => {
                return is_news;
            }
            Kind::Call { function, .. } if function.text.starts_with("absent") => return is_news,
            _ => {}
        }
    }
    false
}

fn compares(op: BinaryOp, left: f64, right: f64) -> bool {
    match op {
        BinaryOp::Equal => left == right,
        BinaryOp::NotEqual => left != right,
        BinaryOp::Less => left < right,
        BinaryOp::LessOrEqual => left <= right,
        BinaryOp::Greater => left > right,
        BinaryOp::GreaterOrEqual => left >= right,
        _ => false,
    }
}
