//! The variables of a Grafana dashboard whose values come from a query.

use super::Next;
use crate::document::{Node, Text, after, leading_word};
use crate::finding::OwnerKind;
use crate::sources::Role;
use crate::sources::harvest::{Harvest, label_use};
use crate::sources::language::is_lone_selector;
use crate::sources::scope::{Scope, Section};
use crate::span::{HoleKind, Span};

const QUERY_KEYS: [&str; 5] = [
    "query",
    "definition",
    "__legacyStringValue",
    "tagsQuery",
    "tagValuesQuery",
];

pub fn read<'t, 'a>(
    mapping: Node<'t, 'a>,
    scope: &mut Scope<'t, 'a>,
    harvest: &mut Harvest<'a>,
) -> Next {
    if matches!(scope.section, Section::Dashboard) {
        let versioned = mapping
            .get("spec")
            .filter(|_| mapping.get_str("kind") == Some("QueryVariable"));
        if let Some(variable) = versioned.or((mapping.get_str("type") == Some("query")
            && mapping.has("name"))
        .then_some(mapping))
        {
            scope.hold(OwnerKind::Other, mapping, variable.get("name"));
            scope.section = Section::DashboardVariable;
        }
    }
    if matches!(scope.section, Section::DashboardVariable) {
        for text in QUERY_KEYS
            .iter()
            .flat_map(|key| mapping.get_all(key))
            .filter_map(Node::text)
        {
            if text
                .holes()
                .first()
                .is_some_and(|hole| hole.span.start == 0 && hole.kind == HoleKind::Open)
            {
                functions_in_branches(&text, scope, harvest);
                continue;
            }
            // Anything else is a series selector, or is meant for a data source of unknown type.
            if !function(&text, scope, harvest) && is_lone_selector(&text.masked('x')) {
                harvest.query_text(text, Role::Selector, scope);
            }
        }
    }
    Next::Descend
}

/// Reads the branches of a template that are each a whole call.
fn functions_in_branches<'a>(text: &Text<'a>, scope: &Scope, harvest: &mut Harvest<'a>) {
    let mut start = 0;
    for tag in text.holes().iter().filter(|hole| !hole.kind.yields_text()) {
        function(
            &text.slice(Span::new(start, tag.span.start)),
            scope,
            harvest,
        );
        start = tag.span.end;
    }
}

/// Reads `label_values(…)`, `label_names(…)` or `query_result(…)`. Says whether the text is such a call.
pub fn function<'a>(text: &Text<'a>, scope: &Scope, harvest: &mut Harvest<'a>) -> bool {
    let source = text.as_str().trim_end();
    let call = source.trim_start();
    let name = leading_word(call);
    let Some(inside) = after(call, name.len())
        .trim_start()
        .strip_prefix('(')
        .filter(|inside| inside.ends_with(')'))
    else {
        return false;
    };
    let arguments = Span::new(source.len() - inside.len(), source.len() - 1);
    match name {
        "query_result" => drop(harvest.query_text(text.slice(arguments), Role::Expression, scope)),
        "label_names" => drop(harvest.query_text(text.slice(arguments), Role::Selector, scope)),
        "label_values" => label_values(text, arguments, scope, harvest),
        _ => return false,
    }
    true
}

fn label_values<'a>(text: &Text<'a>, arguments: Span, scope: &Scope, harvest: &mut Harvest<'a>) {
    let masked = text.masked('x');
    let Some((selector, label)) = arguments.of(&masked).rsplit_once(',') else {
        return;
    };
    let start = arguments.end - label.trim_start().len();
    let label = Span::new(start, start + label.trim().len());
    harvest.found.foreign.push(text.file_span(label));
    let selector = Span::new(arguments.start, arguments.start + selector.len());
    if let Some(query) = harvest.query_text(text.slice(selector), Role::Selector, scope) {
        query.label_uses = label_use(text, label).into_iter().collect();
    }
}
