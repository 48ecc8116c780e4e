//! Keys that hold queries in many tools, and in the values of many charts.

use super::Next;
use crate::document::Node;
use crate::sources::harvest::Harvest;
use crate::sources::language::guessed_role;
use crate::sources::scope::{Scope, Section};
use crate::sources::{Role, alert_template};

const QUERY_KEY_ENDINGS: [&str; 10] = [
    "expr",
    "Expr",
    "expression",
    "Expression",
    "query",
    "Query",
    "promql",
    "promQL",
    "PromQL",
    "queries",
];

/// Beside one of these, an `expr` is that of an alert.
const ALERT_KEYS: [&str; 3] = ["for", "severity", "annotations"];

pub fn read<'t, 'a>(
    mapping: Node<'t, 'a>,
    scope: &mut Scope<'t, 'a>,
    harvest: &mut Harvest<'a>,
) -> Next {
    if scope.dialect.is_none() || matches!(scope.section, Section::DashboardVariable) {
        return Next::Descend;
    }
    for (key, value) in mapping.pairs() {
        let key = key.as_str().unwrap_or_default();
        if key == "expr" {
            // A panel's has been read.
            if !matches!(scope.section, Section::Dashboard | Section::GrafanaAlert(_)) {
                expr(mapping, value.resolved(), scope, harvest);
            }
        } else if scope.key == "queries" && scope.list.is_none()
            || QUERY_KEY_ENDINGS.iter().any(|ending| key.ends_with(ending))
        {
            value
                .items()
                .chain([value])
                .for_each(|value| guess(value, scope, harvest));
        }
    }
    Next::Descend
}

fn expr<'a>(mapping: Node<'_, 'a>, value: Node<'_, 'a>, scope: &Scope, harvest: &mut Harvest<'a>) {
    let is_alert = scope.key == "rules" && scope.list.is_some() && mapping.has("labels")
        || ALERT_KEYS.iter().any(|key| mapping.has(key));
    let mut labels = Vec::new();
    if let Some(annotations) = mapping.get("annotations") {
        harvest.prose([annotations]);
        alert_template::read_values(annotations, scope, harvest, &mut labels);
    }
    if let Some(query) = harvest.query(
        value,
        if is_alert {
            Role::Expression
        } else {
            Role::Guess
        },
        scope,
    ) {
        query.label_uses = labels.into_iter().collect();
    }
}

/// Takes a scalar that could be anything, if it looks like a query.
pub fn guess<'a>(node: Node<'_, 'a>, scope: &Scope, harvest: &mut Harvest<'a>) {
    if let Some(role) = node.as_str().and_then(guessed_role) {
        harvest.query(node, role, scope);
    }
}
