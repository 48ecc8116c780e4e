//! The tests that `promtool test rules` runs.

use super::Next;
use crate::document::Node;
use crate::finding::OwnerKind;
use crate::sources::harvest::{Harvest, label_node};
use crate::sources::scope::Scope;
use crate::sources::{LabelUses, Role};

/// Each is a list of expressions with what they should give; the second is vmalert-tool's.
const EXPRESSION_TESTS: [&str; 2] = ["promql_expr_test", "metricsql_expr_test"];

pub fn read<'t, 'a>(
    test: Node<'t, 'a>,
    scope: &mut Scope<'t, 'a>,
    harvest: &mut Harvest<'a>,
) -> Next {
    if scope.list.is_none()
        || !["input_series", "alert_rule_test"]
            .iter()
            .chain(&EXPRESSION_TESTS)
            .any(|key| test.has(key))
    {
        return Next::Descend;
    }
    scope.hold(OwnerKind::Other, test, test.get("name"));
    if test.has("metricsql_expr_test") {
        scope.dialect = Some(crate::promql::Dialect::MetricsQl);
    }
    let labels = expected_labels(test, harvest);
    for series in entries(test, "input_series").flat_map(|input| input.get_all("series")) {
        if let Some(query) = harvest.query(series, Role::InputSeries, scope) {
            query.label_uses.clone_from(&labels);
        }
    }
    for case in EXPRESSION_TESTS.iter().flat_map(|key| entries(test, key)) {
        harvest.queries(case, &["expr"], Role::TestExpression, scope);
        for sample in
            entries(case, "exp_samples").filter(|sample| sample.get_str("labels") != Some("{}"))
        {
            harvest.queries(sample, &["labels"], Role::ExpectedSeries, scope);
        }
    }
    harvest.foreign(test.get("external_labels"));
    Next::Skip
}

fn entries<'t, 'a>(mapping: Node<'t, 'a>, key: &str) -> impl Iterator<Item = Node<'t, 'a>> {
    mapping.get_all(key).flat_map(Node::items)
}

fn expected_labels<'a>(test: Node<'_, 'a>, harvest: &mut Harvest<'a>) -> LabelUses {
    let mut names = Vec::new();
    for case in entries(test, "alert_rule_test") {
        harvest.foreign(case.get("alertname"));
        for alert in entries(case, "exp_alerts") {
            harvest.prose(alert.get("exp_annotations"));
            harvest.foreign(alert.get("exp_labels"));
            names.extend(
                alert
                    .get_all("exp_labels")
                    .flat_map(Node::merged_pairs)
                    .filter_map(|(key, _)| label_node(key)),
            );
        }
    }
    names.into_iter().collect()
}
