//! The rules of prometheus-adapter.

use super::Next;
use crate::document::{Node, Variables};
use crate::sources::Role;
use crate::sources::harvest::{Harvest, label_node};
use crate::sources::scope::Scope;

const NAME_DERIVES: &str =
    "the name that autoscalers ask the adapter for derives from the metric's name";
const NAME_IS_MATCHED: &str = "the adapter's rule also matches the metric's name with a pattern";

pub fn read<'t, 'a>(
    rule: Node<'t, 'a>,
    scope: &mut Scope<'t, 'a>,
    harvest: &mut Harvest<'a>,
) -> Next {
    let scope = &Scope {
        variables: Variables::Angled,
        ..*scope
    };
    if rule.has("containerQuery") || rule.has("nodeQuery") {
        harvest.queries(
            rule,
            &["containerQuery", "nodeQuery"],
            Role::Expression,
            scope,
        );
        return Next::Skip;
    }
    if !rule.has("seriesQuery") {
        return Next::Descend;
    }
    for series in rule.get_all("seriesQuery") {
        if let Some(query) = harvest.query(series, Role::Selector, scope) {
            query.caution = caution(rule);
            let overrides = rule
                .get("resources")
                .and_then(|resources| resources.get("overrides"));
            query.label_uses = overrides
                .into_iter()
                .flat_map(Node::merged_pairs)
                .filter_map(|(label, _)| label_node(label))
                .collect();
        }
    }
    harvest.queries(rule, &["metricsQuery"], Role::Expression, scope);
    Next::Skip
}

fn caution(rule: Node) -> Option<&'static str> {
    let naming = |key| {
        rule.get("name")
            .and_then(|name| name.get_str(key))
            .unwrap_or_default()
    };
    if naming("as").is_empty() || naming("as").contains('$') {
        return Some(NAME_DERIVES);
    }
    let matches_all = matches!(
        naming("matches").trim_matches(['^', '$', '(', ')']),
        "" | ".*" | ".+"
    );
    let is_filtered = rule
        .get("seriesFilters")
        .is_some_and(|filters| filters.items().next().is_some());
    (!matches_all || is_filtered).then_some(NAME_IS_MATCHED)
}
