//! Alerting and recording rules, wherever they stand.

use super::Next;
use crate::document::Node;
use crate::finding::OwnerKind;
use crate::promql::Dialect;
use crate::sources::harvest::Harvest;
use crate::sources::scope::Scope;
use crate::sources::{Problem, ProblemKind, Role, alert_template};

/// Keys that vmalert has and Prometheus refuses.
const VMALERT_GROUP_KEYS: [&str; 9] = [
    "type",
    "concurrency",
    "params",
    "headers",
    "notifier_headers",
    "eval_offset",
    "eval_delay",
    "eval_alignment",
    "tenant",
];
const RULE_KEYS: [&str; 8] = [
    "alert",
    "record",
    "expr",
    "for",
    "keep_firing_for",
    "labels",
    "annotations",
    "<<",
];
const VMALERT_RULE_KEYS: [&str; 2] = ["debug", "update_entries_limit"];

pub fn read<'t, 'a>(
    mapping: Node<'t, 'a>,
    scope: &mut Scope<'t, 'a>,
    harvest: &mut Harvest<'a>,
) -> Next {
    if !mapping.has("expr") {
        if scope.key == "groups" && mapping.has("rules") {
            scope.dialect = group_dialect(mapping, scope.dialect);
        }
        return Next::Descend;
    }
    let name = |key| mapping.get(key).filter(|name| name.as_str().is_some());
    let (kind, name) = match (name("alert"), name("record")) {
        (Some(alert), record) if !alert.is_null() || record.is_none() => (OwnerKind::Alert, alert),
        (_, Some(record)) => (OwnerKind::Record, record),
        _ => return Next::Descend,
    };
    scope.hold(kind, mapping, Some(name));
    if VMALERT_RULE_KEYS.iter().any(|key| mapping.has(key)) {
        scope.dialect = scope.dialect.and(Some(Dialect::MetricsQl));
    }
    harvest.foreign(mapping.get_all(if kind == OwnerKind::Alert {
        "alert"
    } else {
        "record"
    }));
    rule(mapping, scope, harvest);
    Next::Skip
}

fn group_dialect(group: Node, outer: Option<Dialect>) -> Option<Dialect> {
    match group.get_str("type") {
        Some("graphite" | "vlogs") => None,
        _ if VMALERT_GROUP_KEYS.iter().any(|key| group.has(key)) => {
            outer.and(Some(Dialect::MetricsQl))
        }
        _ => outer,
    }
}

/// In a chart's own list, keys such as `threshold` show that a template builds the rule from these parts.
fn is_template_input(rule: Node, scope: &Scope) -> bool {
    let is_known = |key: &str| RULE_KEYS.contains(&key) || VMALERT_RULE_KEYS.contains(&key);
    scope.key != "rules"
        && !rule
            .pairs()
            .all(|(key, _)| key.as_str().is_some_and(is_known))
}

fn rule<'a>(rule: Node<'_, 'a>, scope: &Scope, harvest: &mut Harvest<'a>) {
    let mut label_uses = Vec::new();
    for annotations in rule.get_all("annotations") {
        harvest.prose([annotations]);
        alert_template::read_values(annotations, scope, harvest, &mut label_uses);
    }
    for labels in rule.get_all("labels") {
        if labels.file_span().of(harvest.file).contains("query") {
            harvest.prose([labels]);
        } else {
            harvest.foreign([labels]);
        }
        alert_template::read_values(labels, scope, harvest, &mut label_uses);
    }
    let label_uses = label_uses.into_iter().collect();
    for expr in rule.get_all("expr") {
        // Outside a list it is a pattern for rules, or an override of some of one.
        let is_whole_rule =
            scope.list.is_some() && !expr.may_continue() && !is_template_input(rule, scope);
        if is_whole_rule && scope.key == "rules" && expr.as_str().is_none() && !expr.has_holes() {
            let cause = "`expr` is not a string; a query that starts with a bracket needs quotes"
                .to_owned();
            harvest.found.problems.push(Problem {
                kind: ProblemKind::BrokenRules,
                span: expr.file_span(),
                cause,
            });
        }
        if let Some(query) = harvest.query(
            expr,
            if is_whole_rule {
                Role::Rule
            } else {
                Role::Expression
            },
            scope,
        ) {
            query.label_uses.clone_from(&label_uses);
        }
    }
}
