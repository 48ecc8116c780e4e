//! Matchers on `le` and `quantile`, whose numbers Prometheus 3 stores in another spelling.

use super::finding;
use crate::catalog::LanguageChange;
use crate::checks::reading::Reading;
use crate::finding::{Finding, FixKind};
use crate::promql::{self, MatchOp, Matcher, NodeId, Selector, Word};
use crate::rewrite::{Attempt, Draft, alternatives, names_in};

/// Stand in for the numbers that an open pattern matches.
const TYPICAL_BOUNDS: [&str; 10] = ["0", "1", "2", "5", "10", "30", "60", "100", "500", "1000"];

/// A number that the matcher takes as it was written and no longer as it is stored.
struct Miss {
    written: String,
    stored: String,
    fix: Attempt,
}

pub(super) fn check(
    reading: &Reading,
    change: &LanguageChange,
    node: NodeId,
    selector: &Selector,
    matcher: &Matcher,
) -> Option<Finding> {
    let (site, label) = (reading.site, &*matcher.label.text);
    let Miss {
        written,
        stored,
        mut fix,
    } = match matcher.op {
        MatchOp::Equal => in_value(matcher, "=~"),
        MatchOp::NotEqual => in_value(matcher, "!~"),
        MatchOp::Matches | MatchOp::NotMatches => in_pattern(reading, &matcher.value),
    }?;
    let other = other_spelling(reading, selector, label, &stored);
    let or = |node| site.place(node).alternative;
    if other.is_some_and(|other| or(other).is_some() && or(other) == or(node)) {
        return None;
    }
    if let Ok(draft) = &mut fix {
        draft.claims.push(site.span(node));
        draft.doubt(other.map(|_| {
            format!("the query also selects `{label}={stored:?}`, which would be counted twice")
        }));
        draft.doubt(risk(reading, node, matcher));
    }
    let what = format!("`{label}={written:?}` is stored as `{label}={stored:?}`");
    Some(Finding {
        metric: names_in(selector).next().map(|name| name.text.to_string()),
        label: Some(label.to_owned()),
        remedy: reading.remedy(fix),
        ..finding(reading, change, matcher.label.span, &what)
    })
}

fn in_value(matcher: &Matcher, regex_op: &str) -> Option<Miss> {
    let written = matcher.value.literal()?;
    let stored = stored_form(written)?;
    let mut draft = Draft::new(FixKind::Replacement);
    draft.replace(matcher.op_span, regex_op);
    draft.replace(
        matcher.value.span,
        quoted_either(&matcher.value, written, &stored),
    );
    Some(Miss {
        written: written.to_owned(),
        stored,
        fix: Ok(draft),
    })
}

fn in_pattern(reading: &Reading, value: &Word) -> Option<Miss> {
    let (site, pattern) = (reading.site, value.literal()?);
    let regex = reading.lookup.upgrade.regex(pattern)?;
    let missed = |written: &str| {
        Some((
            written.to_owned(),
            stored_form(written).filter(|it| !regex.is_match(it))?,
        ))
    };
    let mut draft = Draft::new(FixKind::Replacement);
    let mut spelled = Vec::new();
    for part in alternatives::of(site.query.text.as_str(), value.span) {
        if let Some((written, stored)) = missed(site.text(part)) {
            draft.replace(part, quoted_either(value, &written, &stored));
            spelled.push((written, stored));
        }
    }
    // In a list of numbers, a dot is meant as a decimal point.
    let is_list = pattern.contains('.')
        && pattern
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b".|()".contains(&byte));
    let numbers = regex.literals().map_or_else(
        || TYPICAL_BOUNDS.to_vec(),
        |all| all.iter().map(String::as_str).collect(),
    );
    let is_implied = |number: &&str| {
        !is_list && regex.is_match(number) && spelled.iter().all(|(it, _)| it != number)
    };
    let ((written, stored), fix) = match numbers.into_iter().filter(is_implied).find_map(missed) {
        Some(implied) => (
            implied,
            Err("the number is not a plain alternative of the pattern".into()),
        ),
        None => (spelled.into_iter().next()?, Ok(draft)),
    };
    Some(Miss {
        written,
        stored,
        fix,
    })
}

fn risk(reading: &Reading, node: NodeId, matcher: &Matcher) -> Option<String> {
    let (site, label) = (reading.site, &*matcher.label.text);
    if site
        .flow(label)
        .at(node)
        .is_some_and(|strand| !strand.joins.is_empty())
    {
        return Some(format!(
            "both spellings of `{label}` exist for one window after the upgrade, which can break the join"
        ));
    }
    let is_copied = matcher.op == MatchOp::Equal && site.place(node).absent.is_some();
    is_copied.then(|| format!("`absent` no longer puts `{label}` on its result"))
}

fn quoted_either(value: &Word, written: &str, stored: &str) -> String {
    promql::quote_content(&either(written, stored), value.quote.unwrap_or('"'))
}

/// A selector of the same metric that asks for the stored form.
fn other_spelling(
    reading: &Reading,
    selector: &Selector,
    label: &str,
    stored: &str,
) -> Option<NodeId> {
    if ![".0", "e+", "e-"]
        .iter()
        .any(|mark| reading.site.contains(mark))
    {
        return None;
    }
    let name = |selector| names_in(selector).next().map(|name| &name.text);
    let asks =
        |it: &Matcher| it.op == MatchOp::Equal && it.label.text == label && it.value.text == stored;
    let mut selectors = reading.site.ast.selectors();
    selectors
        .find(|(_, other)| name(other) == name(selector) && other.matchers.iter().any(asks))
        .map(|(node, _)| node)
}

/// How Prometheus 3 stores a number, if that differs from `written`: Go's shortest `%g`, with `.0` on whole numbers.
fn stored_form(written: &str) -> Option<String> {
    let number: f64 = written
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())?;
    let scientific = format!("{number:e}");
    let (digits, exponent) = scientific.split_once('e')?;
    let exponent: i32 = exponent.parse().ok()?;
    let stored = match exponent {
        -4..6 if number.fract() == 0.0 => format!("{number}.0"),
        -4..6 => number.to_string(),
        _ => format!("{digits}e{exponent:+03}"),
    };
    (stored != written).then_some(stored)
}

/// A regex for both spellings.
fn either(old: &str, new: &str) -> String {
    let escape = |text: &str| text.replace('.', r"\.").replace('+', r"\+");
    if new.strip_prefix(old) == Some(".0") {
        format!(r"{old}(\.0)?")
    } else {
        format!("{}|{}", escape(old), escape(new))
    }
}

#[cfg(test)]
mod tests {
    use super::stored_form;

    #[test]
    fn numbers_are_stored_as_go_prints_them() {
        let changed = [
            ("1", "1.0"),
            ("0", "0.0"),
            ("100000", "100000.0"),
            ("1000000", "1e+06"),
            ("0.50", "0.5"),
            ("0.00001", "1e-05"),
        ];
        for (written, stored) in changed {
            assert_eq!(stored_form(written).as_deref(), Some(stored));
        }
        for same in ["1.0", "0.25", "+Inf", "1e+06", "1.048576e+06", "x"] {
            assert_eq!(stored_form(same), None);
        }
    }
}
