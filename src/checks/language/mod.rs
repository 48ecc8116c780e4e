//! `changed-language`: PromQL itself changes.

mod float_label;

use super::fixer::no_bridge;
use super::reading::Reading;
use crate::catalog::{LanguageChange, LanguageKind, Stage};
use crate::code::{Code, Severity};
use crate::finding::{Finding, FixKind};
use crate::promql::behaviour::is_slope;
use crate::promql::{Dialect, Kind, NodeId};
use crate::rewrite::{Attempt, Draft};
use crate::span::Span;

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
                    findings.extend(matchers.filter_map(|matcher| {
                        float_label::check(reading, change, id, selector, matcher)
                    }));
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
    (window.seconds? == step.seconds? && is_slope(&function.text)).then(|| {
        let what = format!(
            "a subquery as long as its step has one point, so `{}` returns nothing",
            function.text
        );
        finding(reading, change, window.span, &what)
    })
}
