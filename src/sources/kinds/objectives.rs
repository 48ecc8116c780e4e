//! Service level objectives in Sloth, Pyrra and OpenSLO.

use super::{Next, may_name_prometheus};
use crate::document::Node;
use crate::sources::Role;
use crate::sources::harvest::{Harvest, label_node};
use crate::sources::scope::{Scope, Section};

const SLOTH_QUERIES: [&str; 6] = [
    "errorQuery",
    "totalQuery",
    "errorRatioQuery",
    "error_query",
    "total_query",
    "error_ratio_query",
];

pub fn read<'t, 'a>(
    mapping: Node<'t, 'a>,
    scope: &mut Scope<'t, 'a>,
    harvest: &mut Harvest<'a>,
) -> Next {
    match scope.key {
        "events" | "raw" => harvest.queries(mapping, &SLOTH_QUERIES, Role::Expression, scope),
        "indicator" => scope.section = Section::Indicator,
        "metricSource" => {
            return open_slo(mapping.get("type"), mapping.get("spec"), scope, harvest);
        }
        "good" | "bad" | "total" | "thresholdMetric" if mapping.has("queryType") => {
            let kind = mapping
                .get("queryType")
                .filter(|&kind| may_name_prometheus(kind))
                .or(mapping.get("source"));
            return open_slo(kind, Some(mapping), scope, harvest);
        }
        _ => {}
    }
    if matches!(scope.section, Section::Indicator) {
        pyrra(mapping, scope, harvest);
    }
    Next::Descend
}

/// Pyrra builds its queries around one selector, and groups them by the indicator's `grouping`.
fn pyrra<'a>(indicator: Node<'_, 'a>, scope: &Scope, harvest: &mut Harvest<'a>) {
    let sides = ["errors", "success", "total"]
        .iter()
        .filter_map(|side| indicator.get(side));
    for metric in sides
        .chain([indicator])
        .flat_map(|side| side.get_all("metric"))
    {
        if let Some(query) = harvest.query(metric, Role::Selector, scope) {
            query.label_uses = indicator
                .get_all("grouping")
                .flat_map(Node::items)
                .filter_map(label_node)
                .collect();
        }
    }
}

fn open_slo<'a>(
    kind: Option<Node>,
    source: Option<Node<'_, 'a>>,
    scope: &mut Scope,
    harvest: &mut Harvest<'a>,
) -> Next {
    let (Some(kind), Some(source)) = (kind, source) else {
        return Next::Descend;
    };
    scope.dialect = scope.dialect.filter(|_| may_name_prometheus(kind));
    harvest.queries(source, &["query", "promql"], Role::Expression, scope);
    Next::Skip
}
