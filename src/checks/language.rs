//! `changed-language`: PromQL itself changes.

use super::fixer::no_bridge;
use super::reading::Reading;
use crate::catalog::{LanguageChange, LanguageKind, Stage};
use crate::code::{Code, Severity};
use crate::finding::{Finding, FixKind};
use crate::promql::{self, Dialect, Kind, MatchOp, Matcher, NodeId, Selector};
use crate::rewrite::{Attempt, Draft, alternatives, names_in};
use crate::span::Span;

/// Functions that return nothing for a single sample.
const NEED_TWO_SAMPLES: [&str; 7] = [
    "rate",
    "irate",
    "increase",
    "delta",
    "idelta",
    "deriv",
    "predict_linear",
];

/// Stand in for the numbers that an open pattern matches.
const TYPICAL_BOUNDS: [&str; 10] = ["0", "1", "2", "5", "10", "30", "60", "100", "500", "1000"];

pub(super) fn check(reading: &Reading, findings: &mut Vec<Finding>) {
    let changes = reading.lookup.upgrade.language();
    if changes.is_empty() || reading.site.query.dialect != Dialect::PromQl {
        return;
    }
    for (id, node) in reading.site.ast.nodes() {
        for (change, stage) in changes {
            match (&node.kind, &change.kind) {
                (Kind::Selector(selector), LanguageKind::FloatLabel { label }) => {
                    let matchers = selector
                        .matchers
                        .iter()
                        .filter(|matcher| matcher.label.text == **label);
                    findings.extend(
                        matchers.filter_map(|matcher| {
                            float_label(reading, change, id, selector, matcher)
                        }),
                    );
                }
                (
                    Kind::Call { function, .. },
                    LanguageKind::FunctionRenamed {
                        name,
                        new_name,
                        flag,
                    },
                ) if function.text == **name => {
                    findings.push(renamed_function(
                        reading,
                        change,
                        stage,
                        function.span,
                        new_name,
                        flag.as_deref(),
                    ));
                }
                (Kind::Subquery { .. }, LanguageKind::OpenRanges) => {
                    findings.extend(single_point(reading, change, id))
                }
                _ => {}
            }
        }
    }
}

fn finding(reading: &Reading, change: &LanguageChange, span: Span, what: &str) -> Finding {
    let message = format!("From {} {}, {what}.", change.component, change.since);
    Finding {
        component: Some(change.component.clone()),
        release: Some(change.since),
        source: change.source.clone(),
        notes: Vec::from_iter(change.advice.clone()),
        ..Finding::new(
            Code::ChangedLanguage,
            Severity::Error,
            reading.in_file(span),
            message,
        )
    }
}

fn float_label(
    reading: &Reading,
    change: &LanguageChange,
    node: NodeId,
    selector: &Selector,
    matcher: &Matcher,
) -> Option<Finding> {
    let (site, value, label) = (reading.site, &matcher.value, &*matcher.label.text);
    let written = value.literal()?;
    let quote = |text: &str| promql::quote_content(text, value.quote.unwrap_or('"'));
    let mut draft = Draft::new(FixKind::Replacement);
    draft.claims.push(site.span(node));
    let mut can_fix = true;
    let (old, new) = if let MatchOp::Equal | MatchOp::NotEqual = matcher.op {
        let new = stored_form(written)?;
        draft.replace(
            matcher.op_span,
            if matcher.op == MatchOp::Equal {
                "=~"
            } else {
                "!~"
            },
        );
        draft.replace(value.span, quote(&either(written, &new)));
        (written.to_owned(), new)
    } else {
        let regex = reading.lookup.upgrade.regex(written)?;
        let parts = alternatives::of(site.query.text.as_str(), value.span).into_iter();
        let lost: Vec<_> = parts
            .filter_map(|part| {
                Some((
                    part,
                    stored_form(site.text(part)).filter(|new| !regex.is_match(new))?,
                ))
            })
            .collect();
        for (part, new) in &lost {
            draft.replace(*part, quote(&either(site.text(*part), new)));
        }
        let is_spelled = |value: &&str| lost.iter().any(|(part, _)| site.text(*part) == *value);
        let values: Vec<_> = regex.literals().map_or_else(
            || TYPICAL_BOUNDS.to_vec(),
            |all| all.iter().map(String::as_str).collect(),
        );
        // A dot between digits is meant as a decimal point.
        let is_list = written
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b".|()".contains(&byte))
            && written.contains('.');
        let mut hidden = values
            .into_iter()
            .filter(|value| !is_list && regex.is_match(value) && !is_spelled(value));
        let hidden = hidden.find_map(|value| {
            Some((
                value.to_owned(),
                stored_form(value).filter(|new| !regex.is_match(new))?,
            ))
        });
        can_fix = hidden.is_none();
        hidden.or_else(|| {
            lost.first()
                .map(|(part, new)| (site.text(*part).to_owned(), new.clone()))
        })?
    };
    match other_spelling(reading, selector, label, &new) {
        Some(other)
            if site
                .place(other)
                .alternative
                .is_some_and(|or| Some(or) == site.place(node).alternative) =>
        {
            return None;
        }
        Some(_) => draft.doubt(format!(
            "the query also selects `{label}={new:?}`, which would be counted twice"
        )),
        None => {}
    }
    let flow = site.flow(label);
    if flow.at(node).is_some_and(|strand| !strand.joins.is_empty()) {
        draft.doubt(format!("both spellings of `{label}` exist for one window after the upgrade, which can break the join"));
    }
    if matcher.op == MatchOp::Equal && site.place(node).absent.is_some() {
        draft.doubt(format!("`absent` no longer puts `{label}` on its result"));
    }
    let what = format!("`{label}={old:?}` is stored as `{label}={new:?}`");
    Some(Finding {
        metric: names_in(selector).next().map(|name| name.text.to_string()),
        label: Some(label.to_owned()),
        remedy: reading.remedy(
            can_fix
                .then_some(draft)
                .ok_or_else(|| "the number is not a plain alternative of the pattern".to_owned()),
        ),
        ..finding(reading, change, matcher.label.span, &what)
    })
}

/// A selector of the same metric that asks for the stored form.
fn other_spelling(
    reading: &Reading,
    selector: &Selector,
    label: &str,
    stored: &str,
) -> Option<NodeId> {
    if !reading.site.contains(stored) {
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

fn renamed_function(
    reading: &Reading,
    change: &LanguageChange,
    stage: &Stage,
    span: Span,
    new: &str,
    flag: Option<&str>,
) -> Finding {
    let needs = flag.map_or_else(String::new, |flag| format!(", which needs {flag}"));
    let attempt: Attempt = if stage.oldest() < change.since {
        Err(no_bridge("each release refuses the other's name".into()))
    } else {
        let mut draft = Draft::new(FixKind::Replacement);
        draft.replace(span, new);
        draft.doubt(
            flag.map(|flag| format!("without {flag} Prometheus refuses the whole rule file")),
        );
        Ok(draft)
    };
    let what = format!("`{}` is called `{new}`{needs}", reading.site.text(span));
    Finding {
        remedy: reading.remedy(attempt),
        ..finding(reading, change, span, &what)
    }
}

fn single_point(reading: &Reading, change: &LanguageChange, node: NodeId) -> Option<Finding> {
    let site = reading.site;
    let Kind::Subquery {
        window,
        step: Some(step),
        ..
    } = &site.ast[node].kind
    else {
        return None;
    };
    let mut outer = std::iter::successors(site.parent(node), |(parent, _)| site.parent(*parent));
    let (_, Kind::Call { function, .. }) =
        outer.find(|(_, kind)| !matches!(kind, Kind::Paren(_) | Kind::Modified { .. }))?
    else {
        return None;
    };
    (window.seconds? == step.seconds? && NEED_TWO_SAMPLES.contains(&&*function.text)).then(|| {
        let what = format!(
            "a subquery as long as its step has one point, so `{}` returns nothing",
            function.text
        );
        finding(reading, change, window.span, &what)
    })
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
