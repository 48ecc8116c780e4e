//! Grafana's panels, annotations and alerts, and the data sources that they ask.

use super::Next;
use crate::document::{Node, Variables, after, leading_word};
use crate::finding::OwnerKind;
use crate::promql::Dialect;
use crate::sources::harvest::{Harvest, label_use};
use crate::sources::scope::{Scope, Section};
use crate::sources::{LabelUse, Role, alert_template};
use crate::span::Span;

/// Parts of the type names of data sources that take no PromQL.
const OTHER_TYPES: [&str; 20] = [
    "__expr__",
    "athena",
    "bigquery",
    "clickhouse",
    "cloudwatch",
    "datadog",
    "elasticsearch",
    "graphite",
    "influx",
    "jaeger",
    "logs",
    "loki",
    "opensearch",
    "opentsdb",
    "postgres",
    "pyroscope",
    "splunk",
    "sql",
    "tempo",
    "zipkin",
];

/// Where those have their queries.
const OTHER_QUERY_KEYS: [&str; 6] = [
    "expr",
    "expression",
    "query",
    "rawSql",
    "target",
    "definition",
];

pub fn read<'t, 'a>(
    mapping: Node<'t, 'a>,
    scope: &mut Scope<'t, 'a>,
    harvest: &mut Harvest<'a>,
) -> Next {
    enter(mapping, scope, harvest);
    let in_grafana = scope.variables == Variables::Grafana;
    if !in_grafana
        && !(mapping.has("expr")
            && (scope.key == "targets" || mapping.has("refId") || mapping.has("legendFormat")))
    {
        return Next::Descend;
    }
    scope.variables = Variables::Grafana;
    choose_dialect(mapping, scope);
    if scope.dialect.is_none() {
        harvest.foreign(
            OTHER_QUERY_KEYS
                .iter()
                .filter_map(|key| mapping.get(key))
                .filter(|value| value.as_str().is_some()),
        );
    } else if mapping.has("expr") {
        target(mapping, scope, harvest);
    }
    Next::Descend
}

/// Notes a dashboard, a panel or an alert.
fn enter<'t, 'a>(mapping: Node<'t, 'a>, scope: &mut Scope<'t, 'a>, harvest: &mut Harvest<'a>) {
    let spec = || {
        mapping
            .get("spec")
            .filter(|_| mapping.get_str("kind") == Some("Panel"))
    };
    let has_key = |keys: &[&str]| {
        mapping
            .pairs()
            .any(|(key, _)| key.as_str().is_some_and(|key| keys.contains(&key)))
    };
    let is_panel = || {
        mapping
            .get("targets")
            .is_some_and(|targets| targets.items().any(Node::is_mapping))
    };
    if let Some(panel) = spec().or_else(|| is_panel().then_some(mapping)) {
        scope.hold(OwnerKind::Panel, mapping, panel.get("title"));
        harvest.prose(
            ["title", "description"]
                .iter()
                .filter_map(|key| panel.get(key)),
        );
        scope.section = Section::Dashboard;
    } else if mapping.has("condition") && mapping.get("data").is_some_and(Node::is_sequence) {
        scope.hold(OwnerKind::Alert, mapping, mapping.get("title"));
        harvest.prose(mapping.get("annotations"));
        harvest.foreign(mapping.get("labels"));
        scope.section = Section::GrafanaAlert(mapping.get("annotations"));
    } else if matches!(scope.section, Section::Anywhere)
        && has_key(&["panels", "templating", "timeSettings"])
    {
        scope.section = Section::Dashboard;
    } else {
        return;
    }
    scope.variables = Variables::Grafana;
}

/// A data source's name says nothing for sure; only its type does.
fn choose_dialect(mapping: Node, scope: &mut Scope) {
    let source = mapping.get("datasource").filter(|source| !source.is_null());
    let versioned = || {
        mapping
            .get_str("group")
            .or(mapping.get_str("kind"))
            .filter(|_| scope.key == "query" && mapping.has("spec"))
    };
    let expression = || {
        mapping
            .get_str("datasourceUid")
            .filter(|&uid| uid == "__expr__")
    };
    let kind = source
        .and_then(|source| source.get_str("type"))
        .or_else(versioned)
        .or_else(expression);
    if kind.is_none() && source.is_none() {
        return;
    }
    let kind = kind
        .filter(|kind| !kind.contains(['$', '{']))
        .unwrap_or_default()
        .to_ascii_lowercase();
    // Dashboards that were copied and changed often keep a stale type.
    let is_stale = source
        .and_then(|source| source.get_str("uid"))
        .is_some_and(|uid| uid.to_ascii_lowercase().contains("prom"));
    scope.dialect = match kind {
        _ if !is_stale && OTHER_TYPES.iter().any(|other| kind.contains(other)) => None,
        _ if kind.contains("victoriametrics") => Some(Dialect::MetricsQl),
        _ => scope.dialect.or(Some(Dialect::PromQl)),
    };
}

fn target<'a>(target: Node<'_, 'a>, scope: &Scope<'_, 'a>, harvest: &mut Harvest<'a>) {
    let mut labels = Vec::new();
    for legend in ["legendFormat", "titleFormat", "textFormat"]
        .iter()
        .flat_map(|key| target.get_all(key))
    {
        harvest.prose([legend]);
        legend_labels(legend, &mut labels);
    }
    if let Section::GrafanaAlert(Some(annotations)) = scope.section {
        alert_template::read_values(annotations, scope, harvest, &mut labels);
    }
    let labels = labels.into_iter().collect();
    for expr in target.get_all("expr") {
        if let Some(query) = harvest.query(expr, Role::Expression, scope) {
            query.label_uses.clone_from(&labels);
        }
    }
}

/// Finds each `{{ label }}`.
fn legend_labels(legend: Node, labels: &mut Vec<LabelUse>) -> Option<()> {
    let text = legend.text()?.as_template(&mut Vec::new());
    let source = text.as_str();
    for (braces, _) in source.match_indices("{{") {
        let inside = after(source, braces + 2).trim_start();
        let (start, name) = (source.len() - inside.len(), leading_word(inside));
        if after(inside, name.len()).trim_start().starts_with("}}") {
            labels.extend(label_use(&text, Span::new(start, start + name.len())));
        }
    }
    Some(())
}
