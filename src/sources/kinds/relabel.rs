//! Relabeling steps, as Prometheus, its operator and vmagent spell them.

use super::Next;
use crate::document::Node;
use crate::sources::harvest::Harvest;
use crate::sources::scope::Scope;
use crate::sources::{FilterAction, NameFilter};

const NAME_LABEL: &str = "__name__";

pub fn read<'t, 'a>(
    step: Node<'t, 'a>,
    scope: &mut Scope<'t, 'a>,
    harvest: &mut Harvest<'a>,
) -> Next {
    let sources = step
        .get("source_labels")
        .or_else(|| step.get("sourceLabels"));
    let action = step.get_str("action").map(str::to_ascii_lowercase);
    let is_step = sources.is_some()
        || (action.is_some() && scope.key.to_ascii_lowercase().contains("relabel"));
    if !is_step {
        return Next::Descend;
    }
    let (action, labels): (_, Vec<&str>) = match action.as_deref() {
        Some("keep_metrics") => (Some(FilterAction::Keep), vec![NAME_LABEL]),
        Some("drop_metrics") => (Some(FilterAction::Drop), vec![NAME_LABEL]),
        Some("keep") => (Some(FilterAction::Keep), label_names(sources)),
        Some("drop") => (Some(FilterAction::Drop), label_names(sources)),
        _ => (None, label_names(sources)),
    };
    match (action, labels.iter().position(|&label| label == NAME_LABEL)) {
        (Some(action), Some(position)) => {
            for regex in step
                .get_all("regex")
                .filter(|regex| !regex.is_null())
                .filter_map(Node::text)
            {
                let regex = harvest.with_holes(regex, scope);
                let separator = step
                    .get("separator")
                    .filter(|node| !node.is_null())
                    .and_then(Node::as_str)
                    .unwrap_or(";")
                    .to_owned();
                let list = scope.list.unwrap_or(step).file_span().start;
                harvest.found.filters.push(NameFilter {
                    regex,
                    action,
                    position,
                    source_labels: labels.len(),
                    separator,
                    list,
                });
            }
        }
        (_, None) if !may_involve_names(step, sources, &labels) => harvest.foreign([step]),
        _ => {}
    }
    Next::Skip
}

fn label_names<'t>(sources: Option<Node<'t, '_>>) -> Vec<&'t str> {
    sources
        .into_iter()
        .flat_map(|sources| sources.items().chain([sources]))
        .filter_map(Node::as_str)
        .collect()
}

/// A step can also write the name, select by it, or read a copy of it.
fn may_involve_names(step: Node, sources: Option<Node>, labels: &[&str]) -> bool {
    let is_unknown = sources.is_some_and(|sources| sources.has_holes() || labels.is_empty());
    let reads_copy = labels
        .iter()
        .any(|label| label.starts_with("__tmp") || label.contains(['{', '$']));
    let writes_name = ["target_label", "targetLabel"]
        .iter()
        .any(|key| step.get_str(key) == Some(NAME_LABEL));
    is_unknown || reads_copy || writes_name || step.has("if") || step.has("match")
}
